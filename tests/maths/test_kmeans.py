"""Lloyd's algorithm and its starts."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

import mlviz
from mlviz.arrays import BadInput
from mlviz.data.bundled import iris
from mlviz.unsupervised.kmeans import best_run, kmeans_steps, plus_plus_centers, random_centers
from mlviz.unsupervised.scores import silhouette

CORNERS = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])


def test_eight_points_by_hand():
    X = np.array([(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)])
    steps = mlviz.kmeans_steps(X, X[[0, 3, 6]])
    assert [step.phase for step in steps] == ["assign", "update"] * 3 + ["assign"]
    expected = [
        [(2, 10), (6, 6), (1.5, 3.5)],
        [(3, 9.5), (6.5, 5.25), (1.5, 3.5)],
        [(11 / 3, 9), (7, 13 / 3), (1.5, 3.5)],
    ]
    np.testing.assert_allclose([step.centers for step in steps[1::2]], expected)


def test_iris():
    X = iris().X
    last = kmeans_steps(X, X[[0, 50, 100]])[-1]
    assert last.inertia == pytest.approx(78.851441426)
    assert silhouette(X, last.labels) == pytest.approx(0.552819, abs=1e-6)
    assert best_run(X, 3).inertia == pytest.approx(78.851441426)


def test_converged_is_not_optimal():
    assert kmeans_steps(CORNERS, [[2, 0], [2, 1]])[-1].inertia == 16
    assert best_run(CORNERS, 2).inertia == 1


@pytest.mark.parametrize("seed", range(12))
def test_inertia_never_rises_and_ends_where_scikit_learn_does(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, 1 + seed % 5))
    centers = random_centers(X, 1 + seed % 6, rng)
    steps = kmeans_steps(X, centers)
    assert (np.diff([step.inertia for step in steps]) <= 1e-10).all()
    oracle = KMeans(len(centers), init=centers, n_init=1, tol=0).fit(X)
    np.testing.assert_array_equal(steps[-1].labels, oracle.labels_)
    np.testing.assert_allclose(steps[-1].centers, oracle.cluster_centers_, atol=1e-12)
    assert steps[-1].inertia == pytest.approx(oracle.inertia_)


def test_the_centre_of_an_empty_cluster_stays():
    last = kmeans_steps(CORNERS, [[0, 0], [50, 50]])[-1]
    assert last.centers.tolist() == [[2, 0.5], [50, 50]]


def test_coincident_points_join_the_first_centre():
    last = best_run(np.ones((5, 2)), 3)
    assert (last.inertia, last.labels.tolist()) == (0, [0] * 5)


def test_plus_plus_draws_by_squared_distance():
    X, rng = np.array([[0.0], [1], [3]]), np.random.default_rng(0)
    draws = np.array([plus_plus_centers(X, 2, rng)[:, 0] for _ in range(1500)])
    assert (draws[:, 0] != draws[:, 1]).all()
    assert (draws[draws[:, 0] == 0, 1] == 3).mean() == pytest.approx(9 / 10, abs=0.04)


@pytest.mark.parametrize(
    ("X", "centers", "cause"),
    [
        ([], [[0]], "no points"),
        ([[0]], [[0], [1]], "at least 2 points"),
        ([[0, 1]], [[0]], "1 features where 2"),
        ([[np.nan]], [[0]], "missing"),
    ],
)
def test_bad_input_names_its_cause(X, centers, cause):
    with pytest.raises(BadInput, match=cause):
        kmeans_steps(X, centers)
