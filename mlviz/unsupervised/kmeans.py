"""Lloyd's algorithm for k-means, with every step kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_matrix


@dataclass(frozen=True, eq=False)
class Step:
    phase: Literal["assign", "update"]
    centers: Floats  # (k, d)
    labels: Ints  # (n,)
    inertia: float  # Σ ‖xᵢ − centre of xᵢ‖²


def _step(phase: Literal["assign", "update"], X: Floats, centers: Floats, labels: Ints) -> Step:
    gaps = X - centers.take(labels, axis=0)
    return Step(phase, centers, labels, float(np.vdot(gaps, gaps)))


def assign(X: Floats, centers: Floats) -> Ints:
    """Each point joins its nearest centre; of equally near ones, the first."""
    return np.asarray(cdist(X, centers, "sqeuclidean").argmin(axis=1))


def update(X: Floats, labels: Ints, centers: Floats) -> Floats:
    """Each centre moves to the mean of its points. The centre of an empty cluster stays where it is."""
    members = labels == np.arange(len(centers))[:, None]  # (k, n)
    sizes = members.sum(axis=1, keepdims=True)
    return np.where(sizes > 0, members @ X / np.maximum(sizes, 1), centers)


def check_k(k: int, n: int) -> None:
    if k < 1:
        raise BadInput(f"k must be at least 1, not {k}.")
    if n == 0:
        raise BadInput("There are no points yet.")
    if k > n:
        raise BadInput(f"k = {k} clusters need at least {k} points, but the data has {n}.")


def kmeans_steps(X: ArrayLike, centers: ArrayLike) -> tuple[Step, ...]:
    """Assign, update, assign, ... from these centres, until an assignment changes nothing."""
    X = as_matrix(X)
    centers = as_matrix(centers, "centers", X.shape[1])
    check_k(len(centers), len(X))
    steps = [_step("assign", X, centers, assign(X, centers))]
    while True:
        last = steps[-1]
        centers = update(X, last.labels, last.centers)
        steps.append(_step("update", X, centers, last.labels))
        steps.append(_step("assign", X, centers, assign(X, centers)))
        # Only ties and rounding can change labels without lowering the inertia, and they could cycle.
        if np.array_equal(steps[-1].labels, last.labels) or steps[-1].inertia >= last.inertia:
            return tuple(steps)


def random_centers(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k different rows."""
    check_k(k, len(X))
    return X[rng.choice(len(X), k, replace=False)]


def plus_plus_centers(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k-means++: each new centre is a row, drawn in proportion to its squared distance from the nearest so far."""
    check_k(k, len(X))
    chosen = [rng.choice(len(X))]
    while len(chosen) < k:
        squared = cdist(X[chosen], X, "sqeuclidean").min(axis=0)
        chosen.append(rng.choice(len(X), p=squared / squared.sum() if squared.any() else None))
    return X[chosen]


Seeding = Callable[[Floats, int, np.random.Generator], Floats]


def run_from_seed(X: Floats, k: int, seeding: Seeding, seed: int) -> Step:
    """Where k-means ends from the starting centres that this seed gives."""
    return kmeans_steps(X, seeding(X, k, np.random.default_rng(seed)))[-1]


def best_run(X: Floats, k: int, starts: int = 10) -> Step:
    """The least inertia of several k-means++ starts: often the optimum, never surely."""
    runs = (run_from_seed(X, k, plus_plus_centers, seed) for seed in range(starts))
    return min(runs, key=lambda run: run.inertia)
