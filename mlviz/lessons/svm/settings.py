"""The settings of the SVM lesson, and the two-class problem that they describe."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from mlviz.arrays import BadInput, Floats
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.points import PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, slider, toggle, whole
from mlviz.lessons.core.specs import Options
from mlviz.supervised.kernels import Kernel
from mlviz.supervised.svm import SVM, fit_svm, separable
from mlviz.work import remember

LIMIT = 1000  # rows


def _pairs(s: "Settings") -> Options:
    try:
        data = s.dataset(LIMIT)
    except BadInput:
        return {}
    names, present = data.classes, np.unique(data.y).tolist()
    offered = present if len(present) > 1 else range(len(names))
    return {f"{i}-{j}": f"{names[i]} and {names[j]}" for i, j in combinations(offered, 2)}


_fit = remember(8)(fit_svm)
_separable = remember(8)(separable)


def _has_price(s: "Settings") -> bool:
    if s.view != "line":
        return s.margin == "soft"
    try:
        return not s.line_separates(s.problem(s.dataset(LIMIT)))
    except BadInput:
        return False


def _lifting(s: "Settings") -> bool:
    return s.view == "kernel" and s.show == "lift"


@dataclass(frozen=True)
class Settings(PointSettings):
    pair: str = choice(
        "Classes to separate",
        "0-1",
        _pairs,
        when=lambda s: len(_pairs(s)) > 1,
        reset_by=("data",),
        help="An SVM separates two classes. The others are shown hollow.",
    )
    margin: str = choice(
        "Margin",
        "soft",
        {"soft": "Soft", "hard": "Hard"},
        help="A hard margin allows no point inside the band.",
    )
    kernel: str = choice(
        "Kernel",
        "linear",
        {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"},
        when=lambda s: not _lifting(s),
        help="The measure of similarity, which sets the shapes that the boundary can take.",
    )
    C: float = slider(
        "C",
        1,
        1e-3,
        1e3,
        log=True,
        when=_has_price,
        help="The price of slack. A small C buys a wide margin with many violations.",
    )
    gamma: float = slider(
        "γ (gamma)",
        0.5,
        1e-3,
        1e2,
        log=True,
        when=lambda s: s.kernel != "linear" and not _lifting(s),
        help="RBF: exp(−γ‖x − x′‖²). Polynomial: (γ x·x′ + 1) to the degree.",
    )
    degree: int = whole(
        "Degree",
        3,
        1,
        6,
        when=lambda s: s.kernel == "poly" and not _lifting(s),
        help="The highest power in the polynomial.",
    )
    line: tuple[float, ...] = numbers((), (0, 4), reset_by=(*PLANE, "pair"))
    scale: float = slider(
        "Scale of (w, b)",
        1,
        0.01,
        100,
        log=True,
        help="Multiplies w and b alike, so the line stays where it is. At 1, w has length 1.",
    )
    best: bool = toggle(
        "Show the optimum",
        True,
        when=lambda s: s.experiment != "widest",
        help="Draw the SVM's line beside yours.",
    )
    show: str = choice(
        "Show",
        "lift",
        {"lift": "Lift to 3-D", "similarity": "Similarity"},
        help="A kernel is a flat boundary in more features, and also a vote by similarity.",
    )
    lift: str = choice(
        "Feature map",
        "bowl",
        {"bowl": "Bowl", "saddle": "Saddle", "squares": "Squares"},
        when=_lifting,
        help="Three features made from two: add x₁² + x₂², add x₁x₂, or keep only the terms of degree 2.",
    )
    probe: tuple[float, ...] = numbers((), (0, 2), reset_by=PLANE)

    @property
    def sides(self) -> tuple[int, int]:
        """The classes that play −1 and +1."""
        negative, positive = (self.pair or "0-1").split("-")
        return int(negative), int(positive)

    @property
    def price(self) -> float:
        return self.C if self.margin == "soft" else np.inf

    def asking(self, experiment: str) -> bool:
        """Whether this question is still open, so that the words on screen must not answer it."""
        return self.experiment == experiment and not self.guess

    def problem(self, data: Dataset) -> Dataset:
        """The rows of the two classes."""
        negative, positive = self.sides
        return data.take((data.y == negative) | (data.y == positive))

    def anchor(self, problem: Dataset) -> Dataset:
        """The two classes before any edits, for what must hold still during a drag."""
        original = self.problem(replace(self, edits=()).dataset(LIMIT)) if self.edits else problem
        return original if len(np.unique(original.y)) == 2 else problem

    def signs(self, problem: Dataset) -> Floats:
        return np.where(problem.y == self.sides[1], 1.0, -1.0)

    def fit(self, problem: Dataset) -> SVM:
        return _fit(problem.X, problem.y, self.price, self.kernel, self.gamma, self.degree)

    def line_separates(self, problem: Dataset) -> bool:
        return len(problem.y) < 2 or _separable(problem.X, self.signs(problem), Kernel("linear"))

    def best_line(self, problem: Dataset) -> SVM:
        """The hard margin if there is one, or else the soft margin at this C."""
        return _fit(problem.X, problem.y, np.inf if self.line_separates(problem) else self.C)
