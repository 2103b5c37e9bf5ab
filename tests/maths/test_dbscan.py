import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.datasets import load_iris

from mlviz.unsupervised.dbscan import core_distances, dbscan, knee


def test_by_hand():
    fit = dbscan([[0], [1], [2], [3], [9]], 1, 3)
    assert fit.core.tolist() == [False, True, True, False, False]
    assert fit.labels.tolist() == [0, 0, 0, 0, -1]
    assert fit.wave.tolist() == [2, 1, 2, 3, 0]


def test_published_result_on_iris():
    assert np.bincount(dbscan(load_iris().data, 0.42, 5).labels + 1).tolist() == [29, 48, 37, 36]


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, eps, least = rng.normal(size=(120, 1 + seed % 3)), rng.uniform(0.1, 0.6), 1 + seed % 7
    fit, oracle = dbscan(X, eps, least), DBSCAN(eps, min_samples=least).fit(X)
    np.testing.assert_array_equal(fit.labels, oracle.labels_)
    np.testing.assert_array_equal(np.flatnonzero(fit.core), oracle.core_sample_indices_)
    np.testing.assert_array_equal(fit.core, core_distances(X, least) <= eps)


def test_knee():
    assert knee(np.array([9, 1, 1.1, 1.2, 1.3, 5])) == 1.3


def test_refuses():
    with pytest.raises(ValueError, match="positive radius"):
        dbscan([[0]], 0, 1)
    with pytest.raises(ValueError, match="only 2"):
        core_distances(np.zeros((2, 2)), 3)
