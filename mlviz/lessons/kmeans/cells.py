"""Voronoi cells as exact polygons."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds
from mlviz.figures.chart import Mark
from mlviz.figures.field import listed, vector
from mlviz.figures.marks import joined, stroke
from mlviz.figures.palette import MUTED, color

Point = tuple[float, float]
SIDE = 10_000  # of the picture, in its own units


def cell(centers: Floats, k: int, bounds: Bounds) -> list[Point]:
    """The corners of the part of the bounds that is nearest to centre k."""
    (x0, x1), (y0, y1) = bounds
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    ax, ay = centers[k].tolist()
    for j, (bx, by) in enumerate(centers.tolist()):
        if (bx, by) == (ax, ay):
            corners = corners if j >= k else []  # a tie goes to the first
            continue
        # Positive beyond the bisector of the two centres.
        beyond = [(x - (ax + bx) / 2) * (bx - ax) + (y - (ay + by) / 2) * (by - ay) for x, y in corners]
        kept = []
        for i, (x, y) in enumerate(corners):
            if (beyond[i] > 0) != (beyond[i - 1] > 0):
                t, (px, py) = beyond[i] / (beyond[i] - beyond[i - 1]), corners[i - 1]
                kept.append((x + t * (px - x), y + t * (py - y)))
            if beyond[i] <= 0:
                kept.append((x, y))
        corners = kept
    return corners


def cells(centers: Floats, bounds: Bounds) -> list[Mark]:
    """The tints as one picture and the edges as one line, since the browser pays for each mark."""
    found = (cell(centers, k, bounds) for k in range(len(centers)))
    outlines = [np.array(corners + corners[:1]).reshape(-1, 2) for corners in found]
    (x0, x1), (y0, y1) = bounds
    tints = "".join(
        f'<polygon points="{listed(SIDE * (outline - [x0, y1]) / [x1 - x0, y0 - y1])}" fill="{color(k, 0.11)}"/>'
        for k, outline in enumerate(outlines)
    )
    return [vector(bounds, (SIDE, SIDE), tints), stroke(joined(outlines), MUTED, width=1)]
