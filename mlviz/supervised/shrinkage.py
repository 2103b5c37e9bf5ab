"""Ridge and the lasso as least squares on a budget, ‖w‖ ≤ t.

A budget is given as a share of the norm that least squares would use.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.supervised.linear import centered, lasso_knots


@dataclass(frozen=True, eq=False)
class LassoPath:
    alphas: Floats  # (m,) at the knots
    weights: Floats  # (m, d)

    @property
    def shares(self) -> Floats:
        norms = np.abs(self.weights).sum(axis=1)
        return np.asarray(norms / (norms[-1] or 1))

    def at(self, shares: Floats) -> tuple[Floats, Floats]:
        """α and the weights at each budget. Between knots, both are linear in ‖w‖₁."""
        knots = self.shares
        weights = np.column_stack([np.interp(shares, knots, w) for w in self.weights.T])
        return np.interp(shares, knots, self.alphas), weights


@dataclass(frozen=True, eq=False)
class RidgePath:
    """With X = U diag(s) Vᵀ, the weights are V diag(s / (s² + α)) Uᵀy."""

    s: Floats
    Vt: Floats
    Uty: Floats

    def at(self, shares: Floats) -> tuple[Floats, Floats]:
        """α and the weights at each budget. 1/‖w‖ is nearly linear in α, so Newton's method is quick."""
        alphas = np.where(shares > 0, 0.0, np.inf)
        budgets = shares * np.linalg.norm(self.Uty / self.s)
        binds = (budgets > 0) & (shares < 1)
        for _ in range(100):
            damped = self.s**2 + alphas[binds, None]
            squares = (self.s * self.Uty / damped) ** 2
            excess = np.sqrt(squares.sum(axis=1)) / budgets[binds] - 1
            if (excess < 1e-13).all():
                break
            alphas[binds] += excess * squares.sum(axis=1) / (squares / damped).sum(axis=1)
        return alphas, (self.s * self.Uty / (self.s**2 + alphas[:, None])) @ self.Vt


def shrinkage_path(X: Floats, y: Floats, penalty: str) -> LassoPath | RidgePath:
    X, y = centered(X), centered(y)
    if penalty == "lasso":
        return LassoPath(*lasso_knots(X, y))
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    real = s > 1e-11 * s[0]
    return RidgePath(s[real], Vt[real], U[:, real].T @ y)


def validated_path(X: Floats, y: Floats, penalty: str, shares: Floats, folds: int = 5) -> Floats:
    """The mean squared error at each budget, with every row predicted by a fit that did not see it."""
    fold = np.random.default_rng(0).permutation(len(y)) % folds
    total = np.zeros(len(shares))
    for k in np.unique(fold):
        seen, held = fold != k, fold == k
        _, weights = shrinkage_path(X[seen], y[seen], penalty).at(shares)
        predicted = y[seen].mean() + weights @ (X[held] - X[seen].mean(axis=0)).T
        total += ((y[held] - predicted) ** 2).sum(axis=1)
    return total / len(y)
