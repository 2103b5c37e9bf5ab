"""What a user did to a plane of points, kept as differences from the source."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds, Dataset, range_of

ERASED = -1


class Edit(NamedTuple):
    row: int  # a row of the source, or negative for a drawn point
    x: float
    y: float
    label: int  # or ERASED


Edits = tuple[Edit, ...]


def added(edits: Edits, x: float, y: float, label: int) -> Edits:
    return (*edits, Edit(min([0, *(edit.row for edit in edits)]) - 1, x, y, label))


def moved(edits: Edits, edit: Edit) -> Edits:
    if any(old.row == edit.row for old in edits):
        return tuple(edit if old.row == edit.row else old for old in edits)
    return (*edits, edit)


def erased(edits: Edits, row: int) -> Edits:
    if row < 0:
        return tuple(edit for edit in edits if edit.row != row)
    return moved(edits, Edit(row, 0.0, 0.0, ERASED))


def edited(data: Dataset, edits: Edits) -> Dataset:
    """Two-feature data with the edits applied. Rows keep their order, and drawn points come last."""
    if not edits:
        return data
    X, y, rows = data.X.tolist(), data.y.tolist(), data.rows.tolist()
    position = {row: index for index, row in enumerate(rows)}
    for edit in edits:
        if edit.row in position:
            X[position[edit.row]] = [edit.x, edit.y]
            y[position[edit.row]] = edit.label if edit.label == ERASED else y[position[edit.row]]
        elif edit.row < 0:
            X.append([edit.x, edit.y])
            y.append(edit.label)
            rows.append(edit.row)
    extra = tuple(f"class {k + 1}" for k in range(len(data.classes), max(y, default=0) + 1))
    result = replace(
        data,
        X=np.array(X, dtype=float).reshape(-1, 2),
        y=np.array(y, dtype=np.intp),
        rows=np.array(rows, dtype=np.intp),
        classes=data.classes + extra,
        credit=f"{data.credit} Edited on this page.",
    )
    result = result.take(result.y != ERASED)
    return replace(result, bounds=holding(data.bounds, result))


def holding(bounds: Bounds, data: Dataset) -> Bounds:
    """The same bounds, grown only on a side where a point lies outside."""
    sides = []
    for (low, high), values in zip(bounds, data.X.T, strict=True):
        wide = range_of(np.r_[values, low, high], pad=0.02)
        sides.append((wide[0] if (values < low).any() else low, wide[1] if (values > high).any() else high))
    return Bounds(*sides)


def on_canvas(
    canvas: Bounds, X: Floats, y: Ints, n_classes: int, credit: str, features: tuple[str, str] = ("x₁", "x₂")
) -> Dataset:
    """Made-up points of classes A, B, ..., on bounds that grow only if they must."""
    data = Dataset(X, y, features, tuple("ABCDEFGHIJ"[:n_classes]), np.arange(len(y)), canvas, credit)
    return replace(data, bounds=holding(canvas, data))
