"""Clustering by fast search and find of density peaks (Rodriguez and Laio, 2014)."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_matrix
from mlviz.unsupervised.kmeans import check_k

NUMBER = (int, float, np.integer, np.floating)


@dataclass(frozen=True, eq=False)
class Peaks:
    labels: Ints  # (n,)
    rho: Floats  # (n,) density
    delta: Floats  # (n,) distance to the nearest denser point
    parent: Ints  # (n,) that point; the densest is its own
    order: Ints  # (n,) rows from the densest down
    peaks: Ints  # (k,) the centres' rows, from the largest ρδ down


def downhill(peaks: Ints, parent: Ints, order: Ints) -> Ints:
    """From the densest down, each point that is no centre copies its parent's label."""
    labels = np.full(len(order), -1)
    labels[peaks] = np.arange(len(peaks))
    for i in order:
        if labels[i] < 0:
            labels[i] = labels[parent[i]]
    return labels


def density_peaks(X: ArrayLike, n_clusters: int, cutoff: float, kernel: str = "count") -> Peaks:
    """Centres are dense and far from anything denser. Every other point follows its nearest denser one.

    ρ counts the other points nearer than `cutoff` or, with kernel="gaussian", sums exp(−(d / cutoff)²).
    Of equally dense points, the earlier row counts as denser.
    """
    X = as_matrix(X)
    if not (isinstance(n_clusters, NUMBER) and n_clusters >= 1 and float(n_clusters).is_integer()):
        raise BadInput(f"n_clusters must be a whole number from 1 up, not {n_clusters!r}.")
    check_k(n_clusters, len(X))
    if not (isinstance(cutoff, NUMBER) and 0 < cutoff < np.inf):
        raise BadInput(f"The cutoff must be a positive distance, not {cutoff!r}.")
    if kernel not in ("count", "gaussian"):
        raise BadInput(f"kernel must be 'count' or 'gaussian', not {kernel!r}.")
    D = cdist(X, X)
    near = np.exp(-((D / cutoff) ** 2)) if kernel == "gaussian" else 1.0 * (cutoff > D)
    np.fill_diagonal(near, 0)
    rho = near.sum(axis=1)

    order = np.argsort(-rho, kind="stable")
    rank, top = np.argsort(order), order[0]
    to_denser = np.where(rank < rank[:, None], D, np.inf)
    parent, delta = to_denser.argmin(axis=1), to_denser.min(axis=1)
    parent[top], delta[top] = top, D[top].max()  # so the densest point always has the largest ρδ

    peaks = order[np.argsort(-(rho * delta)[order], kind="stable")[: int(n_clusters)]]
    return Peaks(downhill(peaks, parent, order), rho, delta, parent, order, peaks)


def picked(fit: Peaks, least_rho: float, least_delta: float, most: int) -> Peaks:
    """With centres picked on the decision graph: the points above and to the right of a corner.

    The densest point is always one. Of more than `most`, those with the largest ρδ are kept.
    """
    inside = (fit.rho >= least_rho) & (fit.delta >= least_delta)
    inside[fit.order[0]] = True
    rows = fit.order[inside[fit.order]]
    peaks = rows[np.argsort(-(fit.rho * fit.delta)[rows], kind="stable")[:most]]
    return replace(fit, labels=downhill(peaks, fit.parent, fit.order), peaks=peaks)
