"""The settings of the k-means lesson."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Floats
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.points import PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, random_seed, whole
from mlviz.unsupervised.kmeans import Seeding, plus_plus_centers, random_centers

MAX_K = 10
GROUPS = {"blobs": 5, "moons": 2, "circles": 2, "xor": 2, "spirals": 2}  # of generated data; the rest have 3
INITS = {"random": "Random", "plus": "k-means++"}
SEEDINGS: dict[str, Seeding] = {"random": random_centers, "plus": plus_plus_centers}


def _known_groups(s: "Settings") -> int:
    """The k to begin with: one centre for each class, or 3 for a table without classes."""
    try:
        known = len(s.source([s.x, s.y]).classes)
    except BadInput:
        return 3
    return min(known, MAX_K) if known > 1 else 3


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    classes: int = whole(
        "Groups",
        5,
        2,
        6,
        pick=lambda s: GROUPS.get(s.data, 3),
        reset_by=("data",),
        when=lambda s: s.data == "blank" or (s.generated and s.data != "uniform"),
        help="How many groups the data is made with. k-means is not told.",
    )
    k: int = whole(
        "Clusters k",
        5,
        1,
        MAX_K,
        pick=_known_groups,
        reset_by=("data",),
        help="How many centres k-means places. New data starts with one for each of its classes.",
    )
    init: str = choice(
        "Starting centres", "random", INITS, help="Random rows, or rows that tend to lie far apart."
    )
    # The opening start crowds five centres into two blobs, and they have to work their way out.
    start: int = random_seed(78)
    centers: tuple[float, ...] = numbers(
        (), range(0, 2 * MAX_K + 1, 2), reset_by=(*PLANE, "k", "init", "start")
    )
    use: str = choice(
        "Cluster on",
        "all",
        {"two": "These two", "all": "All features"},
        when=lambda s: len(s.features()) > 2,
        help="Measure distances in the two features that are drawn, or in every numeric feature.",
    )

    def starting_centers(self, X: Floats) -> Floats:
        """Dragged ones if there are any."""
        if len(self.centers) == self.k * X.shape[1]:
            return np.reshape(self.centers, (self.k, -1))
        return SEEDINGS[self.init](X, self.k, np.random.default_rng(self.start))

    def spaces(self) -> tuple[Dataset, Dataset]:
        """The data to cluster, and the same rows in the two features that are drawn."""
        if self.use == "two" or len(self.features()) <= 2:
            data = self.dataset(equal=True)
            return data, data
        data = self.all_features()
        return data, data.columns(self.positions([self.x, self.y]))
