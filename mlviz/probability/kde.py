"""Kernel density estimation: put a small Gaussian on every point, and average them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, as_floats, as_matrix
from mlviz.probability.normal import FLOOR, spread


def scott_bandwidth(X: Floats, unit: Floats | None = None) -> Floats:
    """Scott's rule, h = s n^(−1/(d + 4)), for each feature of X (n, d).

    Where X does not vary, s is a tiny share of `unit`, which is by default the feature's own size.
    """
    n, d = X.shape
    least = np.sqrt(FLOOR) * (spread(X) if unit is None else unit)
    return np.asarray(np.maximum(X.std(axis=0, ddof=min(1, n - 1)), least) * n ** (-1 / (d + 4)))


@dataclass(frozen=True, eq=False)
class KernelDensity:
    """p(x) = (1/n) Σᵢ N(x; xᵢ, diag(h²))."""

    points: Floats  # (n, d)
    bandwidth: Floats  # (d,) the kernel's standard deviation h along each feature

    def log_density(self, X: ArrayLike) -> Floats:
        """log p(x) for each row of X (m, d). It stays finite far from the data, where p(x) rounds to 0."""
        n, d = self.points.shape
        Z = ((as_matrix(X, n_features=d) - self.points[0]) / self.bandwidth).clip(-1e150, 1e150)
        centers = (self.points - self.points[0]) / self.bandwidth
        log_sums = []
        for block in np.array_split(Z, min(len(Z), 1 + len(Z) * n // 100_000)):  # to bound the memory
            exponents = -cdist(centers, block, "sqeuclidean") / 2
            nearest = exponents.max(axis=0)
            # Terms under e⁻⁵⁰ of the largest add nothing, and exp is slow where it underflows.
            log_sums.append(nearest + np.log(np.exp(np.maximum(exponents - nearest, -50)).sum(axis=0)))
        log_volume = np.log(np.sqrt(2 * np.pi) * self.bandwidth).sum()
        return np.asarray(np.concatenate(log_sums) - np.log(n) - log_volume)

    def density(self, X: ArrayLike) -> Floats:
        return np.exp(self.log_density(X))

    def sample(self, size: int, rng: np.random.Generator) -> Floats:
        """New points, (size, d): pick a point, then add the kernel's noise."""
        picked = self.points[rng.integers(len(self.points), size=size)]
        return picked + self.bandwidth * rng.standard_normal(picked.shape)


def fit_kde(X: ArrayLike, bandwidth: ArrayLike | None = None) -> KernelDensity:
    """From X (n, d). The bandwidth is one number, or one for each feature; by default Scott's rule."""
    X = as_matrix(X)
    h = scott_bandwidth(X) if bandwidth is None else as_floats(bandwidth, "bandwidth")
    if h.shape not in ((), (X.shape[1],)) or (h <= 0).any():
        raise BadInput("bandwidth must be a positive number, or one for each feature.")
    return KernelDensity(X, h * np.ones(X.shape[1]))
