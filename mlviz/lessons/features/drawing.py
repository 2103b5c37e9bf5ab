"""Tiles and maps that the views share."""

from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds, Dataset, bounds_of
from mlviz.figures.chart import Mark
from mlviz.figures.field import Png, png
from mlviz.figures.marks import labels, points
from mlviz.figures.palette import RGB, color

LEVELS = 63  # few enough to compress well, and odd, so that zero has its own
SHEET, PEN = (241, 243, 246), (22, 28, 40)  # a picture looks the same in both themes
SIGNS = "Orange adds, blue takes away."


def _ramp(*stops: Any) -> Any:
    places, channels = np.linspace(0, 1, len(stops)), np.array(stops).T
    ramp = [np.interp(np.linspace(0, 1, LEVELS), places, channel) for channel in channels]
    return np.column_stack([*ramp, np.full(LEVELS, 255)]).astype(np.uint8)


_INK, _LIGHT, _SIGNED = _ramp(SHEET, PEN), _ramp((0, 0, 0), (255, 255, 255)), _ramp(RGB[0], SHEET, RGB[4])


def _painted(values: Floats, colors: Any) -> Png:
    square = values.reshape(round(values.size**0.5), -1)
    return png(np.rint(square.clip(0, 1) * (LEVELS - 1)).astype(np.uint8), colors)


def inked(values: Floats) -> Png:
    """A square picture, flat or not, where 1 is ink."""
    return _painted(values, _INK)


def lit(values: Floats) -> Png:
    """The same, where 1 is light."""
    return _painted(values, _LIGHT)


def signed(values: Floats, limit: float = 0) -> Png:
    """From blue at −limit to orange at +limit; by default as strong as it can be."""
    return _painted(0.5 + 0.5 * values / (limit or np.abs(values).max() or 1), _SIGNED)


def placed(data: Dataset, Z: Floats, size: float = 8, legend: bool = True) -> list[Mark]:
    """The rows at new places. A handwritten digit is marked by the digit that it is."""
    if data.classes == tuple("0123456789"):
        names, colors = [data.classes[k] for k in data.y], [color(k) for k in data.y]
        mark = labels(Z[:, 0], Z[:, 1], names, colors, size=1.6 * size)
        return [mark | {"textfont": mark["textfont"] | {"weight": 700}}]
    moved = Dataset(Z, data.y, ("", ""), data.classes, data.rows, data.bounds, data.credit)
    return points(moved, size=size, legend=legend)


def in_plane(Z: Floats) -> Floats:
    """The first two columns, with zeros for a second that is missing."""
    return Z[:, :2] if Z.shape[1] > 1 else np.c_[Z, np.zeros(len(Z))]


def square_bounds(Z: Floats, aspect: float = 1) -> Bounds:
    """Room for the rows at one scale on both axes, however flat they lie."""
    middle, reach = (Z.min(axis=0) + Z.max(axis=0)) / 2, np.ptp(Z, axis=0) / 2
    reach = np.maximum(reach, 0.01 * reach.max())
    return bounds_of(np.array([middle - reach, middle + reach])).widened(aspect)
