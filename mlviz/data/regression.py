"""Data for regression: noisy curves whose truth is known, and the diabetes study.

The quantity to predict is a column of X like any other, so that points can be dragged in the plane.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn import datasets

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds, Dataset, bounds_of
from mlviz.data.edits import on_canvas

CANVAS = Bounds((0.0, 4.0), (0.0, 3.0))
SPAN = (0.3, 3.7)  # of the generated x
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Curve:
    label: str
    truth: Callable[[Floats], Floats]
    outlier: bool = False  # the first point is a gross error


CURVES = {
    "line": Curve("Noisy line", lambda x: 0.6 + 0.45 * x),
    "outlier": Curve("Line and an outlier", lambda x: 0.3 + 0.65 * x, outlier=True),
    "wave": Curve("Wave", lambda x: 1.4 + 0.85 * np.sin(1.8 * (x - 0.25))),
    "arch": Curve("Arch", lambda x: 2.3 - 0.5 * (x - 2.2) ** 2),
    "step": Curve("Step", lambda x: np.where(x < 2, 0.8, 2.2)),
}


def _sample(name: str, share: Floats, noise: float, rng: np.random.Generator) -> Floats:
    x = SPAN[0] + share * (SPAN[1] - SPAN[0])
    return np.column_stack([x, CURVES[name].truth(x) + noise * rng.standard_normal(len(x))])


def noisy_curve(name: str, n: int, noise: float, seed: int) -> Dataset:
    """y = truth(x) + Gaussian noise. Steps of the golden ratio spread any first n points over the span."""
    jitter = 0.03 * np.random.default_rng([seed, 0]).random(n)
    share = np.r_[1.0, 0.0, (GOLDEN * np.arange(1, n + 1) + jitter) % 1][:n]
    X = _sample(name, share, noise, np.random.default_rng([seed, 1]))
    if CURVES[name].outlier:
        X[:1] = 3.3, 0.9
    credit = f"Generated: {CURVES[name].label.lower()}, seed {seed}." if n else "A blank canvas."
    return on_canvas(CANVAS, X, np.zeros(n, dtype=np.intp), 1, credit, ("x", "y")).unlabelled()


def fresh_points(name: str, n: int, noise: float, seed: int) -> Floats:
    """(n, 2) further points of the same curve, evenly spaced and without an outlier: a test set."""
    return _sample(name, (np.arange(n) + 0.5) / n, noise, np.random.default_rng([seed, 2]))


@cache
def diabetes() -> Dataset:
    """Ten measurements in their own units, then the progression of the disease a year later."""
    raw = datasets.load_diabetes(scaled=False)
    X = np.c_[raw.data, raw.target]
    X.flags.writeable = False  # all visitors share it
    serum = ("cholesterol", "LDL", "HDL", "chol. over HDL", "log triglycerides", "glucose")
    names = ("age", "sex", "BMI", "blood pressure", *serum, "progression")
    credit = "Diabetes: Efron, Hastie, Johnstone and Tibshirani (2004); scikit-learn's copy."
    n = len(X)
    return Dataset(X, np.zeros(n, dtype=np.intp), names, ("patients",), np.arange(n), bounds_of(X), credit)
