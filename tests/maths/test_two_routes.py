import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from mlviz.arrays import BadInput, standardized
from mlviz.supervised.gaussian import fit_gaussian_classes
from mlviz.supervised.two_routes import LinearPosterior, fit_both, fit_samples, learning_curves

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


def test_samples_fitted_together_equal_those_fitted_alone():
    """Separable, overlapping and coincident samples need different numbers of Newton steps."""
    labels, noise = np.arange(30) % 3, np.random.default_rng(1).normal(size=(4, 30, 2))
    gaps, scales = np.array([[50, 1, 0, 0], [1, 1e9, 1e-9, 0]])[..., None, None]
    samples = (noise + gaps * labels[:, None]) * scales
    for sample, together in zip(samples, fit_samples(samples, labels), strict=True):
        for model, alone in zip(together, fit_both(sample, labels), strict=True):
            assert_allclose(
                np.exp(model.log_posterior(sample)), np.exp(alone.log_posterior(sample)), atol=1e-6
            )


def test_the_error_counts_ties_as_argmax_does():
    rng = np.random.default_rng(2)
    model = LinearPosterior(rng.integers(-1, 2, (5, 2)).astype(float), np.zeros(5))
    points, labels = rng.integers(-2, 3, (300, 2)).astype(float), rng.integers(0, 5, 300)
    assert model.error(points, labels) == np.mean((points @ model.w.T).argmax(axis=1) != labels)


def test_curves_keep_the_shares_of_the_classes():
    """With nothing to go on, both say the common class. Of 10 points to train on, 2 are of the rare one."""
    labels = (np.arange(50) % 5 == 3).astype(int)
    assert_allclose(learning_curves(np.ones((50, 2)), labels, np.array([10]), 3), 8 / 40)


def test_one_class_is_refused():
    with pytest.raises(BadInput, match="one class"):
        fit_both(X[:9], y[:9])
