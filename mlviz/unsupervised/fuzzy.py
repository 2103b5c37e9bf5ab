"""Fuzzy c-means, with every step kept: each point belongs to every cluster, by degrees."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_matrix
from mlviz.unsupervised.kmeans import check_k


@dataclass(frozen=True, eq=False)
class FuzzyStep:
    phase: Literal["share", "update"]
    centers: Floats  # (k, d)
    memberships: Floats  # (n, k); each row sums to 1
    objective: float  # Σᵢ Σⱼ uᵢⱼᵐ ‖xᵢ − μⱼ‖²
    converged: bool = False

    @property
    def labels(self) -> Ints:
        return np.asarray(self.memberships.argmax(axis=1))


def memberships(squared: Floats, m: float) -> Floats:
    """uᵢⱼ ∝ dᵢⱼ^(−2/(m−1)), from squared distances (k, n). A point on a centre belongs to it wholly."""
    # Relative to the nearest centre, so that no power overflows.
    closeness = np.divide(squared.min(axis=0), squared, out=np.ones_like(squared), where=squared > 0)
    u = closeness ** (1 / (m - 1))
    return np.asarray(u / u.sum(axis=0))


def fuzzy_steps(
    X: ArrayLike, centers: ArrayLike, m: float = 2, *, tolerance: float = 1e-6, max_rounds: int = 1000
) -> tuple[FuzzyStep, ...]:
    """Share, update, share, ... until no centre moves by more than `tolerance` of the data's spread."""
    X = as_matrix(X)
    centers = as_matrix(centers, "centers", X.shape[1])
    check_k(len(centers), len(X))
    if not (isinstance(m, int | float | np.integer | np.floating) and 1 < m <= 100):  # or uᵐ underflows
        raise BadInput(f"The fuzzifier m must be a number above 1 and at most 100, not {m!r}.")
    mean, still = X.mean(axis=0), tolerance * X.std(axis=0).max()
    centered = X - mean
    squared, moved = cdist(centers, X, "sqeuclidean"), np.inf
    steps: list[FuzzyStep] = []
    while True:
        u = memberships(squared, m)
        weights, converged = u**m, bool(moved <= still)
        steps.append(FuzzyStep("share", centers, u.T, float(np.vdot(weights, squared)), converged))
        if converged or len(steps) > 2 * max_rounds:
            return tuple(steps)
        # Each centre moves to a weighted mean. One that no point weighs on stays where it is.
        total, before = weights.sum(axis=1, keepdims=True), centers
        centers = mean + np.divide(weights @ centered, total, out=before - mean, where=total > 0)
        squared, moved = cdist(centers, X, "sqeuclidean"), np.abs(centers - before).max()
        steps.append(FuzzyStep("update", centers, u.T, float(np.vdot(weights, squared))))
