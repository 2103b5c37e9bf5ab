import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import gaussian_kde
from sklearn.datasets import load_iris

from mlviz.supervised.kernel_classes import fit_kernel_classes

X, y = load_iris(return_X_y=True)


def test_posterior_agrees_with_scipys_densities():
    priors = np.array([0.2, 0.7, 0.1])
    joint = np.array([gaussian_kde(X[y == k, 0])(X[:, 0]) for k in range(3)]).T * priors
    model = fit_kernel_classes(X[:, :1], y, priors=priors)
    assert_allclose(model.posterior(X[:, :1]), joint / joint.sum(axis=1, keepdims=True))


def test_posteriors_sum_to_one_far_from_the_data():
    assert_allclose(fit_kernel_classes(X, y, 0.05).posterior(X * 1e6).sum(axis=1), 1)


def test_degenerate_classes():
    assert fit_kernel_classes([[0], [1], [5]], [0, 0, 1]).singular.tolist() == [False, True]
    with pytest.raises(ValueError, match="one class"):
        fit_kernel_classes(X, 0 * y)
