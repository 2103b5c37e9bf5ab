"""Polynomial least squares, its errors and its refits."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from mlviz.supervised.polynomial import bias_and_variance, bootstrap, orthogonal_basis, validated_errors

X, Y = np.random.default_rng(0).random((2, 25))
NEW = np.linspace(0.1, 0.9, 7)


def test_agrees_with_numpy():
    basis = orthogonal_basis(X, 6, NEW)
    for p in range(7):
        np.testing.assert_allclose(basis.fits(Y, basis.elsewhere)[p], Polynomial.fit(X, Y, p)(NEW))
        expected = np.polyfit((X - X.mean()) / X.std(), Y, p)[::-1]
        np.testing.assert_allclose(basis.fits(Y, basis.powers)[p, : p + 1], expected)


def test_as_many_parameters_as_points_leave_no_error():
    basis = orthogonal_basis(X + 1e6, 40, NEW)
    errors = ((Y - basis.fits(Y, basis.train)) ** 2).mean(axis=1)
    assert basis.degree == 24
    assert errors[-1] < 1e-28
    assert (np.diff(errors) <= 0).all()


def test_repeated_x_limit_the_degree():
    basis = orthogonal_basis(np.array([0.0, 0, 1, 1]), 3, NEW)
    assert basis.fits(np.array([1.0, 3, 5, 7]), basis.train)[-1] == pytest.approx([2, 2, 6, 6])
    assert basis.degree == 1


def test_cross_validation():
    x, fold = np.sort(X), np.arange(25) % 5
    misses = [Y[fold == k] - Polynomial.fit(x[fold != k], Y[fold != k], 3)(x[fold == k]) for k in range(5)]
    errors = validated_errors(x, Y, 24)
    assert errors[3] == pytest.approx(np.mean(np.square(misses)))
    assert len(errors) == 20


def test_bias_and_variance_match_simulation():
    noisy = np.sin(6 * X)[:, None] + 0.3 * np.random.default_rng(1).normal(size=(25, 20_000))
    fits = np.vander(NEW, 3) @ np.polyfit(X, noisy, 2)
    bias, variance = bias_and_variance(orthogonal_basis(X, 2, NEW), np.sin(6 * X), np.sin(6 * NEW), 0.3)
    assert bias[2] == pytest.approx(np.mean((fits.mean(axis=1) - np.sin(6 * NEW)) ** 2), rel=0.02)
    assert variance[2] == pytest.approx(fits.var(axis=1).mean(), rel=0.03)


def test_bootstrap_restores_the_unbiased_noise():
    fitted = Polynomial.fit(X, Y, 9)(X)
    redrawn = bootstrap(Y, fitted, 10, 4000, np.random.default_rng(0))
    assert (redrawn - fitted).var() == pytest.approx(((Y - fitted) ** 2).sum() / 15, rel=0.03)
