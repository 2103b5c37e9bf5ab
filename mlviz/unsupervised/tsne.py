"""Exact t-SNE (van der Maaten and Hinton, 2008), with the map kept as it forms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import entr

from mlviz.arrays import BadInput, Floats, Ints, as_matrix
from mlviz.work import progress

EXAGGERATED = 100  # iterations for which attraction is multiplied, so that clusters gather


@dataclass(frozen=True, eq=False)
class Step:
    iteration: int
    Z: Floats  # (n, 2) the map
    kl: float  # KL(P ‖ Q), always without exaggeration


def neighbour_probabilities(X: Floats, perplexity: float) -> Floats:
    """Row i is P(j | i): a Gaussian around point i, as wide as makes exp(entropy) = perplexity."""
    n = len(X)
    others = ~np.eye(n, dtype=bool)
    D = cdist(X, X, "sqeuclidean")[others].reshape(n, n - 1)
    D -= D.min(axis=1, keepdims=True)  # neither this shift nor this scale changes the answer
    D /= D.max() or 1.0
    low, high = np.full(n, -20.0), np.full(n, 60.0)
    for _ in range(32):  # bisection on log β, where β = 1 / 2σ²
        middle = (low + high) / 2
        energy = np.minimum(np.exp(middle)[:, None] * D, 100)  # larger ones only underflow, slowly
        weights = np.exp(-energy)
        total = weights.sum(axis=1)
        entropy = np.log(total) + (weights * energy).sum(axis=1) / total
        too_wide = entropy > np.log(perplexity)
        low, high = np.where(too_wide, middle, low), np.where(too_wide, high, middle)
    P = np.zeros((n, n))
    P[others] = (weights / total[:, None]).ravel()
    return P


def closeness(Z: Floats) -> Floats:
    """Student's kernel, 1 / (1 + distance²). Scaled to sum to 1, it is Q."""
    W: Floats = cdist(Z, Z, "sqeuclidean")
    W += 1
    np.reciprocal(W, out=W)
    np.fill_diagonal(W, 0)
    return W


def gradient(P: Floats, Z: Floats) -> Floats:
    """∂KL/∂zᵢ = 4 Σⱼ (Pᵢⱼ − Qᵢⱼ) Wᵢⱼ (zᵢ − zⱼ): a spring between each pair."""
    W = closeness(Z)
    springs = W * (-1 / W.sum())
    springs += P
    springs *= W
    return np.asarray(4 * (springs.sum(axis=1)[:, None] * Z - springs @ Z))


def tsne_steps(
    X: ArrayLike, perplexity: float = 30, seed: int = 0, iterations: int = 500
) -> tuple[Step, ...]:
    """Gradient descent from a random map. Every tenth iteration is kept, and more at first."""
    X = as_matrix(X)
    n = len(X)
    if n < 4:
        raise BadInput("t-SNE needs at least four points.")
    if not 1 <= perplexity <= n - 1:
        raise BadInput(f"Perplexity counts neighbours, so with {n} points it must be from 1 to {n - 1}.")
    conditional = neighbour_probabilities(X, perplexity)
    P = (conditional + conditional.T) / (2 * n)
    exaggerated, entropy, diagonal = 4 * P, entr(P).sum(), np.eye(n)

    Z = 1e-2 * np.random.default_rng(seed).standard_normal((n, 2))
    velocity, gains, steps = np.zeros((n, 2)), np.ones((n, 2)), []
    for iteration in range(iterations + 1):
        early = iteration < EXAGGERATED
        if iteration % (4 if early else 10) == 0 or iteration == iterations:
            W = closeness(Z)
            kl = np.log(W.sum()) - np.vdot(P, np.log(W + diagonal)) - entropy  # Σ P log P/Q, with Q = W / ΣW
            steps.append(Step(iteration, Z, max(float(kl), 0.0)))
            progress(iteration / max(iterations, 1), "Running t-SNE")
        slope = gradient(exaggerated if early else P, Z)
        # A coordinate that keeps going the same way speeds up.
        gains = np.where(slope * velocity < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = (0.5 if early else 0.8) * velocity - n / 16 * gains * slope
        Z = Z + velocity
    return tuple(steps)


def nearest(X: Floats, k: int) -> Ints:
    """Each row's k nearest other rows."""
    D = cdist(X, X, "sqeuclidean")
    np.fill_diagonal(D, np.inf)
    return np.argpartition(D, k - 1, axis=1)[:, :k].copy()


def neighbours_kept(neighbours: Ints, Z: Floats) -> float:
    """The share of the `nearest` rows in the data that are also nearest on the map."""
    on_map = nearest(Z, neighbours.shape[1])
    return float((neighbours[:, :, None] == on_map[:, None, :]).any(axis=2).mean())
