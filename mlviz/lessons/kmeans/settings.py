"""The settings of the k-means lesson."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.lessons.core.points import PointSettings
from mlviz.lessons.core.settings import choice, numbers, whole
from mlviz.unsupervised.kmeans import plus_plus_centers, random_centers

MAX_K = 10


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    k: int = whole("Clusters k", 3, 1, MAX_K)
    init: str = choice(
        "Starting centres",
        "random",
        {"random": "Random", "plus": "k-means++"},
        help="Random rows, or rows that tend to lie far apart. You can also drag them.",
    )
    start: int = whole("Start", 0, 0, 999_999)
    centers: tuple[float, ...] = numbers(
        (), range(0, 2 * MAX_K + 1, 2), reset_by=("data", "x", "y", "standardize", "k", "init", "start")
    )

    def starting_centers(self, X: Floats) -> Floats:
        """Dragged ones if there are any."""
        if len(self.centers) == self.k * X.shape[1]:
            return np.reshape(self.centers, (self.k, -1))
        choose = random_centers if self.init == "random" else plus_plus_centers
        return choose(X, self.k, np.random.default_rng(self.start))
