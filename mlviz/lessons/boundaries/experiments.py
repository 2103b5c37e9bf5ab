"""Misconceptions about classifiers and their scores."""

from dataclasses import replace
from typing import Any

from mlviz.arrays import BadInput
from mlviz.figures.words import pct
from mlviz.lessons.boundaries import boundary
from mlviz.lessons.boundaries.settings import Settings
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts

XOR = {
    "view": "boundary",
    "test": 0.3,
    "data": "xor",
    "n": 200,
    "noise": 0.3,
    "classes": 2,
    "model": "logistic",
}
RARE = {
    "view": "evaluate",
    "data": "blobs",
    "n": 1000,
    "noise": 1,
    "classes": 2,
    "test": 0.5,
    "model": "logistic",
}


def _test_with(s: Settings, **changes: Any) -> float:
    """The test accuracy that other settings would give; NaN, which fails every comparison, if none."""
    try:
        return float(boundary.draw(replace(s, **changes)).facts["test"] or "nan")
    except BadInput:
        return float("nan")


def _simple_wins(s: Settings, facts: Facts) -> bool:
    flexible = [facts[name] or 1 for name in ("knn", "tree", "forest", "svm", "network")]
    return s.data == "stretched" and s.degree == 1 and not s.edits and (facts["lda"] or 0) >= max(flexible)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "memorise",
        "Is training accuracy quality?",
        {"view": "boundary", "model": "knn", "k": 25, "n": 400, "noise": 0.8, "seed": 2},
        "k is about to fall from 25 to 1, and training accuracy will reach 100%. What happens to test accuracy?",
        ["It reaches 100% too", "It rises a little", "It falls"],
        answer=2,
        then={"k": 1, "optimal": True},
        claim=lambda s, facts: (
            (s.model, s.k, facts["train"]) == ("knn", 1, 1) and _test_with(s) < _test_with(s, k=25)
        ),
        explain=lambda s, facts: (
            "Each training point is its own nearest neighbour, so 100% costs nothing. The islands are "
            f"memorised noise: test accuracy fell from {pct(_test_with(s, k=25))} to **{pct(facts['test'])}**."
        ),
    ),
    Challenge(
        "xor",
        "Solve XOR with a linear model",
        XOR,
        "No straight line separates these classes. Keep the logistic model and the data, and reach 95% test accuracy.",
        claim=lambda s, facts: s.has(XOR | {"edits": ()}) and s.degree > 1 and facts["test"] >= 0.95,
        explain=lambda s, facts: (
            f"**{pct(facts['test'])}**. The model is linear in its features, and you choose the features. "
            "The product $x_1 x_2$ is positive for one class and negative for the other."
        ),
        solution={"degree": 2},
    ),
    Experiment(
        "units",
        "Do units matter?",
        {"view": "boundary", "model": "knn", "data": "circles", "n": 300},
        "The vertical feature is about to be given in centimetres, not metres: 100 times larger. What does k-NN do?",
        ["The same as before", "It ignores the horizontal feature", "It ignores the vertical feature"],
        answer=1,
        then={"stretch": 100},
        claim=lambda s, facts: (
            s.model == "knn"
            and s.generated
            and s.stretch >= 30
            and not s.scale
            and _test_with(s) < _test_with(s, stretch=1)
        ),
        explain=lambda s, facts: (
            "Distance is now almost all vertical, so the probe's neighbours lie in a flat strip. Test accuracy "
            f"fell from {pct(_test_with(s, stretch=1))} to **{pct(facts['test'])}**. Standardise to undo it, or try a tree."
        ),
    ),
    Experiment(
        "flexible",
        "Is the most flexible model best?",
        {"view": "compare", "data": "circles", "n": 60, "classes": 3, "noise": 0.5, "test": 0.5},
        "On rings, straight boundaries are hopeless. Next come three long Gaussian blobs, with 30 training points. Which does best?",
        ["The forest", "The RBF SVM", "LDA, with straight lines"],
        answer=2,
        then={"data": "stretched"},
        claim=_simple_wins,
        explain=lambda s, facts: (
            f"LDA scores **{pct(facts['lda'], 0)}**, the forest {pct(facts['forest'], 0)} and the SVM "
            f"{pct(facts['svm'], 0)}. These classes really are Gaussians of one shape, and a true assumption "
            "is worth many points. No model is best on all data."
        ),
    ),
    Experiment(
        "accuracy",
        "Is accuracy enough?",
        RARE,
        "Class B is about to become 20 times rarer, and accuracy will rise above 90%. What happens to the share of B that is found?",
        ["It rises too", "It stays about the same", "It falls below half"],
        answer=2,
        then={"keep": 0.05},
        claim=lambda s, facts: min(facts["accuracy"], facts["baseline"]) > 0.9 and facts["recall"] < 0.5,
        explain=lambda s, facts: (
            f"Accuracy is {pct(facts['accuracy'])}, yet recall is only **{pct(facts['recall'])}**. Flagging "
            f"nothing at all would score {pct(facts['baseline'])}: accuracy mostly counts the common class."
        ),
    ),
    Challenge(
        "catch",
        "Catch the rare class",
        RARE | {"keep": 0.1},
        "Move only the threshold: find at least 80% of class B, while at least one flag in four is right.",
        claim=lambda s, facts: (
            s.has(RARE | {"edits": (), "keep": 0.1, "positive": "1", "C": 1, "degree": 1, "seed": 1})
            and s.threshold < 0.5
            and facts["recall"] >= 0.8
            and facts["precision"] >= 0.25
        ),
        explain=lambda s, facts: (
            f"Recall {pct(facts['recall'])} and precision {pct(facts['precision'])}, from the same model. "
            f"With true probabilities, a threshold of {s.threshold:.2g} is best when a miss costs "
            f"{(1 - s.threshold) / s.threshold:.3g} times as much as a false alarm."
        ),
        solution={"threshold": 0.1},
    ),
]
