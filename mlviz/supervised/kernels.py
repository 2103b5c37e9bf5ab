"""Kernels: inner products k(x, x′) = φ(x)·φ(x′) in a space of features."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, factorial, prod, sqrt

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.arrays import Floats

MOST_FEATURES = 500  # beyond this, the kernel is cheaper than its features


@dataclass(frozen=True)
class Kernel:
    name: str  # "linear", "poly" or "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K[i, j] = k(A[i], B[j])."""
        if self.name == "rbf":
            return np.asarray(np.exp(-self.gamma * cdist(A, B, "sqeuclidean")))
        if self.name == "poly":
            return (self.gamma * A @ B.T + self.coef0) ** self.degree
        return A @ B.T

    def explicit(self, d: int) -> bool:
        """Whether φ of d features is short enough to write down. The RBF's has no end."""
        return self.name == "linear" or (self.name == "poly" and comb(d + self.degree, d) <= MOST_FEATURES)

    def features(self, X: Floats) -> Floats:
        """φ(x) for each row. A polynomial's are the terms of the multinomial theorem."""
        if self.name == "linear":
            return X
        factors = [np.full(len(X), sqrt(self.coef0)), *(sqrt(self.gamma) * X.T)]
        terms = []
        for chosen in combinations_with_replacement(range(len(factors)), self.degree):
            ways = factorial(self.degree) / prod(factorial(chosen.count(j)) for j in set(chosen))
            terms.append(prod((factors[j] for j in chosen), start=sqrt(ways)))
        return np.array(terms).T
