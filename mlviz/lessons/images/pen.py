"""Pen strokes for the canvas to start from."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.ink import to_hex

SIDE, BRUSH = 48, 1.6  # of the canvas for digits, in its pixels

# Strokes are separated by commas. Each point is two digits, across then down, on a grid from 0 to 9.
DIGITS = (
    "40 21 13 16 28 49 68 76 73 61 40",
    "50 49",
    "12 21 40 61 72 64 46 19 49 89",
    "11 30 50 71 63 34 65 76 78 59 39 18",
    "40 23 15 16 86, 63 59",
    "70 20 24 44 65 76 78 59 39 18",
    "60 41 23 16 28 49 68 77 65 45 26",
    "10 70 63 39, 35 85",
    "40 21 22 44 66 78 59 39 18 26 44 62 61 40",
    "71 50 30 11 13 34 54 73 71 76 68 49 29",
)


def path(stroke: str) -> Floats:
    """A stroke's points in the unit square, with the corners rounded by Chaikin's rule."""
    points = np.array([[int(across), int(down)] for across, down in map(list, stroke.split())]) / 9
    for _ in range(2):
        cuts = np.stack([0.8 * points[:-1] + 0.2 * points[1:], 0.2 * points[:-1] + 0.8 * points[1:]], axis=1)
        points = np.r_[points[:1], cuts.reshape(-1, 2), points[-1:]]
    return np.asarray(points)


def inked(paths: Sequence[Floats]) -> Floats:
    """The canvas after the brush has followed these paths, given in shares of its side."""
    starts = np.concatenate([each[:-1] for each in paths]) * SIDE - 0.5
    steps = np.concatenate([np.diff(each, axis=0) for each in paths]) * SIDE
    offsets = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T[:, None] - starts
    along = np.clip((offsets * steps).sum(axis=2) / ((steps**2).sum(axis=1) + 1e-12), 0, 1)
    distance = np.linalg.norm(offsets - along[:, :, None] * steps, axis=2).min(axis=1)
    return np.asarray(np.clip(BRUSH + 0.5 - distance, 0, 1).reshape(SIDE, SIDE))


@cache
def written(strokes: str) -> str:
    """The strokes, a little off centre as a hand would put them."""
    return to_hex(inked([(0.2, 0.14) + (0.54, 0.68) * path(each) for each in strokes.split(",")]))
