"""Misconceptions about losses, optimisers and model size."""

from dataclasses import replace

import numpy as np

from mlviz.data.edits import Edit
from mlviz.figures.words import num
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.regression import complexity, fit
from mlviz.lessons.regression.settings import Settings


def _before_the_move(s: Settings) -> Facts:
    return fit.draw(replace(s, edits=())).facts


def _ignores_the_move(s: Settings, facts: Facts) -> bool:
    if (s.data, s.loss, s.line, [edit.row for edit in s.edits]) != ("outlier", "absolute", (), [0]):
        return False
    before = _before_the_move(s)
    stays = np.allclose(before["theta"], facts["theta"])
    return stays and not np.allclose(before["least_squares"], facts["least_squares"])


def _with_few_points(s: Settings) -> Facts:
    return complexity.draw(replace(s, n=12)).facts


def _bias_stays(s: Settings, facts: Facts) -> bool:
    if s.n < 100 or facts["degree"] != 1 or facts["bias"] <= 10 * facts["variance"]:
        return False
    return bool(facts["bias"] > 0.8 * _with_few_points(s)["bias"] and s.noise > 0)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "outlier",
        "Make an outlier worse",
        {"view": "fit", "data": "outlier", "loss": "absolute", "noise": 0.15},
        "The green line has the least absolute loss. If the outlier falls further still, what does that line do?",
        ["Follows it down", "Stays exactly put", "Tilts away"],
        1,
        explain=lambda s, facts: (
            f"Its slope stays at {num(facts['theta'][1])}: under absolute loss a point pulls equally hard from any distance. "
            f"Under squared loss the pull grows with the miss, and the slope went from {num(_before_the_move(s)['least_squares'][1])} to {num(facts['least_squares'][1])}."
        ),
        claim=_ignores_the_move,
        then={"edits": (Edit(0, 3.3, 0.1, 0),)},
    ),
    Experiment(
        "rate",
        "Take bigger steps",
        {"view": "descend", "rate": 0.09, "steps": 20},
        "At a learning rate of 0.09, twenty steps do not reach the star. What happens at 0.18?",
        ["It gets twice as far", "It gets a little further", "It never arrives"],
        2,
        explain=lambda s, facts: (
            f"The steepest direction sets a limit of {num(facts['limit'])}. Beyond it each step overshoots the valley floor by more "
            f"than it started from, and the loss has grown from {num(facts['first'])} to {num(facts['loss'])}."
        ),
        claim=lambda s, facts: (
            s.method == "batch" and s.learning_rate() > facts["limit"] and facts["loss"] > facts["first"]
        ),
        then={"rate": 0.18},
    ),
    Challenge(
        "one-step",
        "Arrive in one step",
        {"view": "descend", "steps": 1},
        "Land on the star in a single step of batch descent. Leave the start and the data where they are.",
        claim=lambda s, facts: (
            (s.method, s.data, s.start, s.edits, facts["index"]) == ("batch", "line", (), (), 1)
            and s.rescale
            and facts["loss"] - facts["least"] < 0.005 * (facts["first"] - facts["least"])
        ),
        explain=lambda s, facts: (
            "Standardising makes the valley round, with curvature 2 in every direction. The gradient then points at the optimum, "
            f"and a rate of 1/2 covers the distance exactly. Yours took the loss from {num(facts['first'])} to {num(facts['loss'])}."
        ),
        solution={"rescale": True, "rate": 0.5},
    ),
    Experiment(
        "perfect",
        "Fit every point",
        {"view": "complexity", "degree": 3},
        "Degree 11 has twelve parameters for these twelve points, so its training error is zero. And its test error?",
        ["Zero too", "A little lower than now", "Far higher than now"],
        2,
        explain=lambda s, facts: (
            f"The training error is 0, and the test error {num(facts['test'])}, against {num(facts['best_test'])} for the best degree. "
            "Enough parameters can fit any values of y, so a perfect fit is no evidence about new ones."
        ),
        claim=lambda s, facts: (
            facts["degree"] + 1 == facts["points"]
            and facts["train"] == 0
            and facts["test"] > 3 * facts["best_test"]
        ),
        then={"degree": 11},
    ),
    Experiment(
        "more-data",
        "Buy more data",
        {"view": "complexity", "degree": 1, "refits": True},
        "A line is fitted to 12 points of a wave. With 500 points, which part of its error all but vanishes?",
        ["The bias", "The variance", "Both"],
        1,
        explain=lambda s, facts: (
            f"The variance fell from {num(_with_few_points(s)['variance'], 2)} to {num(facts['variance'], 2)}, but the squared bias is still {num(facts['bias'], 2)}. "
            "The refits now agree, on the wrong answer: no amount of data adds a curve to the hypothesis space."
        ),
        claim=_bias_stays,
        then={"n": 500},
    ),
    Experiment(
        "corner",
        "Swap the disc for a diamond",
        {"view": "constrain", "penalty": "ridge", "budget": 0.3},
        "Ridge has shrunk both weights. What does the lasso do with the same share of its budget?",
        ["Shrinks both alike", "Sets one to exactly 0", "Sets both to 0"],
        1,
        explain=lambda s, facts: (
            f"The weights are {num(facts['w'][0])} and {num(facts['w'][1])}. A corner of the diamond sticks out, so a growing contour often meets it first, "
            "and a corner lies on an axis. That is how the lasso selects features."
        ),
        claim=lambda s, facts: s.penalty == "lasso" and facts["zeros"] == 1 and s.budget < 1,
        then={"penalty": "lasso"},
    ),
]
