"""DBSCAN, with the order in which its clusters grow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Bools, Floats, Ints, as_matrix


@dataclass(frozen=True, eq=False)
class Growth:
    labels: Ints  # (n,) −1 for noise
    core: Bools  # (n,)
    wave: Ints  # (n,) when a cluster reached the point, from 1; 0 for noise


def dbscan(X: ArrayLike, eps: float, min_points: int) -> Growth:
    """A core point has at least `min_points` within `eps`, itself included. Only core points spread a cluster."""
    X = as_matrix(X)
    if not (eps > 0 and min_points >= 1):
        raise BadInput("DBSCAN needs a positive radius, and at least 1 point in it.")
    near = cdist(X, X) <= eps
    core = near.sum(axis=1) >= min_points
    labels, wave = np.full(len(X), -1), np.zeros(len(X), dtype=np.intp)
    cluster, now = 0, 0
    for seed in np.flatnonzero(core):
        if labels[seed] >= 0:
            continue
        reached = np.arange(len(X)) == seed
        while reached.any():
            now += 1
            labels[reached], wave[reached] = cluster, now
            reached = near[reached & core].any(axis=0) & (labels < 0)
        cluster += 1
    return Growth(labels, core, wave)


def core_distances(X: Floats, min_points: int) -> Floats:
    """The least radius at which each point is core: the distance to its min_points-th nearest, itself included."""
    if min_points > len(X):
        raise BadInput(f"A core point needs {min_points} points around it, and there are only {len(X)}.")
    return np.asarray(np.partition(cdist(X, X), min_points - 1, axis=1)[:, min_points - 1])


def knee(distances: Floats) -> float:
    """The distance at which the sorted curve hangs farthest below its chord."""
    curve = np.sort(distances)
    return float(curve[(np.linspace(curve[0], curve[-1], len(curve)) - curve).argmax()])
