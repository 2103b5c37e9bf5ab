"""t-SNE against its definition and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import rel_entr
from scipy.stats import entropy
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE

from mlviz.unsupervised.tsne import (
    closeness,
    gradient,
    nearest,
    neighbour_probabilities,
    neighbours_kept,
    tsne_steps,
)

DIGITS = load_digits().data[:120]


def divergence(P, Z):
    W = closeness(Z)
    return rel_entr(P, W / W.sum()).sum()


def joint(X, perplexity):
    conditional = neighbour_probabilities(X, perplexity)
    return (conditional + conditional.T) / (2 * len(X))


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
@pytest.mark.parametrize("perplexity", [3, 30, 118])
def test_each_point_reaches_the_perplexity(scale, perplexity):
    P = neighbour_probabilities(scale * DIGITS, perplexity)
    np.testing.assert_allclose(P.sum(axis=1), 1)
    np.testing.assert_allclose(np.exp(entropy(P, axis=1)), perplexity, rtol=1e-5)


def test_the_gradient_is_that_of_the_divergence():
    P, Z = joint(DIGITS[:12], 4), np.random.default_rng(0).normal(size=(12, 2))
    numeric = approx_fprime(Z.ravel(), lambda z: divergence(P, z.reshape(12, 2)))
    np.testing.assert_allclose(gradient(P, Z).ravel(), numeric, atol=1e-6)


def test_it_ends_about_as_low_as_scikit_learn():
    oracle = TSNE(perplexity=20, method="exact", random_state=0).fit(DIGITS)
    P, last = joint(DIGITS, 20), tsne_steps(DIGITS, 20)[-1]
    assert divergence(P, oracle.embedding_.astype(float)) == pytest.approx(oracle.kl_divergence_, rel=0.01)
    assert last.kl == pytest.approx(divergence(P, last.Z))
    assert last.kl < 1.15 * oracle.kl_divergence_


def test_neighbours_kept_by_hand():
    neighbours = nearest(np.array([[0.0], [1], [3], [7]]), 1)
    assert neighbours.ravel().tolist() == [1, 0, 1, 2]
    assert neighbours_kept(neighbours, np.array([[0.0], [1], [6], [7]])) == 0.75


@pytest.mark.parametrize(("n", "cause"), [(3, "four points"), (20, "from 1 to 19")])
def test_too_few_points_name_the_cause(n, cause):
    with pytest.raises(ValueError, match=cause):
        tsne_steps(DIGITS[:n], 30)
