"""Values over the plane: a small PNG for the shading, and traced lines for what must be crisp."""

import io
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds
from mlviz.figures.chart import Mark
from mlviz.figures.marks import joined, stroke
from mlviz.figures.palette import INK, RGB

SHADES = 24  # per class, so that ten classes fit a 256-colour PNG
PALE = 0.3  # the opacity of the strongest shade


@dataclass(frozen=True)
class Grid:
    """Evenly spaced nodes over the bounds, edges included."""

    bounds: Bounds
    nx: int = 88
    ny: int = 66

    @cached_property
    def x(self) -> Floats:
        return np.linspace(*self.bounds.x, self.nx)

    @cached_property
    def y(self) -> Floats:
        return np.linspace(*self.bounds.y, self.ny)

    @cached_property
    def points(self) -> Floats:
        """(ny * nx, 2), row by row from the bottom. Values over a grid come in this order."""
        return np.column_stack([np.tile(self.x, self.ny), np.repeat(self.y, self.nx)])


@dataclass(frozen=True)
class Png:
    content: bytes


def png(pixels: NDArray[np.uint8], colors: NDArray[np.uint8] | None = None) -> Png:
    """From (h, w) grey, (h, w, 3 or 4) colour, or (h, w) indices into RGBA `colors`. Top row first."""
    image = Image.fromarray(np.ascontiguousarray(pixels))
    if colors is not None:
        image.putpalette(colors.tobytes(), "RGBA")
    file = io.BytesIO()
    image.save(file, "png", compress_level=1)
    return Png(file.getvalue())


def _image(source: Png | str, layer: str, **place: float) -> Mark:
    item = {"source": source, "xref": "x", "yref": "y", "sizing": "stretch", "layer": layer, **place}
    return {"layer": "images", "item": item}


def backdrop(grid: Grid, pixels: NDArray[np.uint8], colors: NDArray[np.uint8] | None = None) -> Mark:
    """One pixel centred on each node, behind the other marks."""
    (x0, x1), (y0, y1) = grid.bounds
    dx, dy = (x1 - x0) / (grid.nx - 1), (y1 - y0) / (grid.ny - 1)
    source = png(pixels.reshape(grid.ny, grid.nx, *pixels.shape[1:])[::-1], colors)
    return _image(source, "below", x=x0 - dx / 2, y=y1 + dy / 2, sizex=x1 - x0 + dx, sizey=y1 - y0 + dy)


def listed(places: Floats) -> str:
    """The `points` of an SVG shape, in whole units."""
    return " ".join(map(str, places.round().astype(int).ravel().tolist()))


def vector(bounds: Bounds, size: Sequence[float], body: str, layer: str = "below") -> Mark:
    """SVG of this width and height, over the bounds. It holds any number of shapes for the price of one mark."""
    (x0, x1), (y0, y1) = bounds
    box = f'viewBox="0 0 {size[0]} {size[1]}" preserveAspectRatio="none"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{body}</svg>'
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return _image(source, layer, x=x0, y=y1, sizex=x1 - x0, sizey=y1 - y0)


def shading(grid: Grid, labels: Ints | int, strength: Floats | float, opacity: float = PALE) -> Mark:
    """Each node in its class's colour, as strong as `strength` (0 to 1). Translucent, so it suits both themes."""
    level = np.rint(np.clip(strength, 0, 1) * (SHADES - 1)).astype(np.uint8)
    index = np.asarray(labels) % len(RGB) * SHADES + level
    used = int(index.max()) // SHADES + 1
    alpha = np.tile(np.linspace(0, 255 * opacity, SHADES), used)
    colors = np.c_[np.repeat(RGB[:used], SHADES, axis=0), alpha].astype(np.uint8)
    return backdrop(grid, index.astype(np.uint8), colors)


def level_lines(grid: Grid, values: Floats, levels: list[float]) -> list[Floats]:
    tracer = contourpy.contour_generator(
        grid.x, grid.y, values.reshape(grid.ny, grid.nx), line_type="Separate"
    )
    return [np.asarray(path) for level in levels for path in tracer.lines(level)]


def contours(
    grid: Grid, values: Floats, levels: list[float], color: str = INK, name: str = "", **more: Any
) -> Mark:
    return stroke(joined(level_lines(grid, values, levels)), color, name, **more)


def _along(grid: Grid, values: Floats, path: Floats) -> Floats:
    """(nodes, m) values at the vertices of a traced path, each of which lies between two nodes."""
    low, high = np.transpose(grid.bounds)
    last = np.array([grid.nx - 1, grid.ny - 1])
    place = (np.nan_to_num((path - low) / (high - low)) * last).clip(0, last)
    corner = np.minimum(place.astype(np.intp), last - 1)
    node, (u, v) = corner @ [1, grid.nx], (place - corner).T[:, :, None]
    below, above = ((1 - u) * values[row] + u * values[row + 1] for row in (node, node + grid.nx))
    return np.asarray((1 - v) * below + v * above)


def _clipped(path: Floats, leads: Floats) -> Floats:
    """The parts of a path on which none of the (vertices, m) leads is negative."""
    a, b = leads[:-1], leads[1:]
    zero = np.divide(a, a - b, out=np.zeros_like(a), where=(a < 0) != (b < 0))
    # Each segment is kept from `enter` to `leave`, as shares of its length.
    enter, leave = np.where(a < 0, zero, 0).max(axis=1), np.where(b < 0, zero, 1).min(axis=1)
    start, step = path[:-1], np.diff(path, axis=0)
    kept = (enter < leave) & ~np.isnan(step[:, 0])
    goes_on = kept[:-1] & kept[1:] & (leave[:-1] == 1)
    pieces = np.stack([start + enter[:, None] * step, start + leave[:, None] * step, step * np.nan], axis=1)
    return np.asarray(pieces[kept[:, None] & np.c_[np.r_[True, ~goes_on], kept, np.r_[~goes_on, True]]])


def boundary(grid: Grid, scores: Floats, color: str = INK, name: str = "", **more: Any) -> Mark:
    """Where the largest of the (nodes, classes) scores changes hands. Logs trace more smoothly than probabilities.

    Each pair's tie is traced once, and cut where a third class leads.
    """
    ties = {
        pair: joined(level_lines(grid, scores[:, pair[0]] - scores[:, pair[1]], [0.0]))
        for pair in combinations(range(scores.shape[1]), 2)
    }
    path = np.concatenate([joined([]), *ties.values()])
    if len(ties) > 1 and len(path):
        pairs = np.repeat(list(ties), [len(tie) for tie in ties.values()], axis=0)
        there = _along(grid, scores, path)
        leads = np.take_along_axis(there, pairs, axis=1).max(axis=1, keepdims=True) - there
        path = _clipped(path, leads)
    return stroke(path, color, name, **{"width": 2, **more})


def confidence(grid: Grid, probabilities: Floats, classes: Ints | None = None) -> Mark:
    """The likeliest class at each node, fading to nothing where all are equally likely."""
    k = probabilities.shape[1]
    best = probabilities.argmax(axis=1)
    lead = (probabilities[np.arange(len(best)), best] * k - 1) / max(k - 1, 1)
    return shading(grid, best if classes is None else classes[best], lead)
