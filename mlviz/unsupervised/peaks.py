"""Clustering by fast search and find of density peaks (Rodriguez and Laio, 2014)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_matrix
from mlviz.unsupervised.kmeans import check_k


@dataclass(frozen=True, eq=False)
class Peaks:
    labels: Ints  # (n,)
    rho: Floats  # (n,) density
    delta: Floats  # (n,) distance to the nearest denser point
    parent: Ints  # (n,) that point; the densest is its own
    order: Ints  # (n,) rows from the densest down
    peaks: Ints  # (k,) the centres' rows, from the largest ρδ down


def density_peaks(X: ArrayLike, n_clusters: int, cutoff: float, kernel: str = "count") -> Peaks:
    """Centres are dense and far from anything denser. Every other point follows its nearest denser one.

    ρ counts the other points nearer than `cutoff` or, with kernel="gaussian", sums exp(−(d / cutoff)²).
    Of equally dense points, the earlier row counts as denser.
    """
    X = as_matrix(X)
    if not (n_clusters >= 1 and float(n_clusters).is_integer()):
        raise BadInput(f"n_clusters must be a whole number from 1 up, not {n_clusters}.")
    check_k(n_clusters, len(X))
    if not 0 < cutoff < np.inf:
        raise BadInput(f"The cutoff must be a positive distance, not {cutoff}.")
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
    labels = np.full(len(X), -1)
    labels[peaks] = np.arange(len(peaks))
    for i in order:
        if labels[i] < 0:
            labels[i] = labels[parent[i]]
    return Peaks(labels, rho, delta, parent, order, peaks)
