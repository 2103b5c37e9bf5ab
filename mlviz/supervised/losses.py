"""Three prices for a residual r = y − f(x), the fit that each prefers, and the noise that each assumes."""

from dataclasses import dataclass
from math import erf, exp, log, pi, sqrt

import numpy as np
from scipy.optimize import brentq, linprog, minimize_scalar

from mlviz.arrays import BadInput, Floats
from mlviz.supervised.linear import LinearFit, centered, fit_linear


@dataclass(frozen=True)
class Loss:
    kind: str  # "squared", "absolute" or "huber"
    delta: float = 1.0  # where Huber's loss turns from a parabola into a line

    def cost(self, r: Floats) -> Floats:
        """ρ(r)."""
        if self.kind == "absolute":
            return np.abs(r)
        if self.kind == "huber":
            return np.where(np.abs(r) <= self.delta, r**2, self.delta * (2 * np.abs(r) - self.delta))
        return r**2

    def pull(self, r: Floats) -> Floats:
        """ρ′(r): how hard a point pulls on the fit."""
        if self.kind == "absolute":
            return np.sign(r)
        return 2 * (r.clip(-self.delta, self.delta) if self.kind == "huber" else r)

    def log_density(self, r: Floats, tau: float) -> Floats:
        """Of the noise p(r) = exp(−ρ(r)/τ) / Z: Gaussian, Laplace, or Gaussian with Laplace tails."""
        if self.kind == "huber":
            edge = self.delta / sqrt(tau)
            Z = sqrt(tau) * (sqrt(pi) * erf(edge) + exp(-edge * edge) / edge)
        else:
            Z = 2 * tau if self.kind == "absolute" else sqrt(pi * tau)
        return -self.cost(r) / tau - log(Z)

    def likeliest_tau(self, r: Floats) -> float:
        """The width of the noise that makes these residuals most likely. They must not all be 0."""
        mean = float(self.cost(r).mean())
        if self.kind != "huber":
            return mean if self.kind == "absolute" else 2 * mean
        best = minimize_scalar(lambda k: -self.log_density(r, k * mean).sum(), bounds=(1, 2))
        return float(best.x) * mean


def _least_absolute(Q: Floats, y: Floats) -> Floats:
    """A linear program. Its dual gives each point a pull between −1 and 1, and the pulls must balance."""
    dual = linprog(-y, A_eq=Q.T, b_eq=np.zeros(Q.shape[1]), bounds=(-1, 1))
    if not dual.success:
        raise BadInput("The search for the least absolute loss did not converge.")
    return np.asarray(-dual.eqlin.marginals)


def _least_huber(Q: Floats, y: Floats, loss: Loss) -> Floats:
    """Newton's method, each step taken as far as the loss keeps falling."""

    def falling(t: float, r: Floats, change: Floats) -> float:
        return float(change @ loss.pull(r - t * change))

    theta = np.zeros(Q.shape[1])
    for _ in range(200):
        r = y - Q @ theta
        downhill = Q.T @ loss.pull(r)
        if np.abs(downhill).max() < 1e-9 * min(loss.delta, 1) + 1e-13:
            return theta
        curvature = np.where(np.abs(r) <= loss.delta, 2, 1e-9)
        step = np.linalg.solve(Q.T * curvature @ Q, downhill)
        change, far = Q @ step, 1.0
        while falling(far, r, change) > 0:
            far *= 2
        theta = theta + step * brentq(falling, 0, far, (r, change), xtol=1e-30, disp=False)
    raise BadInput("The search for the least Huber loss did not converge.")


def fit_with_loss(X: Floats, y: Floats, loss: Loss) -> LinearFit:
    """The linear model with the least mean loss."""
    start = fit_linear(X, y)
    r = y - start.predict(X)
    unit = np.abs(r).max()
    if loss.kind == "squared" or unit == 0:
        return start
    # Correct least squares in an orthonormal basis, where the solvers' tolerances mean the same for all data.
    U, s, _ = np.linalg.svd(centered(X), full_matrices=False)
    Q = np.c_[np.full(len(y), len(y) ** -0.5), U[:, s > 1e-12 * s[0]]]
    if loss.kind == "absolute":
        correction = _least_absolute(Q, r / unit)
    else:
        correction = _least_huber(Q, r / unit, Loss("huber", loss.delta / unit))
    return fit_linear(X, y - r + unit * Q @ correction)
