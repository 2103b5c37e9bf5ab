"""Autoencoders on the digits, trained once for all visitors."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.bundled import digits
from mlviz.data.dataset import Bounds, Dataset
from mlviz.lessons.features.drawing import square_bounds
from mlviz.lessons.features.settings import TRAINING, Settings
from mlviz.unsupervised.autoencoder import Network, train_autoencoder
from mlviz.unsupervised.pca import Pca, pca
from mlviz.work import remember

HIDDEN_UNITS = 48
EPOCHS = (*range(12), *range(12, 61, 2))  # those that are kept to be played


@dataclass(frozen=True, eq=False)
class Run:
    networks: tuple[Network, ...]  # one for each of EPOCHS
    losses: Floats  # (epochs, 2) on clean digits: those it learned from, and unseen ones
    bounds: Bounds | None  # of a code of two numbers, at the end of training


@cache
def unseen() -> Dataset:
    data = digits()
    test = data.take(np.arange(TRAINING, len(data.y)))
    return test.noting(f"Trained on {TRAINING:,} digits, and tested on the other {len(test.y)}.")


@cache
def digit_components() -> Pca:
    return pca(digits().X[:TRAINING])


@cache
def static() -> Floats:
    """Standard normal noise for each unseen digit."""
    return np.random.default_rng(0).standard_normal(unseen().X.shape)


def recipe(s: Settings) -> tuple[int, int, float, int]:
    """The code's size, the hidden units, the noise and the seed."""
    hidden = 0 if s.network == "linear" else HIDDEN_UNITS
    return s.size, hidden, s.train_noise if s.network == "denoising" else 0.0, s.start


@remember(8)
def trained(size: int, hidden: int, noise: float, seed: int) -> Run:
    X, test = digits().X[:TRAINING], unseen().X
    history = train_autoencoder(X, size, hidden, noise, EPOCHS[-1], seed)
    networks = tuple(history[epoch] for epoch in EPOCHS)
    losses = np.array([(each.loss(X, X), each.loss(test, test)) for each in networks])
    codes = networks[-1].encode(test)
    return Run(networks, losses, square_bounds(codes, 1.35) if size == 2 else None)
