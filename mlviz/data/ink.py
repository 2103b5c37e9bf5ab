"""A square drawing as a canvas and a link hold it: one hex digit of ink per pixel, row by row."""

from math import isqrt

import numpy as np

from mlviz.arrays import Floats


def to_hex(ink: Floats) -> str:
    return np.rint(15 * ink).astype(np.uint8).tobytes().hex()[1::2]


def from_hex(text: str) -> Floats:
    return np.array([int(digit, 16) / 15 for digit in text]).reshape(isqrt(len(text)), -1)
