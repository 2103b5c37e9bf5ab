"""Misconceptions about margins."""

from mlviz.figures.words import num
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.svm.settings import Settings

EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "large-c",
        "Does a large C regularise more?",
        {"view": "margin", "C": 0.01},
        "C is about to rise from 0.01 to 100. What happens to the band?",
        ["It widens", "It narrows", "It stays as it is"],
        answer=1,
        then={"C": 100},
        claim=lambda s, facts: s.margin == "soft" and s.C >= 10 and facts["margin"] < 1,
        explain=lambda s, facts: (
            f"C is the price of slack, so a large C regularises **less**. At C = {s.C:g} the margin is "
            f"{num(facts['margin'])}, held by {facts['support']} support vectors."
        ),
    ),
]
