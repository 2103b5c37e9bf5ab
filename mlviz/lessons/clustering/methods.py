"""Finished fits. A method that depends on its start gets several."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.unsupervised.fuzzy import FuzzyStep, fuzzy_steps
from mlviz.unsupervised.hierarchy import build_tree
from mlviz.unsupervised.kmeans import Step, kmeans_steps, plus_plus_centers
from mlviz.unsupervised.mixture import EMStep, em_steps
from mlviz.unsupervised.peaks import Peaks, density_peaks
from mlviz.work import remember


@remember(32)
def best_kmeans(X: Floats, k: int) -> Step:
    """The lowest inertia of five k-means++ starts."""
    rng = np.random.default_rng(0)
    ends = [kmeans_steps(X, plus_plus_centers(X, k, rng))[-1] for _ in range(5)]
    return min(ends, key=lambda end: end.inertia)


@remember(8)
def best_fuzzy(X: Floats, k: int, m: float) -> FuzzyStep:
    return fuzzy_steps(X, best_kmeans(X, k).centers, m)[-1]


@remember(32)
def best_mixture(X: Floats, k: int, covariance: str) -> EMStep:
    """The likeliest sound fit, from the centres of k-means and from two k-means++ starts."""
    rng = np.random.default_rng(0)
    starts = [best_kmeans(X, k).centers, plus_plus_centers(X, k, rng), plus_plus_centers(X, k, rng)]
    ends = [em_steps(X, centers, covariance, tolerance=1e-6, max_rounds=500)[-1] for centers in starts]
    return max(ends, key=lambda end: (end.converged and not end.collapsed.any(), end.log_likelihood))


@remember(8)
def tree_of(X: Floats, method: str) -> Floats:
    return build_tree(X, method)


@remember(8)
def peaks_of(X: Floats, k: int, cutoff: float, kernel: str) -> Peaks:
    return density_peaks(X, k, cutoff, kernel)
