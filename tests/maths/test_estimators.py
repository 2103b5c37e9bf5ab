"""Families, conjugate beliefs, histograms, kernels and the known densities."""

import numpy as np
import pytest
from scipy import stats
from sklearn.neighbors import KernelDensity as Oracle

from mlviz.arrays import BadInput
from mlviz.probability.conjugate import CoinBelief, MeanBelief
from mlviz.probability.families import FAMILIES
from mlviz.probability.histogram import count_peaks, fit_histogram
from mlviz.probability.kde import KERNELS, fit_kde, leave_one_out, silverman_bandwidth
from mlviz.probability.known import KNOWN, mean_errors

DX = 0.001
LINE = np.arange(-10, 30, DX) + DX / 2
X = np.random.default_rng(0).gamma(3, size=(40, 2))
FLIPS = np.array([1.0, 1, 0, 1, 0])
CASES = [("gaussian", X[:, 0], [2.0, 1.3]), ("exponential", X[:, 0], [0.7]), ("bernoulli", FLIPS, [0.3])]


@pytest.mark.parametrize(("name", "x", "theta"), CASES)
def test_family_has_area_one_and_the_right_gradient(name, x, theta):
    family, theta = FAMILIES[name], np.array(theta)
    at, dx = (np.array([0.0, 1]), 1) if name == "bernoulli" else (LINE, DX)
    assert np.exp(family.log_density(at, theta)).sum() * dx == pytest.approx(1, abs=1e-6)
    differences = [
        (family.log_density(x, theta + step) - family.log_density(x, theta - step)).sum() / 2e-6
        for step in 1e-6 * np.eye(len(theta))
    ]
    assert family.gradient(x, theta) == pytest.approx(differences, rel=1e-6)
    assert family.gradient(x, family.mle(x)) == pytest.approx(0, abs=1e-9)


def test_mle_agrees_with_scipy():
    x = X[:, 0]
    assert FAMILIES["gaussian"].mle(x) == pytest.approx(stats.norm.fit(x))
    assert FAMILIES["exponential"].mle(x) == pytest.approx(1 / stats.expon.fit(x, floc=0)[1])
    assert FAMILIES["bernoulli"].gradient(np.ones(3), np.ones(1)) == 3


@pytest.mark.parametrize("prior", [CoinBelief(2, 4), MeanBelief(0.2, 3, 0.5)])
def test_posterior_is_prior_times_likelihood(prior):
    coin = isinstance(prior, CoinBelief)
    at = LINE[(LINE > 0) & (LINE < 1)] if coin else LINE
    factors = stats.bernoulli.pmf(FLIPS[:, None], at) if coin else stats.norm.pdf(FLIPS[:, None], at, 0.5)
    product, posterior = prior.density(at) * factors.prod(axis=0), prior.after(FLIPS)
    assert prior.density(at).sum() * DX == pytest.approx(1, abs=1e-5)
    np.testing.assert_allclose(posterior.density(at), product / (product.sum() * DX), atol=1e-5)
    assert posterior.mode == pytest.approx(at[product.argmax()], abs=DX)
    low, high = posterior.quantiles(np.array([0.025, 0.975]))
    assert product[(low < at) & (at < high)].sum() / product.sum() == pytest.approx(0.95, abs=1e-3)


def test_histogram_by_hand():
    fit = fit_histogram([[0], [1], [2], [7]], 2)
    assert fit.counts.tolist() == [2, 1, 0, 1]
    assert fit.density([[-0.1], [0], [2], [8]]).tolist() == [0, 0.25, 0.125, 0]
    assert count_peaks(fit.heights) == 2
    assert count_peaks(np.array([1.0, 2, 2, 1])) == 1


