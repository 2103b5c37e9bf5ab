"""Panels stacked in one chart, over one x axis: they line up exactly, and the browser draws once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import Floats
from mlviz.figures.chart import Mark
from mlviz.figures.marks import joined, polygons, stroke

SMOOTH = {"simplify": False}  # Plotly otherwise drops nodes, and a bell shows corners


@dataclass(frozen=True)
class Panel:
    """A band of the chart's height, in which values run from 0 to `top`."""

    base: float
    height: float
    top: float = 1.0

    def y(self, values: ArrayLike) -> Floats:
        return np.asarray(self.base + self.height * np.asarray(values) / self.top)

    def path(self, x: Floats, values: ArrayLike) -> Floats:
        """A curve, cut off at the top of the panel."""
        return np.column_stack([x, self.y(np.minimum(values, self.top))])

    def under(self, x: Floats, values: ArrayLike) -> Floats:
        """The polygon between a curve and the base."""
        return self.path(np.r_[x[0], x, x[-1]], np.r_[0, values, 0])

    def box(self, left: float, right: float) -> Floats:
        return self.under(np.array([left, right]), [self.top, self.top])

    def ticks(self) -> dict[float, str]:
        """Two to four round values."""
        power = 10 ** np.floor(np.log10(self.top / 2))
        step = max(each * power for each in (1, 2, 5) if each * power <= self.top / 2 * 1.001)
        step *= 2 if self.top / step >= 4 else 1
        values = step * np.arange(int(self.top / step * 1.001) + 1)
        return {float(self.y(value)): f"{value:.3g}" for value in values}

    def title(self, text: str) -> Mark:
        place = {"xref": "x domain", "x": 0.005, "y": self.base + self.height, "xanchor": "left"}
        look = {"yanchor": "bottom", "showarrow": False, "font": {"size": 13.5, "weight": 600}}
        return {"layer": "annotations", "item": {"text": text, **place, **look}}


def stroked(paths: list[Floats], color: str, name: str = "", **more: Any) -> Mark:
    """Paths from any of the panels, as one trace."""
    return stroke(joined(paths), color, name, line=SMOOTH, **more)


def filled(outlines: list[Floats], color: str, name: str = "") -> Mark:
    return polygons(joined(outlines), color, name)


def histogram(values: Floats, span: float) -> tuple[Floats, Floats]:
    """The outline of a histogram of area 1, with bins no finer than a hundredth of `span`."""
    width = max(2 * float(values.std()) / len(values) ** (1 / 3), span / 100)
    gaps = np.diff(np.unique(values))
    # Rounded measurements need a whole number of steps in each bin, or the bars alternate.
    step = min(float(gaps.min()), 2 * width) if len(gaps) else width
    width = max(round(width / step), 1) * step if step > width / 50 else width
    start = values.min() - min(step, width) / 2
    counts = np.bincount(((values - start) // width).astype(np.intp))
    edges = start + width * np.arange(len(counts) + 1)
    return np.repeat(edges, 2)[1:-1], np.repeat(counts / (len(values) * width), 2)


def regions(x: Floats, scores: Floats) -> list[tuple[float, float, int]]:
    """(left, right, column) for each stretch in which one column of the scores is the largest."""
    best = scores.argmax(axis=1)
    at = np.flatnonzero(np.diff(best))
    before = scores[at, best[at]] - scores[at, best[at + 1]]
    after = scores[at + 1, best[at]] - scores[at + 1, best[at + 1]]
    edges = np.r_[x[0], x[at] + (x[at + 1] - x[at]) * before / (before - after), x[-1]].tolist()
    return list(zip(edges[:-1], edges[1:], best[np.r_[0, at + 1]].tolist(), strict=True))
