"""Beliefs about a parameter that keep their form as data arrives."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, betaln, ndtri, xlog1py, xlogy

from mlviz.arrays import Floats


@dataclass(frozen=True)
class CoinBelief:
    """Beta(a, b) over a coin's chance of heads, with a, b ≥ 1."""

    a: float
    b: float

    def after(self, x: Floats) -> "CoinBelief":
        """Heads (1) add to a, and tails (0) to b."""
        return CoinBelief(self.a + x.sum(), self.b + (1 - x).sum())

    @property
    def mode(self) -> float:
        return (self.a - 1) / (self.a + self.b - 2) if self.a + self.b > 2 else 0.5

    def density(self, theta: Floats) -> Floats:
        log_kernel = xlogy(self.a - 1, theta) + xlog1py(self.b - 1, -theta)
        return np.asarray(np.exp(log_kernel - betaln(self.a, self.b)))

    def quantiles(self, shares: Floats) -> Floats:
        return np.asarray(betaincinv(self.a, self.b, shares))


@dataclass(frozen=True)
class MeanBelief:
    """N(mode, σ²/weight) over the mean of a Gaussian whose σ is known."""

    mode: float
    weight: float  # how many observations the belief is worth
    sigma: float

    def after(self, x: Floats) -> "MeanBelief":
        """Precisions add, and the means are averaged by precision."""
        weight = self.weight + len(x)
        return MeanBelief(self.mode + (x - self.mode).sum() / weight, weight, self.sigma)

    def density(self, theta: Floats) -> Floats:
        sd = self.sigma / np.sqrt(self.weight)
        return np.asarray(np.exp(-(((theta - self.mode) / sd) ** 2) / 2) / (np.sqrt(2 * np.pi) * sd))

    def quantiles(self, shares: Floats) -> Floats:
        return np.asarray(self.mode + self.sigma / np.sqrt(self.weight) * ndtri(shares))
