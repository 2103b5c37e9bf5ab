"""The histogram as a density: the share of points in a bin, divided by the bin's volume."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, Ints, as_floats, as_matrix

MAX_BINS = 2_000_000


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bin j along a feature is [origin + j width, origin + (j + 1) width)."""

    counts: Ints  # one axis per feature
    first: Floats  # (d,) the number j of the first bin that holds a point
    origin: Floats  # (d,)
    width: Floats  # (d,)

    @property
    def heights(self) -> Floats:
        return np.asarray(self.counts / (self.counts.sum() * self.width.prod()))

    def edges(self, feature: int = 0) -> Floats:
        j = self.first[feature] + np.arange(self.counts.shape[feature] + 1)
        return np.asarray(self.origin[feature] + j * self.width[feature])

    def density(self, X: ArrayLike) -> Floats:
        bins = np.floor((as_matrix(X, n_features=len(self.width)) - self.origin) / self.width) - self.first
        nearest = bins.clip(0, np.array(self.counts.shape) - 1)
        return np.where((bins == nearest).all(axis=1), self.heights[tuple(nearest.astype(int).T)], 0.0)

    def risk(self) -> float:
        """∫p̂² − (2/n) Σᵢ p̂₋ᵢ(xᵢ): the leave-one-out estimate of the squared error, less the constant ∫p²."""
        n = self.counts.sum()
        if n < 2:
            raise BadInput("Cross-validation needs at least two points.")
        return float((2 - (n + 1) * ((self.counts / n) ** 2).sum()) / ((n - 1) * self.width.prod()))


def fit_histogram(X: ArrayLike, width: ArrayLike, origin: ArrayLike = 0.0) -> Histogram:
    """From X (n, d). The width and the origin are one number, or one for each feature."""
    X, w, start = as_matrix(X), as_floats(width, "width"), as_floats(origin, "origin")
    if not {w.shape, start.shape} <= {(), (X.shape[1],)} or (w <= 0).any():
        raise BadInput("width must be positive; it and origin are one number, or one for each feature.")
    bins = np.floor((X - start) / w)
    first, shape = bins.min(axis=0), np.ptp(bins, axis=0) + 1
    if np.log(shape).sum() > np.log(MAX_BINS):
        raise BadInput(f"That makes more than {MAX_BINS:,} bins: widen them.")
    counts = np.zeros(shape.astype(int), dtype=np.intp)
    np.add.at(counts, tuple((bins - first).astype(int).T), 1)
    return Histogram(counts, first, start * np.ones(X.shape[1]), w * np.ones(X.shape[1]))


def scott_width(X: Floats) -> Floats:
    """Scott's rule for each feature, 3.5 s n^(−1/(d + 2)): the best width if the data is Gaussian."""
    n, d = X.shape
    return np.asarray(3.5 * X.std(axis=0, ddof=1) * n ** (-1 / (d + 2)))


def count_peaks(heights: Floats) -> int:
    """Local maxima of a density along a line. A plateau counts once."""
    steps = np.diff(np.r_[0, heights, 0])
    signs = np.sign(steps[np.abs(steps) > 1e-9 * heights.max()])
    return int((np.diff(signs) < 0).sum())
