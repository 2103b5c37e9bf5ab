"""Gaussian clouds in the plane, whose true shape a method may keep or lose."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.data.edits import on_canvas
from mlviz.data.generators import CANVAS


@dataclass(frozen=True)
class Cloud:
    label: str
    centers: list[list[float]]
    stretches: list[list[list[float]]]  # for each centre, the matrix that shapes its noise
    size: int


def _round(spread: float) -> list[list[float]]:
    return [[spread, 0], [0, spread]]


CLOUDS = {
    "cloud": Cloud("Tilted cloud", [[0, 0]], [[[1.15, 0.72], [-0.24, 0.38]]], 100),
    "sizes": Cloud("Wide and tight", [[-1.7, 0], [3.2, 0]], [_round(0.8), _round(0.08)], 150),
    "gaps": Cloud("Near and far", [[-3.3, 0], [-2.3, 0], [3.3, 0]], [_round(0.09)] * 3, 150),
}


def cloud(name: str, seed: int) -> Dataset:
    """Each cluster gets as many points as the others."""
    shape = CLOUDS[name]
    y = np.arange(shape.size) % len(shape.centers)
    normal = np.random.default_rng(seed).standard_normal((shape.size, 1, 2))
    X = np.array(shape.centers)[y] + (normal @ np.array(shape.stretches)[y])[:, 0]
    return on_canvas(CANVAS, X, y, len(shape.centers), f"Generated: {shape.label.lower()}, seed {seed}.")
