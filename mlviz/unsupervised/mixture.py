"""A mixture of Gaussians, fitted by expectation-maximisation with every step kept."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Bools, Floats, Ints, as_matrix
from mlviz.unsupervised.kmeans import assign, check_k

# The least variance of a component in any direction, as a share of the data's own.
# Without it, a component that shrinks onto one point sends the likelihood to infinity.
FLOOR = 1e-6


@dataclass(frozen=True, eq=False)
class Mixture:
    weights: Floats  # (k,)
    centers: Floats  # (k, d)
    covariances: Floats  # (k, d, d)
    collapsed: Bools  # (k,) held up only by the floor


@dataclass(frozen=True, eq=False)
class EMStep(Mixture):
    phase: Literal["E", "M"]
    responsibilities: Floats  # (n, k), of the latest E step
    log_likelihood: float  # the total over all points, under this step's parameters
    converged: bool = False

    @property
    def labels(self) -> Ints:
        return np.asarray(self.responsibilities.argmax(axis=1))


def expect(X: Floats, model: Mixture) -> tuple[Floats, float]:
    """Bayes' theorem, rᵢⱼ ∝ πⱼ N(xᵢ | μⱼ, Σⱼ), as (n, k); and the log-likelihood."""
    L = np.linalg.cholesky(model.covariances)
    Z = np.linalg.inv(L) @ (X.T - model.centers[:, :, None])
    log_scale = np.log(np.sqrt(2 * np.pi) * L.diagonal(axis1=1, axis2=2)).sum(axis=1)
    with np.errstate(divide="ignore"):  # a weight may be 0
        log_joint = (np.log(model.weights) - log_scale)[:, None] - (Z**2).sum(axis=1) / 2
    # Relative to the largest term, or a far point would give 0/0.
    largest = log_joint.max(axis=0)
    joint = np.exp(log_joint - largest)
    evidence = joint.sum(axis=0)
    return (joint / evidence).T, float((largest + np.log(evidence)).sum())


def constrained(scatter: Floats, covariance: str, spread: Floats) -> tuple[Floats, Bools]:
    """The likeliest covariances of this form that respect the floor, and which of them rest on it."""
    identity = np.eye(len(spread))
    if covariance == "diagonal":
        scatter = scatter * identity
    elif covariance == "spherical":
        scatter = scatter.trace(axis1=1, axis2=2)[:, None, None] / len(spread) * identity
        spread = np.full(len(spread), spread.max())
    units = spread[:, None] * spread
    variances, axes = np.linalg.eigh(scatter / units)
    floored = (axes * np.maximum(variances, FLOOR)[:, None]) @ axes.transpose(0, 2, 1)
    return floored * units, variances[:, 0] < FLOOR


def maximize(X: Floats, r: Floats, before: Mixture, covariance: str, spread: Floats) -> Mixture:
    """Each component takes the share, mean and covariance of the points, weighted by responsibility."""
    size = r.sum(axis=0)
    share = r.T / np.where(size > 0, size, 1)[:, None]
    # As a move from the old mean, so that a component without any points stays where it is.
    centers = before.centers + ((X.T - before.centers[:, :, None]) @ share[:, :, None])[:, :, 0]
    offsets = X.T - centers[:, :, None]
    scatter = (offsets * share[:, None]) @ offsets.transpose(0, 2, 1)
    return Mixture(size / len(X), centers, *constrained(scatter, covariance, spread))


def em_steps(
    X: ArrayLike,
    centers: ArrayLike,
    covariance: str = "full",
    *,
    tolerance: float = 1e-8,
    max_rounds: int = 1000,
) -> tuple[EMStep, ...]:
    """E, M, E, ... until a round adds less than `tolerance` per point to the log-likelihood.

    Components start with equal weights and with each feature's variance about the nearest centre.
    """
    X = np.asfortranarray(as_matrix(X))  # the steps read it feature by feature
    centers = as_matrix(centers, "centers", X.shape[1])
    k = len(centers)
    check_k(k, len(X))
    if covariance not in ("full", "diagonal", "spherical"):
        raise BadInput(f"covariance must be 'full', 'diagonal' or 'spherical', not {covariance!r}.")
    varies = (np.ptp(X, axis=0) > 0) & (X.var(axis=0) > 1e-200)
    if not varies.any():
        raise BadInput("All the points coincide, so there is no spread for a Gaussian to fit.")
    spread = np.where(varies, X.std(axis=0), X.std(axis=0)[varies].max())
    scatter = np.diag(((X - centers[assign(X, centers)]) ** 2).mean(axis=0))
    model = Mixture(np.full(k, 1 / k), centers, *constrained(np.array([scatter] * k), covariance, spread))
    r, ell = expect(X, model)
    steps = [EMStep(**vars(model), phase="E", responsibilities=r, log_likelihood=ell)]
    converged = False
    while not converged and len(steps) < 2 * max_rounds:
        model = maximize(X, r, model, covariance, spread)
        new_r, new_ell = expect(X, model)
        steps.append(EMStep(**vars(model), phase="M", responsibilities=r, log_likelihood=new_ell))
        r, ell, converged = new_r, new_ell, new_ell - ell < tolerance * len(X)
        steps.append(replace(steps[-1], phase="E", responsibilities=r, converged=converged))
    return tuple(steps)


def free_parameters(k: int, d: int, covariance: str) -> int:
    """Weights that sum to 1, means and covariances."""
    return k - 1 + k * d + k * {"full": d * (d + 1) // 2, "diagonal": d, "spherical": 1}[covariance]


def bic(step: EMStep, covariance: str) -> float:
    """The Bayesian information criterion, q log n − 2ℓ. Lower is better."""
    (k, d), n = step.centers.shape, len(step.responsibilities)
    return float(free_parameters(k, d, covariance) * np.log(n) - 2 * step.log_likelihood)
