"""Distributions on the line that are known exactly, so that an estimate's error can be measured."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from mlviz.arrays import Floats
from mlviz.probability.families import FAMILIES
from mlviz.probability.histogram import fit_histogram, scott_width
from mlviz.probability.kde import fit_kde, silverman_bandwidth

STEP = 0.025
MIDPOINTS = np.arange(-3, 15, STEP) + STEP / 2  # the jumps of the known densities fall between them


@dataclass(frozen=True)
class Known:
    """A mixture of shifted and stretched copies of one shape."""

    shape: str  # "gaussian", "exponential" or "uniform"
    weights: tuple[float, ...]
    shifts: tuple[float, ...]
    scales: tuple[float, ...]

    def density(self, x: Floats) -> Floats:
        z = (x[:, None] - np.array(self.shifts)) / np.array(self.scales)
        if self.shape == "gaussian":
            parts = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
        else:
            parts = (z >= 0) * (np.exp(-np.abs(z)) if self.shape == "exponential" else 1.0 * (z < 1))
        return np.asarray(parts @ np.divide(self.weights, self.scales))

    def sample(self, n: int, rng: np.random.Generator) -> Floats:
        """By inverting the distribution function. The first points stay the same when n grows."""
        pick, u = rng.random((n, 2)).T
        part = np.searchsorted(np.cumsum(self.weights)[:-1], pick)
        z = ndtri(u) if self.shape == "gaussian" else -np.log1p(-u) if self.shape == "exponential" else u
        return np.asarray(np.take(self.shifts, part) + np.take(self.scales, part) * z)


KNOWN = {
    "bell": Known("gaussian", (1,), (5,), (1.2,)),
    "humps": Known("gaussian", (0.6, 0.4), (3.4, 7), (0.8, 0.6)),
    "spike": Known("gaussian", (0.75, 0.25), (5, 6), (1.3, 0.15)),
    "waiting": Known("exponential", (1,), (0,), (1.5,)),
    "flat": Known("uniform", (1,), (2,), (6,)),
}


def estimates(x: Floats, family: str, at: Floats) -> Floats:
    """The family's best fit, a histogram and a kernel estimate, each by its usual rule: (3, len(at))."""
    X, form = x[:, None], FAMILIES[family]
    return np.array(
        [
            np.exp(form.log_density(at, form.mle(x))),
            fit_histogram(X, scott_width(X)).density(at[:, None]),
            fit_kde(X, silverman_bandwidth(x)).density(at[:, None]),
        ]
    )


def mean_errors(truth: Known, family: str, n: int, repeats: int, seed: int) -> Floats:
    """∫(p̂ − p)² of the three estimates, by the midpoint rule, averaged over fresh samples of size n."""
    samples = (truth.sample(n, np.random.default_rng([seed, r])) for r in range(repeats))
    misses = np.array([estimates(x, family, MIDPOINTS) for x in samples]) - truth.density(MIDPOINTS)
    return np.asarray((misses**2).sum(axis=2).mean(axis=0) * STEP)
