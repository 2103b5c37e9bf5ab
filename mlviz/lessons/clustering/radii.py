"""The radii of DBSCAN and density peaks are in the data's units, so their sliders follow the data."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from mlviz.arrays import BadInput, Floats, significant
from mlviz.lessons.core.points import PLANE
from mlviz.lessons.core.settings import slider
from mlviz.unsupervised.dbscan import core_distances, knee
from mlviz.work import remember

LEAST, MOST = 1e-30, 1e30


def rounded_up(radius: float) -> float:
    """To a slider's three digits. Never down, which on a lattice would lose every neighbour at this distance."""
    radius = min(max(radius, LEAST), MOST)
    digit = 10 ** (np.floor(np.log10(radius)) - 2)
    return significant(np.ceil(radius / digit + 1e-6) * digit)


def _gaps(X: Floats) -> Floats:
    """The distances between points that differ."""
    gaps = pdist(X)
    return gaps[gaps > 0] if gaps.any() else np.ones(1)


@remember(16)
def eps_for(X: Floats, min_points: int) -> float:
    """The knee of the k-distance plot or, if repeated rows put that at 0, the least gap."""
    return rounded_up(knee(core_distances(X, min_points)) or float(_gaps(X).min()))


@remember(16)
def cutoff_for(X: Floats) -> float:
    """A twentieth of the pairs are this near."""
    return rounded_up(float(np.quantile(_gaps(X), 0.05)))


def radius_slider(label: str, in_use: Callable[[Any], float], about: str) -> Any:
    """0 stands for a radius that suits the data."""

    def suited(s: Any) -> dict[str, float]:
        value, width = 1.0, 1.0
        with suppress(BadInput):
            width = float(np.ptp(s.cloud().bounds.x))
            value = in_use(s)
        power = int(np.clip(np.ceil(np.log10(width or 1)), -26, 30))
        return {"low": float(f"1e{power - 3}"), "high": float(f"1e{power}"), "value": value}

    return slider(label, 0, 0, MOST, log=True, slider=suited, reset_by=PLANE, help=about)
