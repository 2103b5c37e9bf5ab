"""Numeric data for Choose k: k-means partitions, judged four ways."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints, as_matrix
from mlviz.data.dataset import Dataset
from mlviz.figures.chart import Chart, plane
from mlviz.figures.marks import points, segments
from mlviz.figures.palette import FAINT
from mlviz.lessons.utility.settings import MAX_K
from mlviz.unsupervised.kmeans import Step, kmeans_steps, plus_plus_centers
from mlviz.unsupervised.partitions import in_order
from mlviz.unsupervised.scores import silhouette
from mlviz.unsupervised.utility import binned, coded, utility_terms
from mlviz.work import remember

MAX_POINTS = 400


def kmeans_for_each_k(X: Floats, most: int) -> list[Step]:
    """For each k, the better of a k-means++ start and the last answer with its worst-placed point as a centre."""
    X, rng = as_matrix(X), np.random.default_rng(0)
    fits = [kmeans_steps(X, X[:1])[-1]]
    for k in range(2, min(most, len(np.unique(X, axis=0))) + 1):
        last = fits[-1]
        worst = ((X - last.centers[last.labels]) ** 2).sum(axis=1).argmax()
        starts = np.vstack([last.centers, X[worst]]), plus_plus_centers(X, k, rng)
        ends = [kmeans_steps(X, centers)[-1] for centers in starts]
        whole = [end for end in ends if len(np.unique(end.labels)) == k]
        if not whole:
            break
        fits.append(min(whole, key=lambda end: end.inertia))
    return fits


@dataclass(frozen=True, eq=False)
class Fits:
    partitions: Ints  # row k − 1 has k clusters
    inertias: Floats
    silhouettes: Floats  # from k = 2


@remember(8)
def fits_of(X: Floats) -> Fits:
    fits = kmeans_for_each_k(X, MAX_K)
    partitions = np.array([in_order(fit.labels) for fit in fits])
    silhouettes = np.array([silhouette(X, labels) for labels in partitions[1:]])
    return Fits(partitions, np.array([fit.inertia for fit in fits]), silhouettes)


@remember(32)
def gains_of(X: Floats, bins: int) -> Floats:
    items = coded(binned(X, bins))
    return np.array([utility_terms(items, labels).gain for labels in fits_of(X).partitions]).round(12)


def binned_plane(data: Dataset, labels: Ints, bins: int) -> Chart:
    """The points in their clusters, over the edges of the bins."""
    across, up = np.linspace(data.X.min(axis=0), data.X.max(axis=0), bins + 1).T
    starts = np.array([(x, up[0]) for x in across] + [(across[0], y) for y in up])
    ends = np.array([(x, up[-1]) for x in across] + [(across[-1], y) for y in up])
    marks = [segments(starts, ends, FAINT), *points(data, labels, size=7)]
    about = f"{len(labels)} points in {labels.max() + 1} clusters, over {bins} bins per feature."
    return plane(data, marks, about, equal=True, brushes=())
