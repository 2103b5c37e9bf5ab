"""Array types, and the checks that input passes once, at the edge."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]

# Squares of larger values, summed over many rows, overflow a float.
LARGEST = 1e100


class BadInput(ValueError):
    """Input that a method cannot use. The message is a sentence fit to show on a page."""


def as_floats(values: ArrayLike, name: str) -> Floats:
    """A finite copy, of any shape."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise BadInput(f"{name} must hold only numbers, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise BadInput(f"{name} holds a missing or infinite value.")
    if (np.abs(array) > LARGEST).any():
        raise BadInput(f"{name} holds a value beyond ±{LARGEST:g}: rescale it first.")
    return array


def as_matrix(values: ArrayLike, name: str = "X", n_features: int | None = None) -> Floats:
    """A finite (n, d) array with at least one row and one column."""
    X = as_floats(values, name)
    if X.ndim and len(X) == 0:
        raise BadInput("There are no points yet." if name == "X" else f"{name} has no rows.")
    if X.ndim != 2 or X.shape[1] == 0:
        raise BadInput(f"{name} must have one row per point and one column per feature, not shape {X.shape}.")
    if n_features is not None and X.shape[1] != n_features:
        raise BadInput(f"{name} has {X.shape[1]} features where {n_features} are expected.")
    return X


def as_classes(labels: ArrayLike, n_rows: int, name: str = "y") -> tuple[NDArray[Any], Ints]:
    """The distinct labels in order, and each row's index into them."""
    try:
        y = np.asarray(labels)
    except ValueError:
        raise BadInput(f"{name} must be a flat list of labels.") from None
    if y.shape != (n_rows,):
        raise BadInput(f"{name} must have one label for each of the {n_rows} rows, not shape {y.shape}.")
    try:
        classes, index = np.unique(y, return_inverse=True)
        complete = all(label is not None and label == label for label in classes)
    except TypeError:
        complete = False
    if not complete:
        raise BadInput(f"{name} has a missing label, or mixes text with numbers.")
    return classes, index


def standardized(X: Floats) -> Floats:
    """Each column at mean 0 and standard deviation 1 (dividing by n). A constant column becomes 0."""
    varies = np.ptp(X, axis=0) > 0
    return np.where(varies, X - X.mean(axis=0), 0.0) / np.where(varies, X.std(axis=0), 1.0)


def significant(value: float, digits: int = 3) -> float:
    """Rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")


def in_blocks(function: Callable[[NDArray[Any]], NDArray[Any]], X: NDArray[Any], width: int) -> NDArray[Any]:
    """function(X), a few rows at a time, where each row takes `width` numbers of working memory."""
    rows = max(100_000 // max(width, 1), 1)
    return np.concatenate([function(X[i : i + rows]) for i in range(0, len(X) or 1, rows)])
