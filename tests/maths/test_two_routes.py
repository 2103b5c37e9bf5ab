import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from mlviz.arrays import standardized
from mlviz.supervised.gaussian import fit_gaussian_classes
from mlviz.supervised.two_routes import fit_both, learning_curves

X, y = load_iris(return_X_y=True)


@pytest.mark.parametrize(("rows", "C"), [(slice(10, 150), 100), (slice(10, 100), 200)])
def test_both_agree_with_their_oracles(rows, C):
    lda, logistic = fit_both(X[rows], y[rows])
    Z = standardized(X[rows])
    oracle = LogisticRegression(C=C, solver="newton-cg", tol=1e-12).fit(Z, y[rows])
    assert_allclose(np.exp(logistic.log_posterior(X[rows])), oracle.predict_proba(Z), atol=1e-6)
    assert_allclose(
        lda.log_posterior(X), fit_gaussian_classes(X[rows], y[rows], "shared").log_posterior(X), atol=1e-8
    )


def test_coincident_points_leave_only_the_priors():
    for model in fit_both(np.ones((4, 2)), np.array([0, 0, 0, 1])):
        assert_allclose(np.exp(model.log_posterior(np.ones((1, 2)))), [[0.75, 0.25]])


def test_curves_never_test_on_training_rows():
    rng = np.random.default_rng(0)
    errors = learning_curves(rng.normal(size=(200, 20)), np.arange(200) % 2, np.array([10, 20]), 10)
    assert errors.shape == (2, 10, 2)
    assert errors.mean() == pytest.approx(0.5, abs=0.04)
    assert errors.min() > 0.3
