"""Backpropagation is right, and training ends where theory says."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from scipy.optimize import approx_fprime
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from mlviz.unsupervised.autoencoder import Network, train_autoencoder

X, TEST = np.split(load_digits().data / 16, [1500])
FLAT = PCA(2, svd_solver="full").fit(X)


@pytest.mark.parametrize("hidden", [0, 3])
def test_gradients_match_finite_differences(hidden):
    inputs, targets = np.random.default_rng(0).normal(size=(2, 6, 4))
    network = train_autoencoder(targets, 2, hidden, epochs=1)[-1]
    for j, slope in enumerate(network.gradients(inputs, targets)):

        def loss(flat, j=j):
            weights = list(network.weights)
            weights[j] = flat.reshape(weights[j].shape)
            return Network(network.mean, tuple(weights)).loss(inputs, targets)

        np.testing.assert_allclose(slope.ravel(), approx_fprime(network.weights[j].ravel(), loss), atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_a_linear_network_finds_the_plane_of_pca(seed):
    decoder = train_autoencoder(X, 2, seed=seed)[-1].weights[-1][:-1]
    assert np.degrees(subspace_angles(decoder.T, FLAT.components_.T).max()) < 3


@pytest.mark.parametrize("seed", range(3))
def test_hidden_layers_do_not_stall_on_the_answer_of_pca(seed):
    flat_loss = ((FLAT.inverse_transform(FLAT.transform(TEST)) - TEST) ** 2).mean()
    assert train_autoencoder(X, 2, 48, seed=seed)[-1].loss(TEST, TEST) < 0.8 * flat_loss


def test_training_with_noise_helps_on_noisy_digits():
    noisy = TEST + np.random.default_rng(1).normal(0, 0.4, TEST.shape)
    plain, denoising = (train_autoencoder(X, 16, 48, noise)[-1].loss(noisy, TEST) for noise in (0, 0.4))
    assert denoising < 0.8 * plain


def test_an_empty_code_is_refused():
    with pytest.raises(ValueError, match="at least one number"):
        train_autoencoder(X, 0)
