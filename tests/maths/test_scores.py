"""The silhouette and the adjusted Rand index."""

import numpy as np
import pytest
from sklearn import metrics

from mlviz.arrays import BadInput
from mlviz.unsupervised.scores import adjusted_rand, contingency, silhouette, silhouette_values


def test_silhouette_by_hand():
    # Point 0 has a = 1 and b = 5; point 1 has a = 1 and b = 4; point 5 is alone.
    assert silhouette_values([[0], [1], [5]], ["p", "p", "q"]) == pytest.approx([4 / 5, 3 / 4, 0])


def test_adjusted_rand_by_hand():
    # Of 6 pairs, 2 are together in a, 1 in b and 1 in both: (1 − 1/3) / (3/2 − 1/3).
    assert adjusted_rand([0, 0, 1, 1], [0, 0, 1, 2]) == pytest.approx(4 / 7)
    assert adjusted_rand([0, 0, 1, 1], [0, 1, 0, 1]) == pytest.approx(-1 / 2)
    assert contingency([0, 0, 1, 1], list("aabc")).tolist() == [[2, 0, 0], [0, 1, 1]]


@pytest.mark.parametrize(("n", "d", "k"), [(8, 1, 5), (40, 2, 2), (129, 3, 7), (300, 10, 40)])
def test_agrees_with_scikit_learn(n, d, k):
    rng = np.random.default_rng(n)
    a, b = rng.integers(-1, k, (2, n))
    X = rng.normal(size=(n, d)) + a[:, None]
    np.testing.assert_allclose(silhouette_values(X, a), metrics.silhouette_samples(X, a), atol=1e-9)
    assert silhouette(X, a) == pytest.approx(metrics.silhouette_score(X, a))
    assert silhouette(1e-9 * X, 7 - a) == pytest.approx(silhouette(X, a))
    assert adjusted_rand(a, b) == pytest.approx(metrics.adjusted_rand_score(a, b))
    assert adjusted_rand(a, 7 - a) == 1


def test_silhouette_of_degenerate_partitions():
    assert silhouette([[0], [1], [5]], [0, 1, 2]) == 0
    assert silhouette(np.ones((4, 2)), [0, 0, 1, 1]) == 0
    assert silhouette([[0], [0], [1], [1]], [0, 0, 1, 1]) == 1
    with pytest.raises(BadInput, match="at least two clusters"):
        silhouette([[0], [1]], [3, 3])
    with pytest.raises(BadInput, match="one label for each"):
        silhouette([[0], [1]], [0, 1, 1])


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [([0], [5], 1), ([0, 0, 0], [1, 1, 1], 1), ([0, 1, 2], [2, 0, 1], 1), ([0, 0, 0], [0, 1, 2], 0)],
)
def test_adjusted_rand_of_degenerate_partitions(a, b, expected):
    assert adjusted_rand(a, b) == metrics.adjusted_rand_score(a, b) == expected


@pytest.mark.parametrize(("a", "b"), [([], []), ([0, 1], [0]), ([0, np.nan], [0, 1])])
def test_adjusted_rand_refuses_bad_labels(a, b):
    with pytest.raises(BadInput):
        adjusted_rand(a, b)
