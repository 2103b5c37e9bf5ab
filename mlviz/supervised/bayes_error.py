"""The best rule for two known Gaussians on a line, and the error that even it makes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from mlviz.arrays import BadInput, Floats, Ints, as_floats


@dataclass(frozen=True, eq=False)
class BayesRule:
    log_odds: tuple[float, float, float]  # log P(1 | x) / P(0 | x) = a x² + b x + c
    thresholds: Floats  # none, one or two, in order
    winners: Ints  # the class chosen in each stretch that the thresholds leave, from the left
    missed: Floats  # (2,) P(the other class is chosen | y = k)
    error: float


def _sign_changes(a: float, b: float, c: float) -> list[float]:
    """Where a x² + b x + c changes sign. This form of the roots stays accurate as a nears 0."""
    if a == 0:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return []
    q = -(b + np.copysign(np.sqrt(discriminant), b)) / 2
    return sorted([q / a, c / q])


def bayes_rule(means: ArrayLike, sds: ArrayLike, prior: float) -> BayesRule:
    """For N(means[k], sds[k]²), where `prior` is P(y = 0). A tie goes to class 0."""
    mu, sd = as_floats(means, "means"), as_floats(sds, "sds")
    if mu.shape != (2,) or sd.shape != (2,) or (sd <= 0).any():
        raise BadInput("Give two means and two positive standard deviations.")
    if not 0 < prior < 1:
        raise BadInput("The prior must lie strictly between 0 and 1.")
    priors = np.array([prior, 1 - prior])

    # log p(x | k) P(k) is a quadratic in x, and the log-odds are the difference of the two.
    quadratics = np.array([-1 / (2 * sd**2), mu / sd**2, np.log(priors / sd) - mu**2 / (2 * sd**2)])
    a, b, c = (quadratics[:, 1] - quadratics[:, 0]).tolist()
    thresholds = np.array(_sign_changes(a, b, c))
    leftmost = int((a or -b or c) > 0)  # the highest power decides as x → −∞
    winners = (leftmost + np.arange(len(thresholds) + 1)) % 2

    edges = (np.r_[-np.inf, thresholds, np.inf] - mu[:, None]) / sd[:, None]
    low, high = edges[:, :-1], edges[:, 1:]
    mass = np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low))  # accurate in both tails
    missed = np.array([mass[k, winners != k].sum() for k in (0, 1)])
    return BayesRule((a, b, c), thresholds, winners, missed, float(priors @ missed))
