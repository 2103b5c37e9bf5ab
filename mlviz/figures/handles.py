"""The handles that several lessons have."""

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import Floats, significant
from mlviz.figures.chart import Handle
from mlviz.figures.palette import color


def probe_handle(place: ArrayLike, label: str = "Probe") -> Handle:
    """It sets the setting `probe`, and comes to a press anywhere on the chart."""
    x, y = np.ravel(place).tolist()
    return Handle("probe", x, y, label, look="probe", anywhere=True)


def center_handles(centers: Floats) -> list[Handle]:
    """Each is named by its row."""
    return [
        Handle(str(j), x, y, f"Centre {j + 1}", color=color(j), look="center")
        for j, (x, y) in enumerate(centers.tolist())
    ]


def centers_after(centers: Floats, name: str, x: float, y: float) -> tuple[float, ...]:
    """All the centres in one flat setting, once one of their handles has been dragged."""
    moved = centers.copy()
    moved[int(name) % len(moved)] = x, y
    return tuple(significant(value, 12) for value in moved.ravel())
