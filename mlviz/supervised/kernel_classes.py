"""The same recipe as Gaussian classes, with a kernel density for each p(x | y)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlviz.arrays import Bools, Floats, as_matrix
from mlviz.probability.kde import KernelDensity, fit_kde, scott_bandwidth
from mlviz.probability.normal import FLOOR, spread
from mlviz.supervised.gaussian import class_members, class_priors, log_normalized


@dataclass(frozen=True, eq=False)
class KernelClasses:
    """Methods take (n, d) points. Columns of their results follow `classes`."""

    classes: NDArray[Any]  # (K,)
    priors: Floats  # (K,)
    kernels: tuple[KernelDensity, ...]
    singular: Bools  # (K,) the class has no spread along some feature, so its bandwidth was floored

    def log_density(self, X: ArrayLike) -> Floats:
        """log p(x | y = k), (n, K)."""
        return np.array([each.log_density(X) for each in self.kernels]).T

    def log_posterior(self, X: ArrayLike) -> Floats:
        with np.errstate(divide="ignore"):  # a prior may be 0
            return log_normalized(self.log_density(X) + np.log(self.priors))

    def posterior(self, X: ArrayLike) -> Floats:
        return np.exp(self.log_posterior(X))

    def sample(self, k: int, size: int, rng: np.random.Generator) -> Floats:
        """New points from p(x | y = k), (size, d)."""
        return self.kernels[k].sample(size, rng)


def fit_kernel_classes(
    X: ArrayLike, y: ArrayLike, smoothing: float = 1.0, priors: ArrayLike | None = None
) -> KernelClasses:
    """Each class's bandwidths are `smoothing` times Scott's rule for that class."""
    X = as_matrix(X)
    classes, members = class_members(X, y)
    counts, unit = np.array([len(rows) for rows in members]), spread(X)
    kernels = tuple(fit_kde(rows, smoothing * scott_bandwidth(rows, unit)) for rows in members)
    singular = np.array([(rows.var(axis=0) < FLOOR * unit**2).any() for rows in members])
    return KernelClasses(classes, class_priors(counts, priors), kernels, singular)
