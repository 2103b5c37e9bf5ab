"""The settings of the lesson on clustering families."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import BadInput, Floats, significant
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Changes
from mlviz.lessons.clustering.radii import LEAST, cutoff_for, eps_for, radius_slider
from mlviz.lessons.core.points import PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, random_seed, slider, whole
from mlviz.unsupervised.kmeans import plus_plus_centers

MAX_K = 10
MAX_POINTS = 600  # several methods compare every pair of points
MAX_LEAVES = 300
SAMPLE = ("n", "noise", "classes", "seed", "edits")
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
        pick=lambda s: s.known_k(),
        reset_by=("data",),
        help="How many clusters to look for.",
    )
    start: int = random_seed(0)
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
    eps: float = radius_slider(
        "Radius ε",
        lambda s: s.dbscan_radius(),
        "How far a DBSCAN neighbourhood reaches, in the data's units.",
    )
    minpts: int = whole(
        "Points for a core",
        5,
        1,
        30,
        help="A point is core if this many lie within ε, itself included.",
    )
    cutoff: float = radius_slider(
        "Density cutoff",
        lambda s: s.peak_radius(),
        "How far density peaks looks when it measures density, in the data's units.",
    )
    kernel: str = choice(
        "Density",
        "gaussian",
        {"count": "Count", "gaussian": "Gaussian"},
        help="Count the points within the cutoff, or weigh them smoothly, which avoids ties.",
    )
    pick: tuple[float, ...] = numbers((), (0, 2), reset_by=(*PLANE, *SAMPLE, "k", "cutoff", "kernel"))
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

    def known_k(self) -> int:
        """The number of classes, for real data that has some. Other data keeps the current k."""
        with suppress(BadInput):
            if self.features() and 1 < (classes := len(self.cloud().classes)) <= MAX_K:
                return classes
        return self.k

    def dbscan_radius(self) -> float:
        """The chosen ε, or one that suits the data. That ignores edits, to hold still during a drag."""
        if self.eps or not self.features():
            return max(self.eps or 0.35, LEAST)
        X = replace(self, edits=()).cloud().X
        return eps_for(X, min(5, len(X))) if len(X) else 1.0

    def peak_radius(self) -> float:
        """The same for the cutoff."""
        if self.cutoff or not self.features():
            return max(self.cutoff or 0.6, LEAST)
        return cutoff_for(replace(self, edits=()).cloud().X)

    def starting_centers(self, X: Floats) -> Floats:
        """Dragged ones if there are any, or else k-means++."""
        if len(self.centers) == 2 * self.k:
            return np.reshape(self.centers, (self.k, 2))
        return plus_plus_centers(X, self.k, np.random.default_rng(self.start))

    def probe_in(self, data: Dataset) -> Floats:
        """Where it was put, or else a little off the middle of the picture."""
        return data.bounds.nearest(self.probe or data.bounds.at(0.42, 0.47))


def short(*values: float) -> tuple[float, ...]:
    """Enough digits for a place on the stage, and few enough for a link."""
    return tuple(significant(value, 12) for value in values)


def probe_after(name: str, x: float, y: float) -> Changes:
    """What a drag changes if the handle is none of the view's own."""
    return {"probe": short(x, y)} if name == "probe" else {}
