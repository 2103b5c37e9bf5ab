"""Category utility: how many more attribute values a clustering lets us guess, per cluster."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, Ints, as_classes, as_matrix


@dataclass(frozen=True, eq=False)
class Coded:
    """A table with one column for each of the V values of its d attributes."""

    has: Floats  # (n, V): 1 where the item has the value, else 0
    attribute: Ints  # (V,) the attribute that each value belongs to
    values: tuple[Any, ...]  # (V,)


@dataclass(frozen=True, eq=False)
class Terms:
    """Every term of the category utility of one partition."""

    weights: Floats  # (k,) P(C)
    overall: Floats  # (V,) P(a = v)
    within: Floats  # (k, V) P(a = v | C)
    gains: Floats  # (k, d) Σᵥ [P(a = v | C)² − P(a = v)²]
    gain: float  # Σ P(C) Σₐ gains: the utility before it is divided by k
    utility: float


def coded(table: ArrayLike) -> Coded:
    """From one row per item and one column per attribute. Numbers are categories too."""
    cells = np.asarray(table, dtype=object)
    if cells.ndim != 2 or 0 in cells.shape:
        raise BadInput("The table must have at least one row and one attribute, in rows of equal length.")
    if pd.isna(cells).any():
        raise BadInput("The table has a missing value. Drop its row, or name it as a category of its own.")
    try:
        columns = [pd.factorize(column) for column in cells.T]
    except TypeError:
        raise BadInput("Each cell of the table must hold one value, such as a word or a number.") from None
    has = np.hstack([codes[:, None] == np.arange(len(values)) for codes, values in columns]).astype(float)
    attribute = np.repeat(np.arange(len(columns)), [len(values) for _, values in columns])
    return Coded(has, attribute, tuple(value for _, values in columns for value in values))


def value_counts(has: Floats, labels: Ints) -> Floats:
    """(k, V): how many items of each cluster have each value."""
    return np.asarray((labels == np.arange(labels.max() + 1)[:, None]) @ has)


def utility_terms(items: Coded, labels: ArrayLike) -> Terms:
    """The clusters are the distinct labels, in order, so an empty cluster never counts towards k."""
    _, cluster = as_classes(labels, len(items.has), "labels")
    sizes = np.bincount(cluster)
    weights = sizes / sizes.sum()
    overall = items.has.mean(axis=0)
    within = value_counts(items.has, cluster) / sizes[:, None]
    # Guessing each value as often as it occurs is right with probability Σᵥ P(a = v)².
    gains = (within**2 - overall**2) @ (items.attribute[:, None] == np.unique(items.attribute))
    # This equals weights · Σₐ gains, and rounding cannot take it below zero.
    gain = float(weights @ ((within - overall) ** 2).sum(axis=1))
    return Terms(weights, overall, within, gains, gain, gain / len(sizes))


def category_utility(table: ArrayLike, labels: ArrayLike) -> float:
    """CU = (1/k) Σ_C P(C) Σₐ Σᵥ [P(a = v | C)² − P(a = v)²], for an (n, d) table and n labels."""
    return utility_terms(coded(table), labels).utility


def binned(X: ArrayLike, bins: int) -> Ints:
    """Numbers as categories 0 to bins − 1: each feature's range is cut into bins of equal width.

    A value on an edge goes to the upper bin, and a constant feature has one bin.
    """
    X = as_matrix(X)
    if not (bins >= 1 and float(bins).is_integer()):
        raise BadInput(f"The number of bins must be a whole number from 1 up, not {bins}.")
    spread = np.ptp(X, axis=0)
    position = (X - X.min(axis=0)) / np.where(spread > 0, spread, 1)
    # Rounded first, so that a change of units cannot push a value off an edge.
    return np.asarray(np.minimum(np.floor(np.round(position * bins, 9)), bins - 1), dtype=np.intp)
