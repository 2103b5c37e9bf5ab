"""Gradient descent on squared loss."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from mlviz.supervised.descent import curvatures, descend, gradient

X = np.array([0.0, 1, 2])
A, Y, BEST = np.c_[np.ones(3), X], np.array([1.0, 2, 6]), [0.5, 2.5]


def test_two_steps_by_hand():
    run = descend(np.ones((1, 1)), np.ones(1), np.zeros(1), 0.25, 2, momentum=0.5)
    assert run.thetas.ravel().tolist() == [0, 0.5, 1]
    assert run.losses.tolist() == [1, 0.25, 0]


def test_gradient_matches_finite_differences():
    theta = np.array([0.3, -1.2])
    expected = approx_fprime(theta, lambda t: np.mean((Y - A @ t) ** 2))
    np.testing.assert_allclose(gradient(A, Y, theta), expected, rtol=1e-6)


@pytest.mark.parametrize("momentum", [0, 0.6])
def test_reaches_the_closed_form_just_below_the_limit_and_diverges_above(momentum):
    np.testing.assert_allclose(curvatures(X), np.linalg.eigvalsh(2 * A.T @ A / 3))
    limit = 2 * (1 + momentum) / curvatures(X)[1]
    assert descend(A, Y, np.zeros(2), 0.98 * limit, 2000, momentum).thetas[-1] == pytest.approx(BEST)
    assert 1e12 < descend(A, Y, np.zeros(2), 1.02 * limit, 2000, momentum).losses[-1] < np.inf


def test_stochastic_descent_is_right_on_average_but_never_rests():
    late = descend(A, Y, np.zeros(2), 0.02, 5000, batch=1).thetas[1000:]
    assert late.mean(axis=0) == pytest.approx(BEST, abs=0.1)
    assert late.std(axis=0).min() > 0.01
