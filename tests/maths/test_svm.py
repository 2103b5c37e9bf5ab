import numpy as np
import pytest
from sklearn.svm import SVC

import mlviz
from mlviz.data.bundled import cancer, iris, penguins
from mlviz.data.generators import GENERATORS, generate
from mlviz.supervised import svm_dual
from mlviz.supervised.kernels import Kernel
from mlviz.supervised.svm import Inseparable, Unsolved, fit_svm

KERNELS = ["linear", "poly", "rbf"]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0]


def sample(name="moons", n=80, noise=0.5, seed=1):
    data = generate(name, n, noise, 2, seed)
    return data.X, data.y


def assert_optimal(model, tolerance=1e-6):
    """The duality gap, from α and b alone."""
    beta, K = model.alpha * model.signs, model.kernel(model.X, model.X)
    hinge = np.maximum(0, 1 - model.signs * (K @ beta + model.b))
    assert model.alpha.min() >= 0 and model.alpha.max() <= model.C
    assert abs(beta.sum()) <= 1e-9 * model.alpha.sum()
    primal, dual = beta @ K @ beta / 2 + model.C * hinge.sum(), model.alpha.sum() - beta @ K @ beta / 2
    assert primal == pytest.approx(dual, rel=tolerance)
    assert (model.primal, model.dual) == pytest.approx((primal, dual), rel=tolerance)


def test_two_points_by_hand():
    hard = mlviz.fit_svm([[0, 0], [2, 0]], ["no", "yes"], C=np.inf)
    assert [*hard.w, hard.b, *hard.alpha, hard.margin] == pytest.approx([1, 0, -1, 0.5, 0.5, 1])
    soft = fit_svm([[0, 0], [2, 0]], [0, 1], C=0.1)
    assert [*soft.w, soft.b, *soft.slack, soft.primal] == pytest.approx([0.2, 0, -0.2, 0.8, 0.8, 0.18])


def test_published_hard_margin():
    X = [(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)]
    model = fit_svm(X, [1, 1, 1, 1, -1, -1, -1], C=np.inf)
    assert [*model.w, model.b] == pytest.approx([-2, 2, 1], abs=1e-10)
    assert (np.flatnonzero(np.isclose(model.margins, 1)) + 1).tolist() == [2, 3, 5, 6]
    assert model.alpha * model.signs @ X == pytest.approx(model.w)


def test_xor_by_hand():
    model = fit_svm(*XOR, C=np.inf, kernel="poly", degree=2)
    assert model.alpha == pytest.approx([1 / 8] * 4)
    assert model.decision([[2, 3]]) == pytest.approx(6)  # f = x₁x₂
    with pytest.raises(Inseparable):
        fit_svm(*XOR, C=np.inf)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("d", [1, 4, 30])
def test_agrees_with_scikit_learn(kernel, d):
    X, y = cancer().X[::4, :d], cancer().y[::4]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    oracle = SVC(kernel=kernel, gamma=0.2, coef0=1, tol=1e-9).fit(X, y)
    model = fit_svm(X, y, kernel=kernel, gamma=0.2)
    assert model.decision(X + 0.1) == pytest.approx(oracle.decision_function(X + 0.1), abs=1e-4)


@pytest.mark.parametrize(("degree", "coef0"), [(1, 1), (2, 0), (3, 2.5), (6, 1)])
def test_polynomial_features_give_the_kernel(degree, coef0):
    k, X = Kernel("poly", 0.7, degree, coef0), np.random.default_rng(0).normal(size=(9, 3))
    assert k.features(X) @ k.features(X).T == pytest.approx(k(X, X))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", GENERATORS)
def test_the_gap_closes_and_the_norm_grows_with_c(name, kernel):
    models = [fit_svm(*sample(name), C, kernel, gamma=0.5) for C in (1e-3, 0.1, 10, 1e3)]
    for model in models:
        assert_optimal(model)
    assert np.diff([model.norm for model in models]).min() > -1e-8


@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
def test_grams_beside_millimetres(C):
    """libsvm alone needs millions of steps here, and its single precision then misses the optimum."""
    data = penguins().take(penguins().y < 2)
    X = data.X[:, [0, 3]]
    assert_optimal(fit_svm(X - X.mean(axis=0), data.y, C), 1e-3)
    assert fit_svm(X, data.y, C).w == pytest.approx(fit_svm(X - X.mean(axis=0), data.y, C).w)


@pytest.mark.parametrize(("scale", "shift"), [(1e-30, 0), (1e-12, 0), (1e12, 0), (1e30, 0), (1, 1e9)])
def test_hard_margin_follows_the_units(scale, shift):
    X, y = sample("blobs", noise=0.2)
    moved, model = fit_svm(X * scale + shift, y, np.inf), fit_svm(X, y, np.inf)
    assert moved.margin / scale == pytest.approx(model.margin)
    assert np.array_equal(moved.support, model.support)


def test_only_support_vectors_matter():
    X, y = sample()
    model = fit_svm(X, y, 10, "rbf")
    fewer = fit_svm(X[model.support], y[model.support], 10, "rbf")
    assert fewer.decision(X) == pytest.approx(model.decision(X), abs=1e-7)


def test_repeated_rows():
    data = iris().take(iris().y > 0)
    for kernel in KERNELS:
        assert_optimal(fit_svm(data.X[:, 2:], data.y, 10, kernel, gamma=0.1))


@pytest.mark.parametrize("kernel", KERNELS)
def test_coincident_points_have_no_direction(kernel):
    model = fit_svm([[0.1, 0.7]] * 5, [0, 1, 1, 1, 0], kernel=kernel)
    assert (model.norm, model.margin, model.b) == pytest.approx((0, np.inf, 1))
    with pytest.raises(Inseparable):
        fit_svm([[0.1, 0.7]] * 2, [0, 1], np.inf, kernel)


def test_an_unfinished_fit_is_refused(monkeypatch):
    monkeypatch.setattr(svm_dual, "WORK", 0)
    with pytest.raises(Unsolved):
        fit_svm(*sample(), C=1000)


@pytest.mark.parametrize(("scale", "kernel"), [(1e90, "poly"), (1e12, "linear"), (1e-12, "linear")])
def test_scales_beyond_double_precision_are_refused(scale, kernel):
    X, y = sample()
    with pytest.raises(Unsolved, match="standardise"):
        fit_svm(X * scale, y, kernel=kernel)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"y": [1, 1, 1, 1]}, "two classes"),
        ({"y": [0, 1, 2, 2]}, "two classes"),
        ({"y": [0, 1]}, "one label"),
        ({"X": [[np.nan, 1]] * 4}, "missing"),
        ({"C": 0}, "positive"),
        ({"C": np.nan}, "positive"),
        ({"degree": 1.5}, "whole"),
        ({"kernel": "sigmoid"}, "kernel"),
        ({"kernel": "rbf", "gamma": "scale"}, "gamma must be a number, not 'scale'"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        fit_svm(**{"X": XOR[0], "y": XOR[1], **changes})
