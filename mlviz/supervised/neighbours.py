"""k nearest neighbours: keep the training rows, and let those nearest to a point vote."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from mlviz.arrays import BadInput, Floats, Ints, as_classes, as_matrix, in_blocks


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: KDTree
    index: Ints  # (n,) each row's class, from 0
    k: int

    def nearest(self, X: ArrayLike) -> Ints:
        """Each point's k nearest rows by Euclidean distance, in no order: (n, k)."""
        X = as_matrix(X, n_features=self.rows.m)
        if self.k * self.rows.m <= 40:
            return np.reshape(self.rows.query(X, self.k)[1], (-1, self.k))
        # With more neighbours or features the tree rules out few rows, and measuring them all is faster.
        return in_blocks(self._by_every_distance, X, self.rows.n)

    def _by_every_distance(self, X: Floats) -> Ints:
        return np.argpartition(cdist(X, self.rows.data, "sqeuclidean"), self.k - 1)[:, : self.k].copy()

    def shares(self, X: ArrayLike) -> Floats:
        """Each class's share of the k votes, (n, K)."""
        votes = self.index[self.nearest(X)]
        return np.array([(votes == c).sum(axis=1) / self.k for c in range(self.index.max() + 1)]).T


def fit_neighbours(X: ArrayLike, y: ArrayLike, k: int) -> Neighbours:
    X = as_matrix(X)
    if not 1 <= k <= len(X):
        raise BadInput(f"k must be from 1 to the number of training points, {len(X)}, and it is {k}.")
    return Neighbours(KDTree(X), as_classes(y, len(X))[1], k)
