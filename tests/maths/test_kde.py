import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import gaussian_kde, norm
from sklearn.neighbors import KernelDensity

from mlviz.probability.kde import fit_kde, leave_one_out


def test_case_worked_by_hand():
    assert_allclose(
        fit_kde([[0], [2]], 1).density([[1], [0]]), [norm.pdf(1), (norm.pdf(0) + norm.pdf(2)) / 2]
    )


def test_scotts_rule_agrees_with_scipy():
    X = np.random.default_rng(0).gamma(2, size=(80, 1))
    assert_allclose(fit_kde(X).density(X), gaussian_kde(X[:, 0])(X[:, 0]))


def test_three_features_agree_with_scikit_learn():
    X = np.random.default_rng(0).normal(size=(400, 3))
    assert_allclose(fit_kde(X, 0.4).log_density(X), KernelDensity(bandwidth=0.4).fit(X).score_samples(X))


def test_log_density_is_finite_far_away_and_on_coincident_points():
    assert_allclose(fit_kde([[0.0]], 1).log_density([[1e3]]), norm.logpdf(1e3))
    assert np.isfinite(fit_kde(np.ones((3, 2))).log_density([[1, 1], [1e99, 0]])).all()


def test_samples_add_the_kernels_variance():
    new = fit_kde([[-1, 0], [1, 0]], [0.5, 2]).sample(40_000, np.random.default_rng(0))
    assert_allclose(new.var(axis=0), [1.25, 4], rtol=0.03)


@pytest.mark.parametrize("bandwidth", [0, -1, [1, 2, 3], np.nan])
def test_bad_bandwidth(bandwidth):
    with pytest.raises(ValueError, match="bandwidth"):
        fit_kde([[0, 0]], bandwidth)


@pytest.mark.parametrize("kernel", ["gaussian", "box"])
def test_many_points_take_little_memory(kernel):
    fit = fit_kde(np.random.default_rng(0).normal(size=(2000, 2)), 2, kernel)
    tracemalloc.start()
    try:
        assert leave_one_out(fit) < fit.log_density(fit.points).mean()
        assert tracemalloc.get_traced_memory()[1] < 8e6  # one table of distances would be 32 MB
    finally:
        tracemalloc.stop()
