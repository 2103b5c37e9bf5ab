"""Square pictures as rows of pixels: moving them, spoiling them, and preparing a drawn digit."""

from math import isqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from mlviz.arrays import BadInput, Floats, Ints, as_matrix

# The training digits are bitmaps of 32 x 32, on which a digit is about 20 wide and covers about 312 pixels.
BITMAP, WIDTH, INK = 32, 20, 312


def squares(X: Floats) -> Floats:
    """(n, side²) rows as (n, side, side) pictures."""
    side = isqrt(X.shape[1])
    if side * side != X.shape[1]:
        raise BadInput(f"{X.shape[1]} pixels do not make a square picture.")
    return X.reshape(len(X), side, side)


def shifted(X: Floats, by: int | Ints, down: bool = False) -> Floats:
    """Each picture moved `by` pixels to the right, or down. What leaves the frame is lost, and blank comes in."""
    pictures, axis = squares(X), 1 if down else 2
    source = np.expand_dims(np.arange(pictures.shape[axis]) - np.reshape(by, (-1, 1)), 3 - axis)
    inside = (source >= 0) & (source < pictures.shape[axis])
    return np.where(inside, np.take_along_axis(pictures, source * inside, axis), 0).reshape(X.shape)


def noisy(X: Floats, sd: float, seed: int = 0) -> Floats:
    """Independent Gaussian noise on each pixel, with the ink then clipped to [0, 1]."""
    if sd == 0:
        return X
    noise = np.random.default_rng(seed).standard_normal(X.shape, dtype=np.float32)
    return np.clip(X + sd * noise, 0, 1)


def neighbour_correlation(X: Floats, y: Ints) -> float:
    """How far a pixel and the one below it depart from their class's mean picture together."""
    moments = np.zeros((2, 2))
    for k in np.unique(y):
        residuals = squares(X[y == k].astype(float))
        residuals -= residuals.mean(axis=0)
        pairs = np.stack([residuals[:, :-1].ravel(), residuals[:, 1:].ravel()])
        moments += pairs @ pairs.T
    return float(moments[0, 1] / np.sqrt(moments[0, 0] * moments[1, 1]))


def centred(drawing: ArrayLike) -> Floats:
    """A drawing of any size and place as a 32 x 32 bitmap, with the training digits' size and weight."""
    ink = as_matrix(drawing, "The drawing")
    rows, columns = np.nonzero(ink >= 0.5)
    if len(rows) == 0:
        return np.zeros((BITMAP, BITMAP))

    # The slant is the least-squares slope of column on row. Undo only part of it: a 7 leans by nature.
    slant = 0.6 * np.clip(np.mean((rows - rows.mean()) * columns) / (rows.var() + 1), -0.6, 0.6)
    upright = columns - slant * rows

    # Fit the ink's box to the frame, less room to thicken. A narrow 1 is not stretched into a block.
    height, width = np.ptp(rows) + 1, np.ptp(upright) + 1
    down = max(height, width / 2) / (BITMAP - 2)
    across = max(width / (WIDTH - 3), down / 1.5)
    dy, dx = np.indices((BITMAP, BITMAP)) - (BITMAP - 1) / 2
    y = (rows.min() + rows.max()) / 2 + down * dy
    x = (upright.min() + upright.max()) / 2 + across * dx + slant * y
    fitted = ndimage.map_coordinates(ink, [y, x], order=1, mode="grid-constant")
    if not fitted.any():
        return np.zeros((BITMAP, BITMAP))

    # Thicken or thin the strokes: keep the pixels that lie deepest in them, or nearest to them.
    stroke = fitted >= fitted.max() / 2
    depth = ndimage.distance_transform_edt(stroke) - ndimage.distance_transform_edt(~stroke)
    depth = ndimage.gaussian_filter(depth, 0.8)
    level = np.clip(np.sort(depth, axis=None)[-INK], -3.5, 0.8)
    return np.asarray(depth >= level, dtype=float)


def reduced(bitmap: Floats) -> Floats:
    """The share of ink in each block of 4 x 4, as one row of 64 pixels."""
    return np.asarray(bitmap.reshape(8, 4, 8, 4).mean(axis=(1, 3)).reshape(1, 64))
