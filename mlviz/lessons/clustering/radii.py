"""The radii of DBSCAN and density peaks are in the data's units, so their sliders follow the data."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from mlviz.arrays import BadInput, Floats
from mlviz.lessons.core.specs import Number
from mlviz.unsupervised.dbscan import core_distances, knee
from mlviz.work import remember

LEAST, MOST = 1e-30, 1e30


def rounded_up(radius: float) -> float:
    """To a slider's three digits. Never down, which on a lattice would lose every neighbour at this distance."""
    radius = min(max(radius, LEAST), MOST)
    digit = 10 ** (np.floor(np.log10(radius)) - 2)
    return float(f"{np.ceil(radius / digit + 1e-6) * digit:.3g}")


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


@dataclass(frozen=True, kw_only=True)
class Radius(Number):
    """0 stands for a radius that suits the data."""

    in_use: Callable[[Any], float]
    low: float = 0
    high: float = MOST
    log: bool = True

    def control(self, settings: Any) -> dict[str, Any]:
        value, width = 1.0, 1.0
        with suppress(BadInput):
            width = float(np.ptp(settings.cloud().bounds.x))
            value = self.in_use(settings)
        power = int(np.clip(np.ceil(np.log10(width or 1)), -26, 30))
        ends = {"low": float(f"1e{power - 3}"), "high": float(f"1e{power}")}
        return super().control(settings) | ends | {"value": value}
