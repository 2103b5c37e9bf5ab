"""k nearest neighbours: keep the training rows, and let those nearest to a point vote."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from mlviz.arrays import BadInput, Floats, Ints, as_classes, as_matrix


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: KDTree
    index: Ints  # (n,) each row's class, from 0
    k: int

    def nearest(self, X: ArrayLike) -> tuple[Floats, Ints]:
        """The Euclidean distances to each point's k nearest rows, and those rows: both (n, k)."""
        distances, rows = self.rows.query(as_matrix(X, n_features=self.rows.m), self.k)
        return distances.reshape(-1, self.k), rows.reshape(-1, self.k)

    def shares(self, X: ArrayLike) -> Floats:
        """Each class's share of the k votes, (n, K)."""
        votes = self.index[self.nearest(X)[1]]
        return np.array([(votes == c).sum(axis=1) / self.k for c in range(self.index.max() + 1)]).T


def fit_neighbours(X: ArrayLike, y: ArrayLike, k: int) -> Neighbours:
    X = as_matrix(X)
    if not 1 <= k <= len(X):
        raise BadInput(f"k must be from 1 to the number of training points, {len(X)}, and it is {k}.")
    return Neighbours(KDTree(X), as_classes(y, len(X))[1], k)
