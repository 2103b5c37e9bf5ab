"""Kleinberg's axioms: which changes consistency allows, and which partitions a method can reach."""

import numpy as np

from mlviz.arrays import Bools, Floats
from mlviz.unsupervised.kleinberg import TIE, Method, Partition, all_partitions, pairs_of


def together(labels: Partition) -> Bools:
    """(n, n): whether two points share a cluster."""
    return np.asarray(np.equal.outer(labels, labels))


def transformed(D: Floats, labels: Partition, shrink: float, stretch: float) -> Floats:
    """Distances within clusters times `shrink`, and those between clusters times `stretch`."""
    return D * np.where(together(labels), shrink, stretch)


def illegal_pairs(before: Floats, after: Floats, labels: Partition) -> list[tuple[int, int]]:
    """The pairs that grew within a cluster or shrank between two. Consistency speaks only if there are none."""
    wrong = np.where(together(labels), after > before * (1 + TIE), after < before * (1 - TIE))
    return [pair for pair in pairs_of(len(labels)) if wrong[pair]]


def can_reach(method: Method, n: int, n_clusters: int) -> bool:
    """Whether some distances make the method return a given partition of n points into so many clusters."""
    if method.fixes_k:
        return n_clusters == method.value
    # A lone pair is its own largest distance, so no fraction of that joins it.
    return not (method.rule == "fraction" and n == 2 and n_clusters == 1)


def reachable_count(method: Method, n: int) -> int:
    by_count = np.bincount(all_partitions(n).max(axis=1))
    return sum(int(ways) for k, ways in enumerate(by_count, 1) if can_reach(method, n, k))


def distances_for(target: Partition, method: Method) -> Floats:
    """Near within the target's clusters and far between them. This gives the target if anything does."""
    near, far = 1.0, 10.0
    if method.rule == "distance":
        near, far = method.value / 2, 2 * method.value
    if method.rule == "fraction":
        near = method.value * far / 2
    D = np.where(together(target), near, far)
    if method.rule == "fraction" and max(target) == 0:
        D[0, -1] = D[-1, 0] = far  # one long pair sets the scale, and the other points bridge it
    np.fill_diagonal(D, 0)
    return D


def scale_past(d0: Floats, d1: Floats) -> float:
    """The proof's α: it takes every distance of d1 beyond all those of d0, with a quarter to spare."""
    return float(1.25 * d0.max() / d1[d1 > 0].min())
