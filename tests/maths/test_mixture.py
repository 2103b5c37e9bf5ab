import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

from mlviz import em_steps
from mlviz.unsupervised.mixture import bic, expect

IRIS = load_iris().data
START = IRIS[[0, 50, 100]]


def test_one_component_by_hand():
    end = em_steps([[0], [2]], [[5]])[-1]
    assert (end.centers.item(), end.covariances.item()) == pytest.approx((1, 1))
    assert end.log_likelihood == pytest.approx(-np.log(2 * np.pi) - 1)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("full", "full"), ("diagonal", "diag"), ("spherical", "spherical")]
)
def test_ends_where_scikit_learn_does(ours, theirs):
    steps = em_steps(IRIS, START, ours)
    precisions = np.linalg.inv(steps[0].covariances)
    start = {
        "full": precisions,
        "diag": precisions.diagonal(axis1=1, axis2=2),
        "spherical": precisions[:, 0, 0],
    }
    given = {"means_init": START, "weights_init": steps[0].weights, "precisions_init": start[theirs]}
    oracle = GaussianMixture(3, covariance_type=theirs, tol=1e-12, reg_covar=0, max_iter=2000, **given)
    oracle.fit(IRIS)
    assert steps[-1].converged
    assert [step.phase for step in steps[:3]] == ["E", "M", "E"]
    assert steps[-1].log_likelihood == pytest.approx(150 * oracle.score(IRIS), abs=1e-4)
    assert bic(steps[-1], ours) == pytest.approx(oracle.bic(IRIS), abs=1e-3)
    np.testing.assert_allclose(steps[-1].centers, oracle.means_, atol=1e-3)


def test_units_do_not_matter():
    ours, tiny = em_steps(IRIS, START)[-1], em_steps(IRIS * 1e-9, START * 1e-9)[-1]
    assert ours.log_likelihood == pytest.approx(-180.1855, abs=1e-3)
    np.testing.assert_allclose(tiny.responsibilities, ours.responsibilities, atol=1e-6)


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
@pytest.mark.parametrize("seed", range(8))
def test_likelihood_never_falls_even_on_the_floor(seed, covariance):
    rng, d = np.random.default_rng(seed), 1 + seed % 3
    X = rng.normal(size=(25, d)).round(seed % 2) * 10.0 ** rng.integers(-6, 6, d)
    steps = em_steps(X, X[:4], covariance, max_rounds=60)
    assert (np.diff([step.log_likelihood for step in steps]) > -1e-7).all()


def test_a_collapse_is_flagged():
    X = np.r_[np.random.default_rng(0).normal(size=(30, 2)), [[20, 20]]]
    assert em_steps(X, [[0, 0], [20, 20]])[-1].collapsed.tolist() == [False, True]


def test_a_component_without_points_stays_where_it_is():
    end = em_steps(IRIS, [IRIS[0], [1e6] * 4])[-1]
    assert end.weights.tolist() == [1, 0]
    assert end.centers[1].tolist() == [1e6] * 4


def test_responsibilities_far_from_the_data():
    assert expect(np.full((1, 4), 1e6), em_steps(IRIS, START)[-1])[0].sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("X", "centers", "covariance", "cause"),
    [
        (np.ones((5, 2)), [[1, 1]], "full", "coincide"),
        (IRIS, [[1, 1]], "full", "features"),
        (IRIS[:2], START, "full", "at least 3"),
        (IRIS, START, "tied", "covariance"),
    ],
)
def test_refuses(X, centers, covariance, cause):
    with pytest.raises(ValueError, match=cause):
        em_steps(X, centers, covariance)
