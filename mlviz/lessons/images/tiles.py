"""Rows of pixels as small pictures, and the figures under them."""

from math import isqrt

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.field import Png, png
from mlviz.figures.palette import RGB
from mlviz.work import remember


@remember(600)
def picture(pixels: Floats) -> Png:
    """Light ink on a dark ground, as on the canvas."""
    return png(np.rint(255 * pixels).astype(np.uint8).reshape(isqrt(pixels.size), -1))


@remember(120)
def signed(weights: Floats) -> Png:
    """Positive in light orange and negative in a darker blue, on a scale of the picture's own."""
    level = weights.reshape(isqrt(weights.size), -1, 1) / (np.quantile(np.abs(weights), 0.99) or 1)
    shade = np.where(level > 0, (255, 190, 70), RGB[0]) * np.minimum(np.abs(level), 1)
    return png(shade.astype(np.uint8))
