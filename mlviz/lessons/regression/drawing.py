"""What the views of this lesson draw alike: the data is blue, the model green, and its errors orange."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.chart import Mark
from mlviz.figures.marks import curve, dots, grabbable, point_size
from mlviz.figures.palette import color
from mlviz.lessons.core.script import array

DATA, ERROR, MODEL, OTHER = 0, 1, 2, 3  # places in the palette


def sample(data: Dataset, name: str = "", scale: float = 1.2) -> Mark:
    return grabbable(dots(data.X, color(DATA), size=scale * point_size(len(data.X)), name=name), data)


def straight(data: Dataset, theta: Floats, tint: str, name: str, width: float, dash: str = "solid") -> Mark:
    """The line θ₀ + θ₁x, across the picture."""
    ends = np.array(data.bounds.x)
    return curve(ends, theta[0] + theta[1] * ends, tint, name, width, dash)


def tidy(error: float, y: Floats, power: int = 2) -> float:
    """0 for a mean error, in units of y to this power, that is only rounding."""
    return 0.0 if error <= (1e-11 * np.ptp(y) + 4e-15 * np.abs(y).max()) ** power else float(error)


def xy_lines(data: Dataset) -> str:
    """Defines `x` and `y` in a script."""
    return f"{array('x', data.X[:, 0])}\n{array('y', data.X[:, 1])}"
