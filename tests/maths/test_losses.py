"""Squared, absolute and Huber loss."""

from itertools import combinations

import numpy as np
import pytest
from scipy import integrate, special, stats

from mlviz.supervised.losses import Loss, fit_with_loss

LOSSES = [Loss("squared"), Loss("absolute"), Loss("huber", 0.7)]
R = np.array([-3, -0.5, 0.1, 0.6, 2])


def test_a_constant_model_gives_the_mean_or_the_median():
    X, y = np.zeros((3, 1)), np.array([1.0, 2, 9])
    assert fit_with_loss(X, y, Loss("squared")).intercept == pytest.approx(4)
    assert fit_with_loss(X, y, Loss("absolute")).intercept == pytest.approx(2)
    assert fit_with_loss(X, y, Loss("huber", 2)).intercept == pytest.approx(2.5)  # 1.5 + 0.5 = δ


def test_huber_is_twice_scipys():
    np.testing.assert_allclose(Loss("huber", 0.7).cost(R), 2 * special.huber(0.7, R))


@pytest.mark.parametrize("loss", LOSSES)
def test_pull_is_the_slope_of_cost(loss):
    np.testing.assert_allclose(loss.pull(R), (loss.cost(R + 1e-6) - loss.cost(R - 1e-6)) / 2e-6, rtol=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_density_integrates_to_one_and_has_the_likeliest_width(loss):
    tau = loss.likeliest_tau(R)
    half, _ = integrate.quad(lambda r: np.exp(loss.log_density(np.array(r), tau)), 0, np.inf)
    assert 2 * half == pytest.approx(1)
    assert np.argmax([loss.log_density(R, k * tau).sum() for k in (0.99, 1, 1.01)]) == 1


def test_squared_loss_assumes_gaussian_noise():
    loss = Loss("squared")
    expected = stats.norm.logpdf(R, scale=np.sqrt(np.mean(R**2)))
    np.testing.assert_allclose(loss.log_density(R, loss.likeliest_tau(R)), expected)


def test_robust_fits_are_optimal():
    rng = np.random.default_rng(0)
    for _ in range(150):
        n, unit = rng.integers(2, 14), 10 ** rng.uniform(-9, 9)
        x, y = rng.normal(size=n), unit * rng.standard_cauchy(n)
        # Some line of least absolute loss passes through two of the points.
        through = [
            y - y[i] - (y[j] - y[i]) / (x[j] - x[i]) * (x - x[i]) for i, j in combinations(range(n), 2)
        ]
        r = y - fit_with_loss(x[:, None], y, Loss("absolute")).predict(x[:, None])
        assert np.abs(r).sum() == pytest.approx(np.abs(through).sum(axis=1).min(), abs=1e-9 * unit)
        huber = Loss("huber", unit * 10 ** rng.uniform(-3, 1))
        pull = huber.pull(y - fit_with_loss(x[:, None], y, huber).predict(x[:, None]))
        assert [pull.sum(), pull @ x] == pytest.approx([0, 0], abs=1e-6 * huber.delta)
