"""Least-squares polynomials of every degree at once.

The powers 1, x, x², … are so nearly parallel that solving with them fails at high degrees. So each
new power is made orthogonal, over the data, to those before it (Arnoldi's method). The model is the same.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats

FAR = 1e40  # a basis polynomial is cut off here, far outside the data, so that errors stay finite


@dataclass(frozen=True, eq=False)
class Basis:
    """Polynomials q₀, q₁, … of degree 0, 1, …, orthonormal over the training points."""

    train: Floats  # (degree + 1, n) their values at the training points
    elsewhere: Floats  # (degree + 1, m) and at the other points asked for
    powers: Floats  # (degree + 1, degree + 1) their coefficients of 1, z, z², …, for the standardised x

    @property
    def degree(self) -> int:
        return len(self.train) - 1

    def fits(self, y: Floats, values: Floats) -> Floats:
        """Row p is the fit of degree p, Σₖ (qₖ·y) qₖ, in terms of one of the three arrays above."""
        return np.cumsum((self.train @ y)[:, None] * values, axis=0)


def orthogonal_basis(x: Floats, degree: int, elsewhere: Floats) -> Basis:
    """It stops short of `degree` if a lower one already passes through every distinct x."""
    n, degree = len(x), min(degree, len(np.unique(x)) - 1)
    z = (np.concatenate([x, elsewhere]) - x.mean()) / (x.std() or 1)
    q, powers = np.zeros((degree + 1, len(z))), np.zeros((degree + 1, degree + 1))
    q[0] = powers[0, 0] = n**-0.5
    for k in range(1, degree + 1):
        q[k], powers[k, 1:] = z * q[k - 1], powers[k - 1, :-1]
        for _ in range(2):  # the second pass removes the rounding error of the first
            overlap = q[:k, :n] @ q[k, :n]
            q[k] -= overlap @ q[:k]
            powers[k] -= overlap @ powers[:k]
        length = np.sqrt(q[k, :n] @ q[k, :n])
        if length < 1e-10:  # the remaining x differ by rounding error alone
            return Basis(q[:k, :n], q[:k, n:], powers[:k, :k])
        q[k] = np.minimum(np.maximum(q[k] / length, -FAR), FAR)
        powers[k] /= length
    return Basis(q[:, :n], q[:, n:], powers)


def validated_errors(x: Floats, y: Floats, degree: int, folds: int = 5) -> Floats:
    """The cross-validated mean squared error of each degree that every fold can determine."""
    fold = np.argsort(np.argsort(x, kind="stable")) % folds  # dealt out in order of x
    totals = []
    for k in np.unique(fold):
        seen, held = fold != k, fold == k
        basis = orthogonal_basis(x[seen], degree, x[held])
        totals.append(((y[held] - basis.fits(y[seen], basis.elsewhere)) ** 2).sum(axis=1))
    shared = min(map(len, totals))
    return np.asarray(sum(total[:shared] for total in totals) / len(y))


def bias_and_variance(
    basis: Basis, at_train: Floats, elsewhere: Floats, noise: float
) -> tuple[Floats, Floats]:
    """Squared bias and variance of each degree, averaged over the other points, given the true curve.

    A fit is linear in y. So its mean is the fit to the truth, and each qₖ adds σ²qₖ(x)² to its variance.
    """
    bias = ((basis.fits(at_train, basis.elsewhere) - elsewhere) ** 2).mean(axis=1)
    return bias, noise**2 * np.cumsum((basis.elsewhere**2).mean(axis=1))


def bootstrap(y: Floats, fitted: Floats, parameters: int, size: int, rng: np.random.Generator) -> Floats:
    """(size, n) new values of y: the fit plus redrawn residuals, enlarged by what fitting took from them."""
    n = len(y)
    residuals = (y - fitted) * np.sqrt(n / (n - parameters))
    return np.asarray(fitted + rng.choice(residuals, (size, n)))
