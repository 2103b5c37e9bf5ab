import numpy as np
import pytest
from sklearn.datasets import load_iris

from mlviz import fuzzy_steps, kmeans_steps

IRIS = load_iris().data


def test_first_round_by_hand():
    share, update = fuzzy_steps([[0], [1], [3]], [[0], [3]])[:2]
    np.testing.assert_allclose(share.memberships, [[1, 0], [0.8, 0.2], [0, 1]])
    assert share.objective == pytest.approx(0.8**2 * 1 + 0.2**2 * 4)
    np.testing.assert_allclose(update.centers.ravel(), [0.64 / 1.64, 3.04 / 1.04])


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-12, 0), (1e12, 0), (1, 1e8)])
def test_published_objective_on_iris_in_any_units(scale, shift):
    X = IRIS * scale + shift
    end = fuzzy_steps(X, X[[0, 50, 100]])[-1]
    assert end.converged
    assert end.objective / scale**2 == pytest.approx(60.50571, abs=1e-5)


def test_becomes_kmeans_as_m_nears_one():
    start = IRIS[[0, 50, 100]]
    np.testing.assert_array_equal(
        fuzzy_steps(IRIS, start, 1.001)[-1].labels, kmeans_steps(IRIS, start)[-1].labels
    )


@pytest.mark.parametrize("seed", range(10))
def test_objective_never_rises(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 1 + seed % 4))
    steps = fuzzy_steps(X, X[: 1 + seed % 5], rng.uniform(1.05, 6))
    assert (np.diff([step.objective for step in steps]) < 1e-10).all()
    np.testing.assert_allclose(steps[-1].memberships.sum(axis=1), 1)


def test_coincident_centres_share_equally_and_an_unused_one_stays():
    end = fuzzy_steps(np.ones((4, 2)), [[1, 1], [1, 1], [5, 5]])[-1]
    np.testing.assert_array_equal(end.memberships[0], [0.5, 0.5, 0])
    np.testing.assert_array_equal(end.centers[2], [5, 5])


def test_says_when_the_rounds_run_out():
    assert not fuzzy_steps(IRIS, IRIS[:3], max_rounds=2)[-1].converged


@pytest.mark.parametrize("m", [1, 0, np.nan, np.inf, 2000, "2"])
def test_refuses_a_bad_fuzzifier(m):
    with pytest.raises(ValueError, match="fuzzifier"):
        fuzzy_steps(IRIS, IRIS[:2], m)
