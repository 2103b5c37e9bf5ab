"""Misconceptions about k-means."""

from mlviz.figures.words import num
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.kmeans.settings import Settings

EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Challenge(
        "empty",
        "Leave a centre with nothing",
        {"view": "steps"},
        "Drag the centres so that k-means converges with an empty cluster.",
        claim=lambda s, facts: facts["converged"] and 0 in facts["sizes"],
        explain=lambda s, facts: (
            f"A centre that is nearest to no point never moves. Inertia stays at {num(facts['inertia'])}."
        ),
        solution={"centers": (-2, 0, 1, 0, -3.9, 2.9)},
    ),
]
