"""Least squares, ridge and the lasso, by penalty and by budget."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge, lars_path

import mlviz
from mlviz.arrays import standardized
from mlviz.data.regression import diabetes
from mlviz.supervised.linear import centered, fit_linear, lasso_knots
from mlviz.supervised.shrinkage import shrinkage_path, validated_path

X, Y = diabetes().X[:, :-1], diabetes().X[:, -1]


def test_by_hand():
    x, y = [[0], [1], [2]], [1, 2, 6]  # Σ(x − x̄)² = 2 and Σ(x − x̄)y = 5
    fit = mlviz.fit_linear(x, y)
    assert (fit.intercept, *fit.coef) == pytest.approx((0.5, 2.5))
    assert fit_linear(x, y, "ridge", alpha=3).coef == pytest.approx([1])
    assert fit_linear(x, y, "lasso", alpha=1).coef == pytest.approx([1])
    assert fit_linear(x, y, "lasso", alpha=2).coef.tolist() == [0]


@pytest.mark.parametrize("alpha", [0.01, 1, 30, 1e4])
@pytest.mark.parametrize("rows", [442, 8])
def test_agrees_with_scikit_learn(alpha, rows):
    oracles = {
        None: LinearRegression(tol=1e-12),
        "ridge": Ridge(alpha, solver="svd"),
        "lasso": Lasso(alpha, tol=1e-14, max_iter=10**7),
    }
    for penalty, oracle in oracles.items():
        fit, oracle = fit_linear(X[:rows], Y[:rows], penalty, alpha), oracle.fit(X[:rows], Y[:rows])
        np.testing.assert_allclose(fit.coef, oracle.coef_, rtol=1e-5, atol=1e-7)
        assert fit.intercept == pytest.approx(oracle.intercept_, rel=1e-5)


@pytest.mark.parametrize(("penalty", "alpha"), [(None, 0), ("ridge", 1e-20), ("lasso", 1e-20)])
def test_ill_conditioned(penalty, alpha):
    powers = np.arange(21.0)[:, None] ** np.arange(1, 8)
    fit = fit_linear(powers, 1 + powers.sum(axis=1), penalty, alpha)
    np.testing.assert_allclose([fit.intercept, *fit.coef], 1, rtol=1e-5)


def test_units_and_offsets_do_not_matter():
    units = 10.0 ** np.linspace(-12, 12, 10)
    np.testing.assert_allclose(fit_linear(X * units, Y).coef * units, fit_linear(X, Y).coef, rtol=1e-9)
    seconds = 1.7e9 + np.arange(10.0)
    assert fit_linear(seconds[:, None], 3 * np.arange(10)).coef == pytest.approx([3], rel=1e-13)


def test_redundant_features_get_the_shortest_weights():
    x = np.arange(5.0)
    assert fit_linear(np.c_[x, 2 * x, 0 * x + 0.1], 5 * x).coef == pytest.approx([1, 2, 0])
    for penalty in (None, "ridge", "lasso"):
        fit = fit_linear([[1, 2]], [7], penalty)
        assert (fit.intercept, *fit.coef) == (7, 0, 0)


def test_lasso_is_optimal_even_with_ties_and_repeats():
    rng = np.random.default_rng(0)
    for _ in range(400):
        n, d, alpha = rng.integers(2, 12), rng.integers(1, 12), 10 ** rng.uniform(-4, 0)
        A, y = rng.integers(0, 2, (n, d)), rng.integers(0, 3, n)
        fit = fit_linear(A, y, "lasso", alpha)
        pull, used = A.T @ (y - fit.predict(A)) / n, np.abs(fit.coef) > 1e-10
        assert np.abs(pull).max() <= alpha + 1e-10
        np.testing.assert_allclose(pull[used], alpha * np.sign(fit.coef[used]), atol=1e-10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1], [2]], [1]), "one value for each"),
        (([[1], [np.nan]], [1, 2]), "missing"),
        (([1, 2], [1, 2]), "one row per point"),
        (([[1], [2]], [1, 2], "l3"), "penalty"),
        (([[1], [2]], [1, 2], "ridge", -1), "alpha"),
        (([[1], [2]], [1, 2], "lasso", np.nan), "alpha"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit_linear(*arguments)


def test_diabetes_path():
    alphas, weights = lasso_knots(standardized(X), centered(Y))
    assert (np.argsort((weights != 0).argmax(axis=0)) + 1).tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]
    expected, _, coefs = lars_path(standardized(X), centered(Y), method="lasso")
    np.testing.assert_allclose(alphas, expected, atol=1e-8)
    np.testing.assert_allclose(weights, coefs.T, atol=1e-7)


@pytest.mark.parametrize(("penalty", "order"), [("lasso", 1), ("ridge", 2)])
def test_a_budget_is_spent_and_matches_its_penalty(penalty, order):
    Z, shares = standardized(X), np.array([0.01, 0.3, 0.85, 1, 1.2])
    full = np.linalg.norm(fit_linear(Z, Y).coef, order)
    for share, alpha, w in zip(shares, *shrinkage_path(Z, Y, penalty).at(shares), strict=True):
        assert np.linalg.norm(w, order) == pytest.approx(min(share, 1) * full)
        np.testing.assert_allclose(w, fit_linear(Z, Y, penalty, alpha).coef, atol=1e-8)


def test_validation_with_a_fold_per_row_is_leave_one_out():
    A = np.c_[np.ones(30), standardized(X[:30, 2:5])]
    hat = A @ np.linalg.pinv(A)
    expected = np.mean(((Y[:30] - hat @ Y[:30]) / (1 - hat.diagonal())) ** 2)
    assert validated_path(A[:, 1:], Y[:30], "ridge", np.ones(1), folds=30) == pytest.approx([expected])
