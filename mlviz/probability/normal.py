"""The Gaussian density in any dimension, and the rule that keeps its covariance invertible."""

import numpy as np

from mlviz.arrays import Bools, Floats

FLOOR = 1e-9  # the least variance in any direction, where each feature's own variance is 1


def spread(X: Floats) -> Floats:
    """A positive unit for each feature: its standard deviation or, if it is constant, its size or 1."""
    size, sd = np.abs(X).max(axis=-2), X.std(axis=-2)
    unit = np.where(sd > 1e-14 * size, sd, size)  # anything less is rounding
    return np.where(unit > 1e-140, unit, 1.0)


def floored(covariances: Floats, unit: Floats) -> tuple[Floats, Bools]:
    """(K, d, d) covariances with no eigenvalue under FLOOR in these units, and which ones had to change."""
    scale = np.outer(unit, unit)
    variances, axes = np.linalg.eigh(covariances / scale)
    lacking = np.maximum(FLOOR - variances, 0)
    return covariances + scale * ((axes * lacking[:, None, :]) @ axes.transpose(0, 2, 1)), lacking.any(axis=1)


def log_normal(X: Floats, mean: Floats, covariance: Floats) -> Floats:
    """log N(x; μ, Σ) for each row of X. With Σ = LLᵀ, z = L⁻¹(x − μ) is a standard normal."""
    L = np.linalg.cholesky(covariance)
    Z = (np.linalg.inv(L) @ (X - mean).T).clip(-1e150, 1e150)  # so that its square is finite
    return np.asarray(
        -(Z**2).sum(axis=0) / 2 - np.log(L.diagonal()).sum() - len(mean) * np.log(2 * np.pi) / 2
    )
