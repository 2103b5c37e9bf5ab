"""Kernel density estimation: put a small bump on every point, and average them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, as_floats, as_matrix, in_blocks
from mlviz.probability.normal import FLOOR, spread

# Each has area 1 and variance 1, so that one bandwidth smooths about equally with all of them.
KERNELS: dict[str, Callable[[Floats], Floats]] = {
    "gaussian": lambda u: np.exp(-np.minimum(u**2 / 2, 700)) / np.sqrt(2 * np.pi),
    "epanechnikov": lambda u: np.maximum(1 - u**2 / 5, 0) * 0.75 / np.sqrt(5),
    "triangle": lambda u: np.maximum(1 - np.abs(u) / np.sqrt(6), 0) / np.sqrt(6),
    "box": lambda u: (np.abs(u) < np.sqrt(3)) / (2 * np.sqrt(3)),
}


def scott_bandwidth(X: Floats, unit: Floats | None = None) -> Floats:
    """Scott's rule, h = s n^(−1/(d + 4)), for each feature of X (n, d).

    Where X does not vary, s is a tiny share of `unit`, which is by default the feature's own size.
    """
    n, d = X.shape
    least = np.sqrt(FLOOR) * (spread(X) if unit is None else unit)
    return np.asarray(np.maximum(X.std(axis=0, ddof=min(1, n - 1)), least) * n ** (-1 / (d + 4)))


def silverman_bandwidth(x: Floats) -> float:
    """Silverman's rule of thumb for one feature, h = 0.9 min(s, IQR/1.34) n^(−1/5), as R's bw.nrd0."""
    s, quartiles = x.std(ddof=1), np.percentile(x, [25, 75])
    return float(0.9 * (min(s, np.ptp(quartiles) / 1.34) or s) * len(x) ** -0.2)


def _log_sum_exp(exponents: Floats) -> Floats:
    """Along each row, in place. Terms under e⁻⁵⁰ of the largest add nothing, and exp is slow where it underflows."""
    largest = exponents.max(axis=1)
    exponents -= largest[:, None]
    np.exp(exponents.clip(-50, 0, out=exponents), out=exponents)
    return np.asarray(largest + np.log(exponents.sum(axis=1)))


@dataclass(frozen=True, eq=False)
class KernelDensity:
    """p(x) = (1/n) Σᵢ Πⱼ K((xⱼ − xᵢⱼ)/hⱼ)/hⱼ. With the Gaussian kernel, (1/n) Σᵢ N(x; xᵢ, diag(h²))."""

    points: Floats  # (n, d)
    bandwidth: Floats  # (d,) the kernel's standard deviation h along each feature
    kernel: str = "gaussian"

    def bumps(self, values: Floats, feature: int = 0) -> Floats:
        """Each point's kernel along one feature, at these values: (n, m)."""
        h = self.bandwidth[feature]
        u = ((values - self.points[:, feature, None]) / h).clip(-1e150, 1e150)
        return np.asarray(KERNELS[self.kernel](u) / h)

    def log_density(self, X: ArrayLike) -> Floats:
        """log p(x) for each row of X (m, d). A Gaussian's stays finite even where p(x) rounds to 0."""
        n, d = self.points.shape
        return in_blocks(self.log_mean_bump, as_matrix(X, n_features=d), n)

    def log_mean_bump(self, X: Floats, leave_out: bool = False) -> Floats:
        """At each row of X (m, d). With `leave_out`, points that equal the row do not count."""
        h = self.bandwidth
        centers, Z = ((each - self.points[0]) / h for each in (self.points, X))
        squares = cdist(Z.clip(-1e150, 1e150), centers, "sqeuclidean")
        counted = squares > 0 if leave_out else np.ones((1, len(centers)), dtype=bool)
        if not counted.any(axis=1).all():
            raise BadInput("Cross-validation needs at least two different points.")
        if self.kernel == "gaussian":
            squares *= -0.5
            if leave_out:
                squares[~counted] = -np.inf
            log_sums = _log_sum_exp(squares) - np.log(np.sqrt(2 * np.pi) * h).sum()
        else:
            bumps = np.prod([self.bumps(X[:, j], j) for j in range(len(h))], axis=0)
            with np.errstate(divide="ignore"):
                log_sums = np.log((bumps.T * counted).sum(axis=1))
        return np.asarray(log_sums - np.log(counted.sum(axis=1)))

    def density(self, X: ArrayLike) -> Floats:
        return np.exp(self.log_density(X))

    def sample(self, size: int, rng: np.random.Generator) -> Floats:
        """New points, (size, d): pick a point, then add the kernel's noise."""
        picked = self.points[rng.integers(len(self.points), size=size)]
        if self.kernel == "gaussian":
            return picked + self.bandwidth * rng.standard_normal(picked.shape)
        a, b, c = rng.uniform(-1, 1, (3, *picked.shape))
        noise = {
            "epanechnikov": np.sqrt(5) * np.median([a, b, c], axis=0),
            "triangle": np.sqrt(1.5) * (a + b),
            "box": np.sqrt(3) * a,
        }
        return np.asarray(picked + self.bandwidth * noise[self.kernel])


def fit_kde(X: ArrayLike, bandwidth: ArrayLike | None = None, kernel: str = "gaussian") -> KernelDensity:
    """From X (n, d). The bandwidth is one number, or one for each feature; by default Scott's rule."""
    X = as_matrix(X)
    h = scott_bandwidth(X) if bandwidth is None else as_floats(bandwidth, "bandwidth")
    if h.shape not in ((), (X.shape[1],)) or (h <= 0).any():
        raise BadInput("bandwidth must be a positive number, or one for each feature.")
    if kernel not in KERNELS:
        raise BadInput(f"kernel must be one of {', '.join(KERNELS)}.")
    return KernelDensity(X, h * np.ones(X.shape[1]), kernel)


def leave_one_out(kde: KernelDensity) -> float:
    """The mean of log p(xᵢ), each under the estimate from the other points; −∞ if one is out of reach.

    A point's exact copies leave with it. Otherwise rounded data would reward h → 0 without limit.
    """
    scores = in_blocks(lambda X: kde.log_mean_bump(X, leave_out=True), kde.points, len(kde.points))
    return float(scores.mean())
