"""Scores for a partition: by its own shape, or against another. Every label is a cluster, −1 too."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_classes, as_matrix, in_blocks


def silhouette_values(X: ArrayLike, labels: ArrayLike) -> Floats:
    """sᵢ = (bᵢ − aᵢ) / max(aᵢ, bᵢ) for each row; 0 for a row alone in its cluster, or if aᵢ = bᵢ = 0.

    aᵢ is the mean distance to the rest of its cluster, and bᵢ to the points of the nearest other one.
    """
    X = as_matrix(X)
    clusters, c = as_classes(labels, len(X), "labels")
    if len(clusters) < 2:
        raise BadInput("The silhouette needs at least two clusters.")
    sizes, rows = np.bincount(c), np.arange(len(X))
    grouped, firsts = X[np.argsort(c, kind="stable")], np.cumsum(sizes) - sizes
    # (n, k): each row's summed distance to each cluster
    total = in_blocks(lambda block: np.add.reduceat(cdist(block, grouped), firsts, axis=1), X, len(X))
    a = total[rows, c] / np.maximum(sizes[c] - 1, 1)
    total[rows, c] = np.inf
    b = (total / sizes).min(axis=1)
    larger = np.maximum(a, b)
    return np.asarray(np.divide(b - a, larger, out=np.zeros(len(X)), where=(sizes[c] > 1) & (larger > 0)))


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean of sᵢ, from −1 to 1. It is undefined for one cluster, and 0 if every row is alone."""
    return float(silhouette_values(X, labels).mean())


def contingency(a: ArrayLike, b: ArrayLike) -> Ints:
    """How many rows have each pair of labels: a's distinct labels down, and b's across, in order."""
    n = np.size(a)
    if n == 0:
        raise BadInput("There are no labels to compare.")
    (down, i), (across, j) = as_classes(a, n, "a"), as_classes(b, n, "b")
    return np.bincount(i * len(across) + j, minlength=len(down) * len(across)).reshape(len(down), -1)


def pairs(counts: Ints) -> int:
    """How many pairs lie within groups of these sizes."""
    return int((counts * (counts - 1) // 2).sum())


def adjusted_rand(a: ArrayLike, b: ArrayLike) -> float:
    """Agreement on which pairs belong together: 1 for the same partition, 0 on average for shuffled labels."""
    table = contingency(a, b)
    both, in_a, in_b = pairs(table), pairs(table.sum(axis=1)), pairs(table.sum(axis=0))
    if both == in_a == in_b:  # the same partition; for one cluster or all singletons the formula is 0/0
        return 1.0
    expected = in_a * in_b / pairs(table.sum())
    return (both - expected) / ((in_a + in_b) / 2 - expected)
