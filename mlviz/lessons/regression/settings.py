"""The settings of the regression lesson. The quantity to predict is the feature on the vertical axis."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import BadInput, Floats, significant, standardized
from mlviz.data.bundled import penguins
from mlviz.data.dataset import Dataset
from mlviz.data.regression import CURVES, diabetes, noisy_curve
from mlviz.lessons.core.points import (
    CLEAR_EDITS,
    NEW_SAMPLE,
    PLANE,
    PointSettings,
    feature_choice,
    feature_ids,
)
from mlviz.lessons.core.settings import choice, numbers, slider, toggle, whole
from mlviz.lessons.core.specs import Options
from mlviz.supervised.descent import curvatures

REAL = {"diabetes": diabetes, "penguins": penguins}
POWERS = {f"power{k}": f"x{mark}" for k, mark in enumerate(["", *"²³⁴⁵⁶"], 1)}
MAX_DEGREE = 24
MAX_FEATURES = 30
MAX_POINTS = 500  # for a line
USUAL_RATE = 0.14
MORE = ("n", "noise", NEW_SAMPLE, CLEAR_EDITS)


def _rate_slider(s: "Settings") -> dict[str, float]:
    """It shows the rate in use, and reaches well below the greatest that the data allows."""
    low = 10 ** (np.floor(np.log10(s.rate_limit())) - 2)
    return {"value": s.learning_rate(), "low": significant(low, 1)}


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    x: str = feature_choice("Feature x", 0, "What the prediction is made from.")
    y: str = feature_choice("Predict y", 1, "The quantity to predict.")

    loss: str = choice(
        "Loss",
        "squared",
        {"squared": "Squared", "absolute": "Absolute", "huber": "Huber"},
        help="The price of missing a point by r: r², |r|, or r² for small misses and linear for large ones.",
    )
    delta: float = slider(
        "Huber's δ",
        0.2,
        0.01,
        3,
        log=True,
        when=lambda s: s.loss == "huber",
        help="Where a miss starts to count as large. On real data, in standard deviations of y.",
    )
    density: bool = toggle(
        "Show as p(y | x)", False, help="The noise under which this loss is maximum likelihood."
    )
    line: tuple[float, ...] = numbers((), (0, 2), reset_by=PLANE)

    method: str = choice(
        "Optimiser",
        "batch",
        {"batch": "Batch descent", "stochastic": "Stochastic descent", "momentum": "Momentum"},
        help="Step down the gradient of all points, of a few random ones, or with the last step's speed kept.",
    )
    rate: float = slider(  # 0 is for one that suits the data
        "Learning rate η",
        0,
        0,
        3,
        log=True,
        slider=_rate_slider,
        reset_by=PLANE,
        help="A step is η times the gradient.",
    )
    beta: float = slider(
        "Momentum β",
        0.6,
        0,
        0.99,
        step=0.01,
        when=lambda s: s.method == "momentum",
        help="The share of the last step that is kept.",
    )
    batch: int = whole(
        "Points per step", 5, 1, 64, when=lambda s: s.method == "stochastic", help="The size of a mini-batch."
    )
    steps: int = whole("Steps", 60, 1, 240, help="How long to descend.")
    rescale: bool = toggle("Standardise x", False, help="Descend on z = (x − mean) / standard deviation.")
    start: tuple[float, ...] = numbers((), (0, 2), reset_by=(*PLANE, "rescale"))

    degree: int = whole("Degree", 8, 0, MAX_DEGREE, help="A polynomial of degree p has p + 1 parameters.")
    train: int = whole(
        "Training points",
        20,
        2,
        1000,
        log=True,
        when=lambda s: bool(s.features()),
        help="Random rows to fit, at most two thirds of all. The others test the fit.",
    )
    refits: bool = toggle(
        "How far to trust θ?", False, help="Refit on many resamples, and see how the fits differ."
    )

    penalty: str = choice(
        "Constraint",
        "lasso",
        {"ridge": "Ridge", "lasso": "Lasso"},
        help="Ridge limits the length of the weights; the lasso limits the sum of their sizes.",
    )
    budget: float = slider(
        "Budget", 0.4, 0, 1.2, step=0.01, help="The norm allowed, as a share of what least squares would use."
    )
    w1: str = choice(
        "Feature 1", "bmi", lambda s: s.predictors(), reset_by=("data",), help="Its weight runs across."
    )
    w2: str = choice(
        "Feature 2",
        "hdl",
        lambda s: s.predictors(),
        pick=lambda s: next((each for each in s.predictors() if each != s.w1), s.w1),
        reset_by=("data",),
        help="Its weight runs up.",
    )

    @property
    def generated(self) -> bool:
        return self.data in CURVES

    def _columns(self) -> list[str]:
        if not self.upload:
            return []
        target = [self.upload.target] if self.upload.target else []
        return [name for name in self.upload.numeric if name not in target] + target

    def sources(self) -> Options:
        offered = {name: curve.label for name, curve in CURVES.items()}
        offered |= {"diabetes": "Diabetes", "penguins": "Penguins", "blank": "Blank canvas"}
        return offered | ({"upload": "Your table"} if len(self._columns()) > 1 else {})

    def features(self) -> Options:
        if self.data == "upload" and self.upload:
            return {self.upload.column_id(name): name for name in self._columns()}
        return feature_ids(REAL[self.data]().features) if self.data in REAL else {}

    def first_feature(self, axis: int) -> str:
        """The last column is the usual target. The third is BMI, or a penguin's flipper."""
        ids = list(self.features())
        return ids[-1 if axis else 2 if self.data in REAL else 0] if ids else ""

    def source(self, ids: list[str]) -> Dataset:
        if not self.features():
            blank = self.data == "blank"
            return noisy_curve("line" if blank else self.data, 0 if blank else self.n, self.noise, self.seed)
        data = REAL[self.data]().columns(self.positions(ids)) if self.data in REAL else super().source(ids)
        return data.unlabelled()

    def rate_limit(self) -> float:
        """The learning rate beyond which batch descent diverges."""
        with suppress(BadInput):
            if not self.rescale:
                return 2 / curvatures(columns_of(self.dataset(MAX_POINTS))[0])[1]
        return 1.0

    def learning_rate(self) -> float:
        """The chosen rate or else a stable one, which on raw features in large units is tiny."""
        if self.rate:
            return self.rate
        limit = self.rate_limit()
        return USUAL_RATE if limit > 1.1 * USUAL_RATE else significant(0.7 * limit, 2)

    def predictors(self) -> Options:
        """For multiple regression: the other features or, where there is only one, its powers."""
        others = [(name, label) for name, label in self.features().items() if name != self.y]
        return dict(others[:MAX_FEATURES]) if len(others) > 1 else POWERS

    def design(self, ids: list[str]) -> tuple[Dataset, Floats, Floats]:
        """The rows with these predictors and then the target; the predictors standardised; the target."""
        if self.predictors() is POWERS:
            data = self.dataset()
            x, y = columns_of(data)
            X = standardized(x[:, None]) ** np.array([list(POWERS).index(each) + 1 for each in ids])
            data = replace(data, X=np.c_[X, y], features=(*(POWERS[each] for each in ids), data.features[1]))
            data = data.noting(
                "There is one feature, so the predictors are its powers, after standardising it."
            )
        else:
            data = self.source([*ids, self.y]).at_most(2000)
            if len(self.features()) - 1 > MAX_FEATURES:
                data = data.noting(f"Only the first {MAX_FEATURES} features are used.")
            if self.edits:
                data = data.noting("Your edits apply to one feature, so they are not used here.")
        if np.ptp(data.X[:, -1]) == 0:
            raise BadInput("The target is the same in every row, so there is nothing to predict.")
        return data, standardized(data.X[:, :-1]), data.X[:, -1]


def columns_of(data: Dataset) -> tuple[Floats, Floats]:
    """x and y, if they are enough to fit a line."""
    x, y = data.X.T
    if len(x) < 2 or np.ptp(x) == 0:
        raise BadInput("A fit needs at least two points with different x. Add some, or choose other data.")
    return x, y
