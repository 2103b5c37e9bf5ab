"""Gradient descent on the mean squared error of a linear model."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Descent:
    thetas: Floats  # (steps + 1, d)
    losses: Floats  # (steps + 1,) on all the rows
    batches: tuple[Ints, ...]  # the rows that each step looked at


def gradient(A: Floats, y: Floats, theta: Floats) -> Floats:
    """Of L(θ) = ‖y − Aθ‖² / n."""
    return -2 / len(y) * ((y - A @ theta) @ A)


def descend(
    A: Floats,
    y: Floats,
    theta: Floats,
    rate: float,
    steps: int,
    momentum: float = 0.0,
    batch: int | None = None,
    seed: int = 0,
) -> Descent:
    """A is (n, d), with a column of ones for an intercept. With `batch`, a step sees that many random rows.

    It stops early if the loss grows a trillionfold, before numbers overflow.
    """
    rng, n = np.random.default_rng(seed), len(y)
    velocity, rows = np.zeros_like(theta), np.arange(n)
    thetas, losses = [theta], [float(np.mean((y - A @ theta) ** 2))]
    batches: list[Ints] = []
    hopeless = 1e12 * (losses[0] + np.mean(y**2))
    while len(batches) < steps and losses[-1] <= hopeless:
        if batch and batch < n:
            rows = rng.choice(n, batch, replace=False)
        velocity = momentum * velocity - rate * gradient(A[rows], y[rows], theta)
        theta = theta + velocity
        r = y - A @ theta
        thetas.append(theta)
        losses.append(float(r @ r) / n)
        batches.append(rows)
    return Descent(np.array(thetas), np.array(losses), tuple(batches))


def curvatures(x: Floats) -> tuple[float, float]:
    """The least and the greatest eigenvalue of the loss's Hessian, for the line θ₀ + θ₁x."""
    hessian = 2 * np.array([[1, x.mean()], [x.mean(), np.mean(x**2)]])
    greatest = float(np.linalg.eigvalsh(hessian)[-1])
    return 4 * float(x.var()) / greatest, greatest  # the determinant is 4 var(x), free of cancellation
