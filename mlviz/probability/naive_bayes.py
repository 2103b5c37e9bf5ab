"""Naive Bayes on a table of categories: count, divide, multiply."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.probability.bayes import log_of, normalized


@dataclass(frozen=True)
class NaiveBayes:
    sizes: Ints  # (K,) rows of each class
    counts: tuple[Ints, ...]  # for each attribute, (its values, K)
    prior: Floats  # (K,)
    likelihoods: tuple[Floats, ...]  # P(x_j = v | y = k), shaped like `counts`

    def factors(self, case: Ints) -> Floats:
        """(d, K): P(x_j | y) for each attribute of one case."""
        return np.array([table[value] for table, value in zip(self.likelihoods, case, strict=True)])

    def posterior(self, X: Ints) -> Floats:
        """(n, K): P(y | x) ∝ P(y) Π_j P(x_j | y). NaN for a row that every class rules out."""
        logs = [log_of(table)[values] for table, values in zip(self.likelihoods, X.T, strict=True)]
        return normalized(log_of(self.prior) + np.sum(logs, axis=0))


def fit_naive_bayes(X: Ints, y: Ints, alpha: float = 0.0, equal_priors: bool = False) -> NaiveBayes:
    """X (n, d) and y (n,) hold codes that count from 0. `alpha` is added to every count of a value."""
    if X.ndim != 2 or X.size == 0 or y.shape != (len(X),):
        raise BadInput("X must have at least one row and one attribute, and y one label for each row.")
    if min(X.min(), y.min(), alpha) < 0:
        raise BadInput("The codes and alpha must not be negative.")
    sizes = np.bincount(y)
    if not sizes.all():
        raise BadInput(f"Class {sizes.argmin()} has no rows.")
    K = len(sizes)
    counts = tuple(np.bincount(x * K + y, minlength=(x.max() + 1) * K).reshape(-1, K) for x in X.T)
    likelihoods = tuple((count + alpha) / (sizes + alpha * len(count)) for count in counts)
    return NaiveBayes(sizes, counts, np.full(K, 1 / K) if equal_priors else sizes / len(y), likelihoods)
