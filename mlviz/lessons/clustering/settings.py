"""The settings of the lesson on clustering families."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.points import PointSettings
from mlviz.lessons.core.settings import choice, numbers, slider, whole
from mlviz.unsupervised.kmeans import plus_plus_centers

MAX_K = 10
MAX_POINTS = 600  # several methods compare every pair of points
MAX_LEAVES = 300
RADII = (0.01, 100.0)
PLANE = ("data", "x", "y", "standardize")  # a place in data units means nothing once these change
METHODS = {
    "kmeans": "k-means",
    "fuzzy": "Fuzzy",
    "tree": "Hierarchy",
    "dbscan": "DBSCAN",
    "peaks": "Peaks",
    "mixture": "Mixture",
}
LINKAGES = {
    "single": "Single linkage",
    "complete": "Complete linkage",
    "average": "Average linkage",
    "ward": "Ward's linkage",
    "divisive": "Divisive (top down)",
}


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    k: int = whole(
        "Clusters k",
        3,
        1,
        MAX_K,
        help="How many clusters to look for.",
    )
    start: int = whole("Start", 0, 0, 999_999)
    centers: tuple[float, ...] = numbers(
        (), range(0, 2 * MAX_K + 1, 2), reset_by=(*PLANE, "view", "k", "start")
    )
    probe: tuple[float, ...] = numbers((), (0, 2), reset_by=(*PLANE, "view"))
    m: float = slider(
        "Fuzzifier m",
        2,
        1.05,
        8,
        log=True,
        help="Near 1 this is k-means. A larger m shares points more evenly.",
    )
    linkage: str = choice(
        "Tree", "average", LINKAGES, help="How the distance between two clusters is measured, or top down."
    )
    groups: int = whole(
        "Clusters at the cut", 3, 1, MAX_LEAVES, log=True, help="You can also drag the cut on the tree."
    )
    cut: tuple[float, ...] = numbers((), (0, 1), reset_by=(*PLANE, "linkage", "groups"))
    eps: float = slider(
        "Radius ε",
        0.45,
        *RADII,
        log=True,
        help="How far a DBSCAN neighbourhood reaches, in the data's units.",
    )
    minpts: int = whole(
        "Points for a core",
        5,
        1,
        30,
        help="A point is core if this many lie within ε, itself included.",
    )
    cutoff: float = slider(
        "Density cutoff",
        0.6,
        *RADII,
        log=True,
        help="How far density peaks looks when it measures density, in the data's units.",
    )
    kernel: str = choice(
        "Density",
        "gaussian",
        {"count": "Count", "gaussian": "Gaussian"},
        help="Count the points within the cutoff, or weigh them smoothly, which avoids ties.",
    )
    pick: tuple[float, ...] = numbers((), (0, 2), reset_by=(*PLANE, "k", "cutoff", "kernel"))
    covariance: str = choice(
        "Covariance",
        "full",
        {"full": "Full", "diagonal": "Diagonal", "spherical": "Spherical"},
        help="Any ellipse, ellipses along the axes, or circles.",
    )
    chart: str = choice(
        "Small chart",
        "likelihood",
        {"likelihood": "Likelihood", "bic": "BIC by k"},
        help="The climb of this run, or the best BIC found for each number of components.",
    )

    def cloud(self, limit: int = MAX_POINTS) -> Dataset:
        return self.dataset(limit, equal=True)

    def starting_centers(self, X: Floats) -> Floats:
        """Dragged ones if there are any, or else k-means++."""
        if len(self.centers) == 2 * self.k:
            return np.reshape(self.centers, (self.k, 2))
        return plus_plus_centers(X, self.k, np.random.default_rng(self.start))

    def probe_in(self, data: Dataset) -> Floats:
        """Where it was put, or else a little off the middle of the picture."""
        (x0, x1), (y0, y1) = data.bounds
        place = self.probe or (x0 + 0.42 * (x1 - x0), y0 + 0.47 * (y1 - y0))
        return np.asarray(np.clip(place, (x0, y0), (x1, y1)))
