"""Two known populations: one where LDA's assumption holds, and the same with a far subgroup that breaks it."""

import numpy as np
from scipy.special import ndtr

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds, Dataset
from mlviz.data.edits import on_canvas

WORLDS = {"gaussian": "Two Gaussians", "subgroup": "With a far subgroup"}
CENTERS = np.array([[-1.0, 0.0], [1.0, 0.0], [6.5, 1.2]])  # of A, of B, and of B's subgroup
SD = np.array([0.65, 0.9])
FAR_SHARE = {"gaussian": 0.0, "subgroup": 0.3}  # of class B
BOUNDS = Bounds((-4.0, 9.0), (-4.0, 4.5))
GAUSSIAN_BAYES_ERROR = float(ndtr(-np.linalg.norm((CENTERS[1] - CENTERS[0]) / SD) / 2))


def world(name: str, n: int, seed: int) -> Dataset:
    """With one seed, the two worlds differ only in the points that move to the subgroup."""
    y = np.arange(n) % 2
    far = np.random.default_rng([seed, 0]).random(n) < FAR_SHARE[name]
    X = CENTERS[y + y * far] + SD * np.random.default_rng([seed, 1]).standard_normal((n, 2))
    return on_canvas(BOUNDS, X, y, 2, f"Generated: {WORLDS[name].lower()}, seed {seed}.")


def best_labels(name: str, X: Floats) -> Ints:
    """The Bayes rule, which knows the population."""
    a, near, far = np.exp(-(((X - CENTERS[:, None]) / SD) ** 2).sum(axis=2) / 2)
    return np.asarray((1 - FAR_SHARE[name]) * near + FAR_SHARE[name] * far > a, dtype=np.intp)
