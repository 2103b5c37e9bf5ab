"""The records that carry data to a lesson."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from mlviz.arrays import Floats, Ints

Range = tuple[float, float]


class Bounds(NamedTuple):
    """The part of the plane that a picture shows."""

    x: Range
    y: Range

    def widened(self, aspect: float = 4 / 3) -> "Bounds":
        """Grown about its middle until width / height = aspect, to fill a stage at one scale."""
        width = max(self.x[1] - self.x[0], (self.y[1] - self.y[0]) * aspect)
        x, y = sum(self.x) / 2, sum(self.y) / 2
        return Bounds((x - width / 2, x + width / 2), (y - width / aspect / 2, y + width / aspect / 2))

    def at(self, across: float, up: float) -> Floats:
        """The point at these shares of the width and the height."""
        return np.array([np.interp(across, (0, 1), self.x), np.interp(up, (0, 1), self.y)])

    def nearest(self, place: ArrayLike) -> Floats:
        """The place itself, or the nearest one inside."""
        return np.asarray(np.clip(np.asarray(place), *np.transpose(self)))


def range_of(values: Floats, pad: float = 0.08) -> Range:
    """A padded range that holds the values and is never empty."""
    if values.size == 0:
        return -1.0, 1.0
    low, high = float(values.min()), float(values.max())
    margin = pad * (high - low) or 0.5 * abs(low) or 1.0
    return low - margin, high + margin


def bounds_of(X: Floats) -> Bounds:
    """Of the first two features. A single one stands on both axes."""
    return Bounds(range_of(X[:, 0]), range_of(X[:, min(1, X.shape[1] - 1)]))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Numeric rows. Names are raw text, which may come from a user's file."""

    X: Floats  # (n, d)
    y: Ints  # (n,) index into `classes`; all 0 without labels
    features: tuple[str, ...]
    classes: tuple[str, ...]
    rows: Ints  # (n,) position in the source; negative for a drawn point
    bounds: Bounds  # of the first two features, steady while points are dragged
    credit: str
    notes: tuple[str, ...] = ()  # what was dropped or sampled: the page shows these

    def take(self, keep: NDArray[Any]) -> Self:
        return replace(self, X=self.X[keep], y=self.y[keep], rows=self.rows[keep])

    def columns(self, which: list[int]) -> Self:
        """Only these features, on bounds of their own."""
        X = self.X[:, which]
        return replace(self, X=X, features=tuple(self.features[j] for j in which), bounds=bounds_of(X))

    def unlabelled(self) -> Self:
        return replace(self, y=np.zeros_like(self.y), classes=("points",))

    def noting(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))

    def at_most(self, limit: int) -> Self:
        """A seeded, stratified sample if there are more than `limit` rows. Drawn points all stay."""
        source = np.flatnonzero(self.rows >= 0)
        if len(source) <= limit:
            return self
        keep = np.r_[source[stratified(self.y[source], limit)], np.flatnonzero(self.rows < 0)]
        return self.take(keep).noting(sample_note(len(keep), len(self.y)))

    def frame(self, **outputs: Any) -> pd.DataFrame:
        """The rows, with a model's outputs as further columns."""
        columns: list[tuple[str, Any]] = list(zip(self.features, self.X.T, strict=True))
        if len(self.classes) > 1:
            columns.append(("class", np.array(self.classes)[self.y]))
        return table_of([*columns, *outputs.items()])


@dataclass(frozen=True, eq=False)
class Categories:
    """Items described by words. Every value is text."""

    table: pd.DataFrame  # one column per attribute
    names: tuple[str, ...]  # one per item
    labels: tuple[str, ...]  # each item's known class, or empty
    label: str  # what the classes are called
    credit: str
    notes: tuple[str, ...] = ()

    def narrowed(self, most: int) -> Self:
        """With no more than the first `most` attributes."""
        if self.table.shape[1] <= most:
            return self
        note = f"Using the first {most} of {self.table.shape[1]:,} attributes."
        return replace(self, table=self.table.iloc[:, :most], notes=(*self.notes, note))

    def frame(self, **outputs: Any) -> pd.DataFrame:
        """The items, with a model's outputs as further columns."""
        known = [(self.label, self.labels)] if self.labels else []
        attributes = [(str(name), column.to_numpy()) for name, column in self.table.items()]
        return table_of([("item", self.names), *attributes, *known, *outputs.items()])


def distinct(names: list[str]) -> list[str]:
    """Repeated names get a number: a, a (2), a (3)."""
    seen: dict[str, None] = {}
    for name in names:
        unique, count = name, 1
        while unique in seen:
            count += 1
            unique = f"{name} ({count})"
        seen[unique] = None
    return list(seen)


def table_of(columns: list[tuple[str, Any]]) -> pd.DataFrame:
    names = distinct([name for name, _ in columns])
    return pd.DataFrame({name: values for name, (_, values) in zip(names, columns, strict=True)})


def stratified(y: Ints, size: int) -> Ints:
    """`size` row numbers in order, with each class in proportion and none left out."""
    order = np.random.default_rng(0).permutation(len(y))
    order = order[np.argsort(y[order].astype(np.int16), kind="stable")]
    counts = np.bincount(y)
    rank = np.arange(len(y)) - (np.cumsum(counts) - counts)[y[order]]
    return np.sort(order[np.argpartition(rank / counts[y[order]], size - 1)[:size]])


def sample_note(kept: int, total: int) -> str:
    return f"Using a seeded, stratified sample: {kept:,} of {total:,} rows."
