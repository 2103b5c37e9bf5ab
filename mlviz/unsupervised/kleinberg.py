"""Clustering functions in Kleinberg's sense: a table of distances goes in, a partition comes out.

A partition is one label per point, numbered in order of first appearance, so equal partitions are equal tuples.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, Ints, significant

Partition: TypeAlias = tuple[int, ...]
Rule: TypeAlias = Literal["count", "distance", "fraction", "kmeans"]

TIE = 1e-9  # numbers this close, relatively, are equal: rounding must not break an axiom
EXACT_UP_TO = 9  # points, for trying every partition


@dataclass(frozen=True)
class Method:
    """Single linkage stopped at a count k, a distance r or a fraction β of the largest; or optimal k-means."""

    rule: Rule
    value: float  # k, r or β

    @property
    def fixes_k(self) -> bool:
        return self.rule in ("count", "kmeans")


@dataclass(frozen=True)
class Clustering:
    labels: Partition
    links: tuple[tuple[int, int], ...]  # the pairs that were joined, or that k-means pays for
    level: float  # the longest link allowed (at a count, the longest made), or the k-means inertia


def as_distances(values: ArrayLike) -> Floats:
    """(n, n), symmetric, and zero exactly on the diagonal. The triangle inequality is not required."""
    D = np.array(values, dtype=float)
    if D.ndim != 2 or len(D) != D.shape[1] or len(D) < 2:
        raise BadInput("Distances must form a square table of at least two points.")
    if not np.isfinite(D).all() or (D != D.T).any():
        raise BadInput("Distances must be finite, and the same in both directions.")
    if D.diagonal().any() or (D > 0).sum() != D.size - len(D):
        raise BadInput("A distance must be 0 from a point to itself, and positive to any other point.")
    return D


def partition_of(labels: Iterable[int]) -> Partition:
    number: dict[int, int] = {}
    return tuple(number.setdefault(label, len(number)) for label in labels)


def pairs_of(n: int) -> list[tuple[int, int]]:
    return [(i, j) for i in range(n) for j in range(i + 1, n)]


def pairs_within(labels: Partition) -> tuple[tuple[int, int], ...]:
    return tuple((i, j) for i, j in pairs_of(len(labels)) if labels[i] == labels[j])


def single_linkage(D: Floats, k: int = 1, reach: float = np.inf) -> Clustering:
    """Join the closest pairs first, until k clusters remain or the next pair is beyond reach."""
    labels, links = list(range(len(D))), list[tuple[int, int]]()
    share = D / D.max()  # compared to nine digits, so that ties go in alphabetical order at any scale
    for i, j in sorted(pairs_of(len(D)), key=lambda pair: significant(share[pair], 9)):
        if len(D) - len(links) == k or D[i, j] > reach * (1 + TIE):
            break
        if labels[i] != labels[j]:
            labels = [labels[i] if label == labels[j] else label for label in labels]
            links.append((i, j))
    level = reach if reach < np.inf else max((D[link] for link in links), default=0.0)
    return Clustering(partition_of(labels), tuple(links), float(level))


@cache
def all_partitions(n: int) -> Ints:
    """One row per partition: each point joins an earlier cluster or opens the next."""
    rows = [[0]]
    for _ in range(n - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


@cache
def _inertia_weights(n: int, k: int) -> tuple[Ints, Floats]:
    """The partitions into k clusters, and for each the weight of every pair: 1/|C| if both are in C."""
    partitions = all_partitions(n)[all_partitions(n).max(axis=1) == k - 1]
    together = partitions[:, :, None] == partitions[:, None, :]
    i, j = np.triu_indices(n, 1)
    return partitions, (together / together.sum(axis=2, keepdims=True))[:, i, j]


def optimal_kmeans(D: Floats, k: int) -> Clustering:
    """The least inertia J = Σ_C (1/|C|) Σ_{i<j in C} d(i, j)², over every partition into k clusters."""
    if len(D) > EXACT_UP_TO:
        raise BadInput(f"Trying every partition takes too long beyond {EXACT_UP_TO} points.")
    partitions, weights = _inertia_weights(len(D), k)
    inertia = weights @ D[np.triu_indices(len(D), 1)] ** 2
    best = np.argmax(inertia <= inertia.min() * (1 + TIE))  # the first of any that tie
    labels = tuple(partitions[best].tolist())
    return Clustering(labels, pairs_within(labels), float(inertia[best]))


def cluster(distances: ArrayLike, method: Method) -> Clustering:
    D = as_distances(distances)
    if method.fixes_k and method.value not in range(1, len(D) + 1):
        raise BadInput(f"{len(D)} points cannot form {method.value:g} clusters: choose k from 1 to {len(D)}.")
    match method.rule:
        case "count":
            return single_linkage(D, k=int(method.value))
        case "distance" if method.value > 0:
            return single_linkage(D, reach=method.value)
        case "fraction" if 0 < method.value < 1:
            return single_linkage(D, reach=method.value * D.max())
        case "kmeans":
            return optimal_kmeans(D, int(method.value))
    raise BadInput("Stop at a count, at a positive distance or at a fraction between 0 and 1, or use kmeans.")
