"""Principal components and the SVD, by hand and against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import mlviz
from mlviz.unsupervised.pca import pca, shadow, svd

CROSS = [[2, 2], [-2, -2], [1, -1], [-1, 1]]
WINE = load_wine().data


@pytest.mark.parametrize("X", [CROSS, pd.DataFrame(CROSS, columns=["a", "b"])])
def test_a_cross_by_hand(X):
    fit = mlviz.pca(X)
    np.testing.assert_allclose(fit.variance, [16 / 3, 4 / 3])
    np.testing.assert_allclose(fit.components[0], [0.5**0.5] * 2)
    np.testing.assert_allclose(fit.rebuilt(X, 1), [[2, 2], [-2, -2], [0, 0], [0, 0]], atol=1e-12)
    assert [fit.needed(share) for share in (0.1, 0.8, 0.81, 1)] == [1, 1, 2, 2]


@pytest.mark.parametrize("standardize", [False, True])
def test_it_agrees_with_scikit_learn(standardize):
    X = StandardScaler().fit_transform(WINE) if standardize else WINE
    fit, oracle = pca(WINE, standardize), PCA(svd_solver="full").fit(X)
    np.testing.assert_allclose(fit.variance, oracle.explained_variance_)
    np.testing.assert_allclose(np.abs(fit.project(WINE)), np.abs(oracle.transform(X)), atol=1e-8)
    np.testing.assert_allclose(fit.rebuilt(WINE, 13), WINE)


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_shares_do_not_depend_on_a_common_scale(scale):
    np.testing.assert_allclose(pca(scale * WINE).share, pca(WINE).share)


def test_a_constant_feature_has_no_variance_even_when_standardised():
    np.testing.assert_allclose(pca([[0.1, 1], [0.1, 2], [0.1, 3]], True).variance, [1.5, 0], atol=1e-12)


@pytest.mark.parametrize(("X", "cause"), [([[1, 2]], "two points"), ([[0.1, 2]] * 3, "coincide")])
def test_degenerate_data_names_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        pca(X)


def test_every_line_splits_one_total_and_none_beats_the_first_component():
    fit = pca(WINE)
    for direction in np.random.default_rng(0).normal(size=(20, 13)):
        cast = shadow(WINE, direction / np.linalg.norm(direction))
        assert cast.kept + cast.lost == pytest.approx(fit.variance.sum())
        assert cast.kept < fit.variance[0]
    assert shadow(WINE, fit.components[0]).kept == pytest.approx(fit.variance[0])


def test_the_error_of_a_truncated_svd_is_in_the_dropped_values():
    rng = np.random.default_rng(0)
    A = rng.normal(size=(9, 4)) @ rng.normal(size=(4, 7))
    parts = svd(A)
    assert parts.rank == 4
    np.testing.assert_allclose(parts.layer(0) + parts.layer(1), parts.rebuilt(2))
    assert ((A - parts.rebuilt(2)) ** 2).sum() == pytest.approx((parts.sigma[2:] ** 2).sum())
