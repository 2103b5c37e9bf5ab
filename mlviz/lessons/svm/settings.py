"""The settings of the SVM lesson, and the two-class problem that they describe."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from mlviz.arrays import BadInput
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.points import PointSettings
from mlviz.lessons.core.settings import choice, slider, whole
from mlviz.lessons.core.specs import Options
from mlviz.supervised.svm import SVM, fit_svm


def _pairs(s: "Settings") -> Options:
    try:
        names = s.dataset().classes
    except BadInput:
        names = ()
    return {f"{i}-{j}": f"{names[i]} and {names[j]}" for i, j in combinations(range(len(names)), 2)}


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
    kernel: str = choice("Kernel", "linear", {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"})
    C: float = slider(
        "C",
        1,
        1e-3,
        1e3,
        log=True,
        when=lambda s: s.margin == "soft",
        help="The price of slack. A small C buys a wide margin with many violations.",
    )
    gamma: float = slider(
        "γ (gamma)",
        0.5,
        1e-3,
        1e2,
        log=True,
        when=lambda s: s.kernel != "linear",
        help="RBF: exp(−γ‖x − x′‖²). Polynomial: (γ x·x′ + 1) to the degree.",
    )
    degree: int = whole("Degree", 3, 1, 6, when=lambda s: s.kernel == "poly")

    @property
    def sides(self) -> tuple[int, int]:
        """The classes that play −1 and +1."""
        negative, positive = (self.pair or "0-1").split("-")
        return int(negative), int(positive)

    @property
    def price(self) -> float:
        return self.C if self.margin == "soft" else np.inf

    def problem(self, data: Dataset) -> Dataset:
        return data.take(np.isin(data.y, self.sides))

    def fit(self, problem: Dataset) -> SVM:
        return fit_svm(problem.X, problem.y, self.price, self.kernel, self.gamma, self.degree)
