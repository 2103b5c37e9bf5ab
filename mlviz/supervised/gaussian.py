"""Gaussian classes: fit p(x | y) and P(y), then let Bayes' theorem give P(y | x).

A full covariance per class is QDA, a shared one is LDA, and a diagonal one is Gaussian naive Bayes.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlviz.arrays import BadInput, Bools, Floats, Ints, as_classes, as_floats, as_matrix
from mlviz.probability.normal import floored, log_normal, spread

COVARIANCES = ("full", "shared", "diagonal")


def log_normalized(log_joint: Floats) -> Floats:
    """Bayes' theorem on each row of (n, K), in logs: far from the data the densities themselves are 0/0."""
    by_class = np.ascontiguousarray(log_joint.T)  # NumPy is much faster along the long axis
    lead = by_class - by_class.max(axis=0)
    return np.asarray((lead - np.log(np.exp(lead).sum(axis=0))).T)


@dataclass(frozen=True, eq=False)
class GaussianClasses:
    """Methods take (n, d) points. Columns of their results follow `classes`."""

    classes: NDArray[Any]  # (K,)
    priors: Floats  # (K,)
    means: Floats  # (K, d)
    covariances: Floats  # (K, d, d), whatever the kind
    singular: Bools  # (K,) the covariance was singular, and has been floored

    def log_density(self, X: ArrayLike) -> Floats:
        """log p(x | y = k), (n, K)."""
        X = as_matrix(X, n_features=self.means.shape[1])
        return np.array([log_normal(X, *each) for each in zip(self.means, self.covariances, strict=True)]).T

    def log_posterior(self, X: ArrayLike) -> Floats:
        """log P(y = k | x), (n, K)."""
        shared = (self.covariances == self.covariances[0]).all()
        scores = self._linear_scores(X) if shared else self.log_density(X)
        with np.errstate(divide="ignore"):  # a prior may be 0
            return log_normalized(scores + np.log(self.priors))

    def posterior(self, X: ArrayLike) -> Floats:
        """P(y = k | x), (n, K)."""
        return np.exp(self.log_posterior(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[self.log_posterior(X).argmax(axis=1)])

    def sample(self, k: int, size: int, rng: np.random.Generator) -> Floats:
        """New points of `classes[k]`, (size, d): μ + Lz, where Σ = LLᵀ and z is a standard normal."""
        z = rng.standard_normal((size, self.means.shape[1]))
        return np.asarray(self.means[k] + z @ np.linalg.cholesky(self.covariances[k]).T)

    def _linear_scores(self, X: ArrayLike) -> Floats:
        """μᵀΣ⁻¹x − ½μᵀΣ⁻¹μ. All classes share the term in x², and far away it would drown the rest."""
        middle, sd = self.means.mean(axis=0), np.sqrt(self.covariances[0].diagonal())
        Z, means = (as_matrix(X, n_features=len(sd)) - middle) / sd, (self.means - middle) / sd
        w = np.linalg.solve(self.covariances[0] / np.outer(sd, sd), means.T).T
        return np.asarray(Z @ w.T - (w * means).sum(axis=1) / 2)


def class_members(X: Floats, y: ArrayLike) -> tuple[NDArray[Any], list[Floats]]:
    """The classes in order, and the rows of each."""
    classes, index = as_classes(y, len(X))
    if len(classes) < 2:
        raise BadInput("All the points are of one class. A classifier needs at least two classes.")
    return classes, [X[index == k] for k in range(len(classes))]


def class_priors(counts: Ints, priors: ArrayLike | None) -> Floats:
    """The priors that are given, or else nₖ / n."""
    if priors is None:
        return counts / float(counts.sum())
    given, n_classes = as_floats(priors, "priors"), len(counts)
    if given.shape != (n_classes,) or (given < 0).any() or not np.isclose(given.sum(), 1):
        raise BadInput(f"priors must be {n_classes} probabilities, one for each class, that sum to 1.")
    return given


def class_moments(members: list[Floats]) -> tuple[Floats, Floats]:
    """Each class's mean (K, ..., d) and scatter Σ (x − μ)(x − μ)ᵀ (K, ..., d, d), from its rows (..., nₖ, d)."""
    means = np.array([rows.mean(axis=-2) for rows in members])
    offsets = [rows - mean[..., None, :] for rows, mean in zip(members, means, strict=True)]
    return means, np.array([each.swapaxes(-1, -2) @ each for each in offsets])


def fit_gaussian_classes(
    X: ArrayLike, y: ArrayLike, covariance: str = "full", ddof: int = 1, priors: ArrayLike | None = None
) -> GaussianClasses:
    """One Gaussian for each class of X (n, d). The priors are nₖ / n unless they are given.

    A class's scatter is divided by nₖ − ddof, and the pooled scatter by n − K ddof: 1 is the textbook's
    unbiased estimate, and 0 is maximum likelihood, as in scikit-learn.

    A singular covariance (too few points, a constant or a repeated feature) has no density. So, with each
    feature in units of its standard deviation over all of X, no direction's variance may be under 10⁻⁹.
    The rule does not depend on the units of X, and leaves every other covariance exactly as it is.
    """
    X = as_matrix(X)
    classes, members = class_members(X, y)
    (n, d), K = X.shape, len(classes)
    if covariance not in COVARIANCES:
        raise BadInput(f"covariance must be one of {', '.join(COVARIANCES)}, not {covariance!r}.")
    if ddof not in (0, 1):
        raise BadInput(f"ddof must be 0 or 1, not {ddof!r}.")

    counts = np.array([len(rows) for rows in members])
    means, scatter = class_moments(members)
    if covariance == "shared":
        estimates = np.tile(scatter.sum(axis=0) / max(n - K * ddof, 1), (K, 1, 1))
    else:
        estimates = scatter / np.maximum(counts - ddof, 1)[:, None, None]
    if covariance == "diagonal":
        estimates = estimates * np.eye(d)

    covariances, singular = floored(estimates, spread(X))
    return GaussianClasses(classes, class_priors(counts, priors), means, covariances, singular)
