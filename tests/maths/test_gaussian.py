import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from mlviz import fit_gaussian_classes

X, y = load_iris(return_X_y=True)
KINDS = ["full", "shared", "diagonal"]


def test_case_worked_by_hand():
    model = fit_gaussian_classes([[-1], [0], [1], [1], [2], [3]], list("aaabbb"))
    assert model.classes.tolist() == ["a", "b"]
    assert_allclose(model.means, [[0], [2]])
    assert_allclose(model.covariances, [[[1]], [[1]]])
    assert_allclose(model.posterior([[1], [2]])[:, 1], [0.5, 1 / (1 + np.exp(-2))])
    assert model.predict([[0.9], [1.1]]).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("kind", "oracle"),
    [
        ("full", QuadraticDiscriminantAnalysis()),
        ("shared", LinearDiscriminantAnalysis(solver="lsqr")),
        ("diagonal", GaussianNB(var_smoothing=0)),
    ],
)
def test_maximum_likelihood_agrees_with_scikit_learn(kind, oracle):
    model = fit_gaussian_classes(X[20:], y[20:], kind, ddof=0)
    assert_allclose(model.posterior(X), oracle.fit(X[20:], y[20:]).predict_proba(X), atol=1e-9)
    assert not model.singular.any()


def test_unbiased_estimates_and_densities():
    each = [np.cov(X[y == k].T) for k in range(3)]
    model = fit_gaussian_classes(X, y)
    assert_allclose(model.covariances, each)
    assert_allclose(fit_gaussian_classes(X, y, "shared").covariances[2], np.mean(each, axis=0))
    assert_allclose(model.log_density(X)[:, 1], multivariate_normal(model.means[1], each[1]).logpdf(X))


def test_fishers_direction():
    model = fit_gaussian_classes(X[:100], y[:100], "shared")
    w = np.linalg.solve(model.covariances[0], model.means[0] - model.means[1])
    assert_allclose(w / w[0], [1, 5.904, -7.130, -10.104], atol=2e-3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("far", [1, 1e3, 1e20, 1e99])
def test_posteriors_sum_to_one_far_from_the_data(kind, far):
    places = far * np.random.default_rng(0).normal(size=(50, 4))
    posterior = fit_gaussian_classes(X, y, kind).posterior(places)
    assert_allclose(posterior.sum(axis=1), 1)
    assert far < 1e20 or (posterior.max(axis=1) == 1).all()


@pytest.mark.parametrize("kind", KINDS)
def test_the_floor_does_not_depend_on_units(kind):
    awkward, units = np.c_[X[:, :2], X[:, 0], np.full(150, 0.1)], np.array([1e-12, 1e9, 3, 1e-5])
    model = fit_gaussian_classes(awkward, y, kind)
    assert model.singular.all()
    rescaled = fit_gaussian_classes(awkward * units, y, kind)
    assert_allclose(rescaled.posterior(awkward * units), model.posterior(awkward), atol=1e-5)
    if kind != "diagonal":  # naive Bayes counts a repeated feature twice
        plain = fit_gaussian_classes(X[:, :2], y, kind)
        assert_allclose(model.posterior(awkward), plain.posterior(X[:, :2]), atol=1e-5)


def test_a_class_of_one_and_coincident_points():
    model = fit_gaussian_classes([[0.0], [1.0], [2.0], [5.0]], [0, 0, 0, 1])
    assert model.singular.tolist() == [False, True]
    assert model.predict([[5.0], [4.9]]).tolist() == [1, 0]
    assert_allclose(fit_gaussian_classes(np.ones((4, 2)), [0, 0, 0, 1]).posterior([[1, 1]]), [[0.75, 0.25]])


def test_a_prior_of_zero_is_never_overcome():
    assert (fit_gaussian_classes(X, y, priors=[0, 0.5, 0.5]).posterior(X)[:, 0] == 0).all()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"y": 0 * y}, "one class"),
        ({"y": y[1:]}, "one label for each"),
        ({"X": X * np.nan}, "missing"),
        ({"covariance": "round"}, "covariance"),
        ({"ddof": 2}, "ddof"),
        ({"priors": [1, 1, 1]}, "sum to 1"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        fit_gaussian_classes(**{"X": X, "y": y, **changes})
