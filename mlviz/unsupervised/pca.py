"""Principal components, and the singular value decomposition that finds them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, as_matrix


@dataclass(frozen=True, eq=False)
class Svd:
    """A = U diag(sigma) Vt: a sum of layers of rank one, the strongest first."""

    U: Floats  # (n, r), with r = min(n, d)
    sigma: Floats  # (r,)
    Vt: Floats  # (r, d)

    def layer(self, j: int) -> Floats:
        return np.asarray(self.sigma[j] * np.outer(self.U[:, j], self.Vt[j]))

    def rebuilt(self, rank: int) -> Floats:
        """The nearest matrix of this rank (Eckart and Young)."""
        return (self.U[:, :rank] * self.sigma[:rank]) @ self.Vt[:rank]

    @property
    def rank(self) -> int:
        """How many singular values are more than rounding error."""
        largest_side = max(len(self.U), self.Vt.shape[1])
        return int((self.sigma > self.sigma[0] * largest_side * np.finfo(float).eps).sum())


def svd(A: ArrayLike) -> Svd:
    """Signs are free, so the largest entry of each row of Vt is made positive."""
    U, sigma, Vt = np.linalg.svd(as_matrix(A, "A"), full_matrices=False)
    signs = np.sign(Vt[np.arange(len(Vt)), np.abs(Vt).argmax(axis=1)])
    return Svd(U * signs, sigma, Vt * signs[:, None])


@dataclass(frozen=True, eq=False)
class Pca:
    mean: Floats  # (d,)
    scale: Floats  # (d,) all 1 unless standardised
    components: Floats  # (min(n, d), d): one unit vector per row
    variance: Floats  # along each component, dividing by n − 1

    @property
    def share(self) -> Floats:
        """Each component's part of the total variance."""
        return self.variance / float(self.variance.sum())

    def needed(self, share: float) -> int:
        """The fewest components that keep this share of the variance."""
        return min(int(np.searchsorted(self.share.cumsum(), share - 1e-12)) + 1, len(self.variance))

    def project(self, X: ArrayLike, k: int | None = None) -> Floats:
        """Each row's scores on the first k components."""
        centered = as_matrix(X, n_features=len(self.mean)) - self.mean
        return centered / self.scale @ self.components[:k].T

    def rebuilt(self, X: ArrayLike, k: int) -> Floats:
        """Each row from its first k scores alone, in the units of X."""
        return self.project(X, k) @ self.components[:k] * self.scale + self.mean


def pca(X: ArrayLike, standardize: bool = False) -> Pca:
    """The orthogonal directions of greatest variance. Standardising divides by n, as `StandardScaler` does."""
    X = as_matrix(X)
    if len(X) < 2:
        raise BadInput("Variance needs at least two points.")
    varies = np.ptp(X, axis=0) > 0
    mean = np.where(varies, X.mean(axis=0), X[0])  # exact for a constant feature
    spread = np.sqrt(((X - mean) ** 2).mean(axis=0))
    if not spread.any():
        raise BadInput("All the points coincide, so no direction has any variance.")
    scale = np.where(standardize & (spread > 0), spread, 1.0)
    parts = svd((X - mean) / scale)
    return Pca(mean, scale, parts.Vt, parts.sigma**2 / (len(X) - 1))


@dataclass(frozen=True, eq=False)
class Shadow:
    """Points projected on a line through their mean."""

    scores: Floats  # (n,) the place of each along the line
    feet: Floats  # (n, d) the same places, among the points
    kept: float  # the variance of the scores
    lost: float  # the squared distances to the line, also over n − 1


def shadow(X: Floats, direction: Floats) -> Shadow:
    """By Pythagoras, kept + lost is the same for every unit vector `direction`."""
    mean = X.mean(axis=0)
    scores = (X - mean) @ direction
    feet = mean + np.outer(scores, direction)
    kept, lost = (scores**2).sum(), ((X - feet) ** 2).sum()
    return Shadow(scores, feet, float(kept) / (len(X) - 1), float(lost) / (len(X) - 1))
