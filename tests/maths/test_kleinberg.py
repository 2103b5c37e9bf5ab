"""The four clustering functions, and each axiom that the scorecard says they have."""

from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from mlviz.arrays import BadInput
from mlviz.lessons.kleinberg.cases import ARGUMENTS
from mlviz.unsupervised.axioms import (
    can_reach,
    distances_for,
    illegal_pairs,
    reachable_count,
    scale_past,
    together,
)
from mlviz.unsupervised.kleinberg import Method, all_partitions, cluster, partition_of


def holding(axiom):
    return [rule for rule, holds in ARGUMENTS.items() if axiom in holds]


def random_cases(rule):
    """Every other table has small whole numbers, so that ties are common."""
    rng = np.random.default_rng(0)
    for trial in range(300):
        n = int(rng.integers(2, 8))
        size = n * (n - 1) // 2
        d = rng.integers(1, 5, size).astype(float) if trial % 2 else rng.uniform(0.1, 5, size)
        values = {"distance": rng.choice([0.5, 1, 2]), "fraction": rng.choice([0.25, 1 / 3, 0.5])}
        yield squareform(d), Method(rule, values.get(rule, rng.integers(1, n + 1))), rng


@pytest.mark.parametrize("rule", holding("scale"))
def test_scale_invariance(rule):
    for D, method, rng in random_cases(rule):
        assert cluster(10 ** rng.uniform(-9, 9) * D, method).labels == cluster(D, method).labels


@pytest.mark.parametrize("rule", holding("consistent"))
def test_consistency(rule):
    for D, method, rng in random_cases(rule):
        labels = cluster(D, method).labels
        factor = squareform(rng.choice([1, 1, 1.3, 2, 9], len(squareform(D)))) + np.eye(len(D))
        new = np.where(together(labels), D / factor, D * factor)
        assert not illegal_pairs(D, new, labels)
        assert cluster(new, method).labels == labels


@pytest.mark.parametrize("rule", holding("k-rich"))
def test_every_target_is_reached(rule):
    """A rich method keeps one setting for all targets; the others are told the target's k."""
    for n, value in product(range(3, 7), (0.05, 0.95)):
        for target in map(tuple, all_partitions(n).tolist()):
            method = Method(rule, value if rule in holding("rich") else max(target) + 1)
            assert can_reach(method, n, max(target) + 1)
            assert cluster(distances_for(target, method), method).labels == target


def test_counts_are_bell_and_stirling_numbers():
    assert [len(all_partitions(n)) for n in range(1, 9)] == [1, 2, 5, 15, 52, 203, 877, 4140]
    assert [reachable_count(Method("count", k), 6) for k in range(1, 7)] == [1, 31, 90, 65, 15, 1]
    assert reachable_count(Method("fraction", 0.9), 2) == 1


def test_linkage_agrees_with_scipy():
    for seed in range(30):
        d = pdist(np.random.default_rng(seed).normal(size=(8, 3)))
        tree = linkage(d, "single")
        for method, cut in [
            (Method("count", 3), (3, "maxclust")),
            (Method("distance", 1.2), (1.2, "distance")),
            (Method("fraction", 0.3), (0.3 * d.max(), "distance")),
        ]:
            assert cluster(squareform(d), method).labels == partition_of(fcluster(tree, *cut))


def test_kmeans_finds_the_least_sum_of_squares_about_the_means():
    X = np.random.default_rng(0).normal(size=(6, 3))
    least = min(
        sum(((X[c == j] - X[c == j].mean(axis=0)) ** 2).sum() for j in set(c))
        for c in map(np.array, product(range(3), repeat=6))
    )
    assert cluster(squareform(pdist(X)), Method("kmeans", 3)).level == pytest.approx(least)


def test_kmeans_is_not_consistent():
    D = squareform([10, 10, 10, 11, 10, 10, 11, 10, 11, 11])
    new = squareform([1, 10, 10, 11, 10, 10, 11, 2, 11, 11])
    before, after = cluster(D, Method("kmeans", 2)), cluster(new, Method("kmeans", 2))
    assert (before.labels, before.level) == ((0, 0, 0, 0, 1), pytest.approx(150))
    assert (after.labels, after.level) == ((0, 0, 1, 1, 1), pytest.approx(82.5))
    assert not illegal_pairs(D, new, before.labels)


def test_either_kind_of_illegal_move_is_found():
    assert illegal_pairs(squareform([1, 5, 5]), squareform([2, 4, 6]), (0, 0, 1)) == [(0, 1), (0, 2)]


def test_the_proofs_scaling_is_a_legal_move_from_lone_points():
    for D, _, rng in random_cases("count"):
        other = squareform(rng.uniform(0.01, 9, len(squareform(D))))
        assert not illegal_pairs(D, scale_past(D, other) * other, tuple(range(len(D))))


@pytest.mark.parametrize(
    ("D", "method", "cause"),
    [
        ([[0]], Method("count", 1), "two points"),
        ([[0, 1], [2, 0]], Method("count", 1), "both directions"),
        ([[0, 0], [0, 0]], Method("count", 1), "positive"),
        ([[0, 1], [1, 0]], Method("kmeans", 3), "cannot form 3"),
        ([[0, 1], [1, 0]], Method("fraction", 1), "between 0 and 1"),
        (1 - np.eye(10), Method("kmeans", 2), "too long"),
    ],
)
def test_bad_input_is_named(D, method, cause):
    with pytest.raises(BadInput, match=cause):
        cluster(D, method)