@pytest.mark.parametrize("d", [1, 2])
def test_histogram_agrees_with_numpy_and_with_leaving_points_out(d):
    points = X[:, :d]
    fit = fit_histogram(points, 1.3, 0.2)
    expected, _ = np.histogramdd(points, [fit.edges(j) for j in range(d)], density=True)
    np.testing.assert_allclose(fit.heights, expected)
    assert fit.heights.sum() * 1.3**d == pytest.approx(1)
    left_out = [fit_histogram(np.delete(points, i, 0), 1.3, 0.2).density(points[[i]]) for i in range(40)]
    assert fit.risk() == pytest.approx((fit.heights**2).sum() * 1.3**d - 2 * np.mean(left_out))


@pytest.mark.parametrize(
    ("kernel", "theirs", "reach"),
    [
        ("gaussian", "gaussian", 1),
        ("box", "tophat", 3),
        ("epanechnikov", "epanechnikov", 5),
        ("triangle", "linear", 6),
    ],
)
def test_kde_agrees_with_scikit_learn(kernel, theirs, reach):
    points = X[:, :1]
    fit, oracle = fit_kde(points, 0.5, kernel), Oracle(kernel=theirs, bandwidth=0.5 * reach**0.5).fit(points)
    np.testing.assert_allclose(fit.log_density(points + 0.1), oracle.score_samples(points + 0.1))
    assert fit.density(LINE[:, None]).sum() * DX == pytest.approx(1, abs=1e-3)
    noise = fit_kde([[0]], 1, kernel).sample(20_000, np.random.default_rng(0))[:, 0]
    shares = KERNELS[kernel](LINE).cumsum() * DX
    assert stats.kstest(noise, lambda u: np.interp(u, LINE, shares)).statistic < 0.015


@pytest.mark.parametrize("kernel", KERNELS)
def test_kde_in_two_dimensions(kernel):
    at = np.arange(-12, 25, 0.2)
    nodes = np.stack(np.meshgrid(at, at), -1).reshape(-1, 2)
    assert fit_kde(X, [2, 2.5], kernel).density(nodes).sum() * 0.04 == pytest.approx(1, abs=5e-3)
    each = [fit_kde(np.delete(X, i, 0), [2, 2.5], kernel).log_density(X[[i]]) for i in range(40)]
    assert leave_one_out(fit_kde(X, [2, 2.5], kernel)) == pytest.approx(np.mean(each))


def test_copies_leave_together_and_silverman_by_hand():
    assert leave_one_out(fit_kde([[0], [0], [1], [1]], 1)) == pytest.approx(stats.norm.logpdf(1))
    assert leave_one_out(fit_kde([[0], [9]], 1, "box")) == -np.inf
    assert silverman_bandwidth(np.arange(5.0)) == pytest.approx(0.9 * 2 / 1.34 * 5**-0.2)


@pytest.mark.parametrize("name", KNOWN)
def test_known_density_has_area_one_and_makes_its_sample(name):
    shares = KNOWN[name].density(LINE).cumsum() * DX
    assert shares[-1] == pytest.approx(1, abs=1e-6)
    x = KNOWN[name].sample(20_000, np.random.default_rng(0))
    assert stats.kstest(x, lambda u: np.interp(u, LINE, shares)).statistic < 0.015


def test_error_of_a_gaussian_fit_matches_the_closed_form():
    mu, sigma = stats.norm.fit(KNOWN["bell"].sample(30, np.random.default_rng([4, 0])))
    exact = (1 / sigma + 1 / 1.2) / (2 * np.sqrt(np.pi)) - 2 * stats.norm.pdf(mu, 5, np.hypot(sigma, 1.2))
    assert mean_errors(KNOWN["bell"], "gaussian", 30, 1, 4)[0] == pytest.approx(exact)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_histogram(X, 0), "positive"),
        (lambda: fit_histogram(X, 1e-6), "bins"),
        (lambda: fit_kde(X, 1, "cosine"), "kernel"),
        (lambda: leave_one_out(fit_kde([[1], [1]], 1)), "two different"),
        (lambda: FAMILIES["gaussian"].mle(np.ones(3)), "equal"),
        (lambda: FAMILIES["exponential"].mle(np.zeros(3)), "positive mean"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(BadInput, match=cause):
        call()
