"""Bayes' theorem, in a series, on a joint table and as a classifier."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy
from sklearn.naive_bayes import CategoricalNB

import mlviz
from mlviz.probability.bayes import beliefs, joint_table, posterior, retest_likelihoods
from mlviz.probability.naive_bayes import fit_naive_bayes


def test_known_posteriors():
    assert mlviz.posterior([0.01, 0.99], [0.8, 0.096])[0] == pytest.approx(0.0776398, abs=5e-8)
    first = posterior([0.01, 0.99], [0.9, 0.09])
    assert first[0] == pytest.approx(0.0917, abs=5e-5)
    assert posterior(first, [0.9, 0.09])[0] == pytest.approx(0.5025, abs=5e-5)
    assert_allclose(posterior([1 / 3] * 3, [0.5, 1, 0]), [1 / 3, 2 / 3, 0])  # Monty Hall


@pytest.mark.parametrize("scale", [1e-320, 1, 1e90])
def test_only_the_ratio_of_likelihoods_matters(scale):
    assert_allclose(posterior([0.5, 0.5], [scale, 3 * scale]), [0.25, 0.75])


@pytest.mark.parametrize(
    ("prior", "likelihood", "cause"),
    [
        ([0.5, 0.6], [1, 1], "sum to 1"),
        ([], [], "sum to 1"),
        (0.5, 0.5, "one probability per hypothesis"),
        ([1.5, -0.5], [1, 1], "negative"),
        ([0.5, 0.5], [1, -1], "negative"),
        ([0.5, 0.5], [1, np.nan], "missing"),
        ([0.5, 0.5], [1, 1, 1], "each of the 2"),
        ([1, 0], [0, 1], "impossible"),
    ],
)
def test_bad_input_names_its_cause(prior, likelihood, cause):
    with pytest.raises(ValueError, match=cause):
        posterior(prior, likelihood)


def test_each_posterior_is_the_next_prior():
    rng = np.random.default_rng(0)
    likelihoods = rng.random((8, 4))
    history = beliefs(rng.dirichlet(np.ones(4)), likelihoods)
    assert_allclose(history.sum(axis=1), 1)
    assert_allclose(history[1:], [posterior(*pair) for pair in zip(history[:-1], likelihoods, strict=True)])


def test_a_strong_belief_can_be_undone_but_a_certain_one_cannot():
    there_and_back = [[1e-100, 1]] * 9 + [[1, 1e-100]] * 9
    assert_allclose(beliefs([0.3, 0.7], there_and_back)[-1], [0.3, 0.7])
    assert not beliefs([0, 1], there_and_back)[:, 0].any()


def test_no_belief_follows_an_impossible_result():
    history = beliefs([0.5, 0.5], [[0, 1], [1, 0], [1, 1]])
    assert np.isnan(history).any(axis=1).tolist() == [False, False, True, True]


@pytest.mark.parametrize("correlation", [0, 0.3, 1])
def test_retests_keep_their_rates_and_have_the_stated_correlation(correlation):
    rates, runs = np.array([0.09, 0.9]), np.array(list(product([0, 1], repeat=3)))
    chances = np.array([retest_likelihoods(run, rates, correlation).prod(axis=0) for run in runs])
    assert_allclose(chances.sum(axis=0), 1)
    assert_allclose(runs.T @ chances, [rates] * 3)
    covariance = (runs[:, 1] * runs[:, 2]) @ chances - rates**2
    assert_allclose(covariance / (rates * (1 - rates)), correlation, atol=1e-12)


def test_joint_table_by_hand():
    joint = joint_table([[0.4, 0.1, 0], [0.2, 0.3, 0]])
    assert_allclose(joint.p_x, [0.6, 0.4, 0])
    assert_allclose(joint.y_given_x, [[2 / 3, 0.25, np.nan], [1 / 3, 0.75, np.nan]])
    assert_allclose(joint.x_given_y, [[0.8, 0.2, 0], [0.4, 0.6, 0]])
    assert joint.distance == pytest.approx(0.2)


@pytest.mark.parametrize("seed", range(5))
def test_information_agrees_with_scipy_and_vanishes_at_independence(seed):
    joint = joint_table(np.random.default_rng(seed).dirichlet(np.ones(12)).reshape(3, 4))
    assert joint.information == pytest.approx(entropy(joint.table.ravel(), joint.product.ravel()))
    independent = joint_table(joint.product)
    assert_allclose([independent.information, independent.distance], 0, atol=1e-12)


@pytest.mark.parametrize(("alpha", "equal"), [(0.5, False), (1, False), (3, True)])
def test_naive_bayes_agrees_with_scikit_learn(alpha, equal):
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, [2, 3, 6], (40, 3)), rng.integers(0, 3, 40)
    model = fit_naive_bayes(X, y, alpha, equal)
    expected = CategoricalNB(alpha=alpha, fit_prior=not equal).fit(X, y).predict_proba(X)
    assert_allclose(model.posterior(X), expected)
    assert_allclose(beliefs(model.prior, model.factors(X[0]))[-1], expected[0])


def test_naive_bayes_refuses_an_empty_class():
    with pytest.raises(ValueError, match="Class 1 has no rows"):
        fit_naive_bayes(np.array([[0], [1]]), np.array([0, 2]))
