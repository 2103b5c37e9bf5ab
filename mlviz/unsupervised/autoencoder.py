"""A small autoencoder, trained by backpropagation and Adam."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, as_matrix
from mlviz.work import progress

BATCH = 64


@dataclass(frozen=True, eq=False)
class Network:
    """Input → hidden → code → hidden → output, with tanh in the hidden layers. A linear one has none."""

    mean: Floats  # taken from the input and added to the output
    weights: tuple[Floats, ...]  # one matrix per layer, whose last row is the bias

    def through(self, A: Floats, layers: range) -> list[Floats]:
        """A, and the output of each of these layers in turn."""
        outputs = [A]
        for layer in layers:
            W = self.weights[layer]
            total = outputs[-1] @ W[:-1] + W[-1]
            outputs.append(np.tanh(total) if self.bends(layer) else total)
        return outputs

    def bends(self, layer: int) -> bool:
        return len(self.weights) == 4 and layer % 2 == 0

    def encode(self, X: Floats) -> Floats:
        return self.through(X - self.mean, range(len(self.weights) // 2))[-1]

    def decode(self, Z: Floats) -> Floats:
        return self.through(Z, range(len(self.weights) // 2, len(self.weights)))[-1] + self.mean

    def loss(self, inputs: Floats, targets: Floats) -> float:
        """The mean squared error of one feature."""
        return float(((self.decode(self.encode(inputs)) - targets) ** 2).mean())

    def gradients(self, inputs: Floats, targets: Floats) -> list[Floats]:
        """Of the loss, by each matrix of weights: the chain rule, from the output backwards."""
        outputs = self.through(inputs - self.mean, range(len(self.weights)))
        blame = 2 * (outputs[-1] + self.mean - targets) / targets.size
        slopes = []
        for layer in reversed(range(len(self.weights))):
            if self.bends(layer):
                blame = blame * (1 - outputs[layer + 1] ** 2)
            slopes.append(np.vstack([outputs[layer].T @ blame, blame.sum(axis=0)]))
            blame = blame @ self.weights[layer][:-1].T
        return slopes[::-1]


def train_autoencoder(
    X: ArrayLike, size: int, hidden: int = 0, noise: float = 0, epochs: int = 60, seed: int = 0
) -> tuple[Network, ...]:
    """The network at the start and after each epoch, for features of about unit scale.

    `size` is that of the code. With `noise`, it learns to restore X from X plus Gaussian noise.
    """
    X = as_matrix(X)
    if size < 1 or min(hidden, noise, epochs) < 0:
        raise BadInput("The code needs at least one number, and hidden, noise and epochs cannot be negative.")
    rng, (n, d) = np.random.default_rng(seed), X.shape
    widths = [d, hidden, size, hidden, d] if hidden else [d, size, d]
    # Near 0 tanh is straight, and training would stall on PCA's answer: start those layers wide, with biases.
    spreads = [(2, 1), (0.5, 0), (2, 1), (0.1, 0)] if hidden else [(0.5, 0), (0.1, 0)]
    weights = [
        np.vstack([rng.normal(0, spread / np.sqrt(a), (a, b)), rng.normal(0, bias, b)])
        for (a, b), (spread, bias) in zip(pairwise(widths), spreads, strict=True)
    ]
    mean = X.mean(axis=0)
    history = [Network(mean, tuple(weights))]
    # Adam's running means of each gradient and of its square.
    first, second, t = [0 * W for W in weights], [0 * W for W in weights], 0
    for epoch in range(epochs):
        progress(epoch / epochs, "Training the autoencoder")
        rate = 0.01 * (1 + np.cos(np.pi * epoch / epochs))  # from 0.02 towards 0
        clean = X[rng.permutation(n)]
        noisy = clean + rng.normal(0, noise, X.shape) if noise else clean
        for start in range(0, n, BATCH):
            batch, t = slice(start, start + BATCH), t + 1
            stride = rate * np.sqrt(1 - 0.99**t) / (1 - 0.9**t)  # the means start at 0: correct for it
            for j, slope in enumerate(Network(mean, tuple(weights)).gradients(noisy[batch], clean[batch])):
                first[j] = 0.9 * first[j] + 0.1 * slope
                second[j] = 0.99 * second[j] + 0.01 * slope**2
                weights[j] = weights[j] - stride * first[j] / (np.sqrt(second[j]) + 1e-5)
        history.append(Network(mean, tuple(weights)))
    return tuple(history)
