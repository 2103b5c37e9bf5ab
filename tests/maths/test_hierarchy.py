import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, is_monotonic, is_valid_linkage
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from mlviz.unsupervised.hierarchy import build_tree, cut

METHODS = ["single", "complete", "average", "ward", "divisive"]


def test_divisive_by_hand():
    # 10 leaves first. 7 follows (3 from it, 5.7 from the rest); 3 stays (5.5 against 2.5).
    tree = build_tree([[0], [1], [3], [7], [10]], "divisive")
    assert tree[:, 2].tolist() == [1, 3, 3, 10]
    assert cut(tree, 2)[:5].tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("method", METHODS)
def test_cuts_are_scipys_and_keep_their_numbers(method):
    X = np.random.default_rng(0).normal(size=(40, 3))
    tree = build_tree(X, method)
    assert is_valid_linkage(tree) and is_monotonic(tree)
    for k in range(2, 12):
        labels, before = cut(tree, k)[:40], cut(tree, k - 1)[:40]
        assert adjusted_rand_score(labels, fcluster(tree, k, "maxclust")) == 1
        assert set(labels[labels != before]) == {k - 1}


def test_divisive_splits_the_widest_cluster():
    X = np.random.default_rng(1).normal(size=(30, 2))
    tree = build_tree(X, "divisive")
    for k in range(1, 30):
        labels = cut(tree, k)[:30]
        assert tree[-k, 2] == pytest.approx(max(pdist(X[labels == j]).max(initial=0) for j in range(k)))


@pytest.mark.parametrize("method", METHODS)
def test_coincident_points_still_give_k_clusters(method):
    assert set(cut(build_tree(np.ones((6, 2)), method), 4)[:6]) == {0, 1, 2, 3}


def test_refuses_one_point():
    with pytest.raises(ValueError, match="two points"):
        build_tree([[0, 0]], "single")
