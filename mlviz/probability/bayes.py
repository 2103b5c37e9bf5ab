"""Bayes' theorem over a finite set of hypotheses: once, in a series, and on a joint table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, as_floats


def _non_negative(values: ArrayLike, name: str) -> Floats:
    array = as_floats(values, name)
    if (array < 0).any():
        raise BadInput(f"{name} holds a negative value.")
    return array


def _distribution(values: ArrayLike, name: str, ndim: int) -> Floats:
    array = _non_negative(values, name)
    if array.ndim != ndim:
        wanted = "a list with one probability per hypothesis" if ndim == 1 else "a table"
        raise BadInput(f"{name} must be {wanted}, not shape {array.shape}.")
    if abs(array.sum() - 1) > 1e-6:
        raise BadInput(f"{name} must sum to 1, not {array.sum():.7g}.")
    return array / float(array.sum())


def log_of(values: Floats) -> Floats:
    """The logarithm, with log 0 = −∞: what is impossible stays impossible."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def normalized(log_joint: Floats) -> Floats:
    """P(y | x) from log P(x, y), along the last axis. NaN where the evidence P(x) is 0."""
    with np.errstate(invalid="ignore"):
        joint: Floats = np.exp(log_joint - log_joint.max(axis=-1, keepdims=True))
    evidence: Floats = joint.sum(axis=-1, keepdims=True)
    return joint / evidence


def posterior(prior: ArrayLike, likelihood: ArrayLike) -> Floats:
    """P(y | x) = P(x | y) P(y) / P(x), one per hypothesis. The likelihoods may be densities."""
    prior, likelihood = _distribution(prior, "prior", 1), _non_negative(likelihood, "likelihood")
    if likelihood.shape != prior.shape:
        raise BadInput(
            f"likelihood must have one value for each of the {len(prior)} hypotheses, "
            f"not shape {likelihood.shape}."
        )
    log_joint = log_of(prior) + log_of(likelihood)
    if np.isneginf(log_joint).all():
        raise BadInput("The evidence is impossible under every hypothesis that the prior allows.")
    return normalized(log_joint)


def beliefs(prior: ArrayLike, likelihoods: ArrayLike) -> Floats:
    """(T + 1, K): the prior, then the posterior after each of T observations.

    Row t of `likelihoods` is P(x_t | y, the earlier observations). From an impossible
    observation on, the rows are NaN.
    """
    prior, likelihoods = _distribution(prior, "prior", 1), _non_negative(likelihoods, "likelihoods")
    if likelihoods.ndim != 2 or likelihoods.shape[1] != len(prior):
        raise BadInput(f"likelihoods must have one row per observation and {len(prior)} columns.")
    # Each posterior is the next prior. In logs, so that a strong belief is not rounded to certainty.
    return normalized(np.cumsum(log_of(np.vstack([prior, likelihoods])), axis=0))


def retest_likelihoods(results: ArrayLike, p_positive: ArrayLike, correlation: float = 0.0) -> Floats:
    """(T, K): P(x_t | y, x_{t−1}) for results that are true when positive, given each P(+ | y).

    With probability `correlation` a test only repeats the last result. Otherwise it is drawn afresh.
    """
    positive, p = np.asarray(results, dtype=bool), _non_negative(p_positive, "p_positive")
    if (p > 1).any() or not 0 <= correlation <= 1:
        raise BadInput("p_positive and correlation must lie between 0 and 1.")
    likelihoods = np.where(positive[:, None], p, 1 - p)
    repeats = positive[1:] == positive[:-1]
    likelihoods[1:] = correlation * repeats[:, None] + (1 - correlation) * likelihoods[1:]
    return likelihoods


@dataclass(frozen=True)
class Joint:
    """P(x, y), with a row for each y and a column for each x, and all that follows from it."""

    table: Floats
    p_x: Floats
    p_y: Floats
    y_given_x: Floats  # each column sums to 1, or is NaN where P(x) = 0
    x_given_y: Floats  # each row sums to 1, or is NaN where P(y) = 0
    product: Floats  # P(x) P(y): the independent table with the same marginals
    information: float  # mutual information, in nats
    distance: float  # total variation: the probability that must move to reach `product`


def joint_table(table: ArrayLike) -> Joint:
    """The marginals and conditionals of a table of probabilities, and its distance from independence."""
    p = _distribution(table, "table", 2)
    p_x, p_y = p.sum(axis=0), p.sum(axis=1)  # the sum rule
    with np.errstate(invalid="ignore"):
        y_given_x, x_given_y = p / p_x, p / p_y[:, None]  # the product rule
    product = np.outer(p_y, p_x)
    y, x = np.nonzero(p)  # 0 log 0 = 0
    information = float(p[y, x] @ (np.log(y_given_x[y, x]) - np.log(p_y[y])))
    distance = float(np.abs(p - product).sum() / 2)
    return Joint(p, p_x, p_y, y_given_x, x_given_y, product, max(information, 0.0), distance)
