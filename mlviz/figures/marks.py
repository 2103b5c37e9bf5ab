"""The marks that lessons share. Keywords that are not named go to the Plotly trace."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.figures import palette
from mlviz.figures.chart import Mark
from mlviz.figures.palette import INK, MUTED, PAPER

# At one nominal size, Plotly's markers differ in how large they look.
OPTICAL = {
    "square": 0.9,
    "triangle-up": 1.3,
    "triangle-down": 1.3,
    "diamond": 0.92,
    "cross": 1.1,
    "x": 1.1,
    "star": 1.15,
}


def trace(x: ArrayLike, y: ArrayLike, name: str = "", **more: Any) -> Mark:
    """A scatter trace. It answers the pointer only if it has `hovertext`."""
    hover = "text" if "hovertext" in more else "skip"
    return {
        "type": "scatter",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": name,
        "hoverinfo": hover,
    } | more


def point_size(n: int) -> float:
    return 10 if n <= 120 else 8.5 if n <= 400 else 6 if n <= 1000 else 4.5


def dots(
    X: Floats, color: Any = INK, symbol: str = "circle", size: Any = 8, name: str = "", **more: Any
) -> Mark:
    """Markers at the rows of X. `color` and `size` may be one per row."""
    marker = {
        "color": color,
        "symbol": symbol,
        "size": size * OPTICAL.get(symbol.removesuffix("-open"), 1),
        "opacity": 1,
        "line": {"color": PAPER, "width": 0.8},
    }
    if symbol.endswith("-open"):
        marker["line"] = {"width": 1.6}
    return trace(X[:, 0], X[:, 1], name, mode="markers", marker=marker, **more)


def grabbable(mark: Mark, data: Dataset, which: Any = slice(None)) -> Mark:
    """Tell the stage which rows of the data a mark shows, so that they can be moved and erased."""
    return mark | {"meta": {"rows": data.rows[which]}}


def points(
    data: Dataset, groups: Ints | None = None, *, size: Any = None, hollow: bool = False, legend: bool = True
) -> list[Mark]:
    """The rows in the colour and shape of their class, or of `groups`, where −1 is grey."""
    labels = data.y if groups is None else groups
    size = point_size(len(labels)) if size is None else size
    marks = []
    for k in np.unique(labels).tolist():
        mine = labels == k
        mark = dots(
            data.X[mine],
            palette.color(k) if k >= 0 else MUTED,
            palette.symbol(max(k, 0)) + "-open" * hollow,
            size[mine] if np.ndim(size) else size,
            data.classes[k] if legend and groups is None and len(data.classes) > 1 else "",
        )
        marks.append(grabbable(mark, data, mine))
    return marks


def rings(X: Floats, name: str = "", color: str = INK, size: Any = 17) -> Mark:
    """Circles around points, to single them out."""
    marker = {"color": color, "symbol": "circle-open", "size": size, "line": {"width": 1.3}}
    return trace(X[:, 0], X[:, 1], name, mode="markers", marker=marker)


def curve(
    x: ArrayLike,
    y: ArrayLike,
    color: str = INK,
    name: str = "",
    width: float = 2.5,
    dash: str = "solid",
    **more: Any,
) -> Mark:
    """A line through the points. NaN leaves a gap."""
    line = {"color": color, "width": width, "dash": dash, **more.pop("line", {})}
    return trace(x, y, name, **{"mode": "lines", "line": line, **more})


def area(x: ArrayLike, y: ArrayLike, color: str, name: str = "", fill: str = "tozeroy") -> Mark:
    """The area under a curve or, with fill="toself", inside polygons. Give it a translucent colour."""
    return trace(x, y, name, mode="none", fill=fill, fillcolor=color)


def stroke(path: Floats, color: str = INK, name: str = "", width: float = 2.5, **more: Any) -> Mark:
    """A curve through the rows of an (m, 2) path."""
    return curve(path[:, 0], path[:, 1], color, name, width, **more)


def polygons(path: Floats, color: str, name: str = "") -> Mark:
    """The inside of an (m, 2) outline, or of several that are `joined`."""
    return area(path[:, 0], path[:, 1], color, name, "toself")


def joined(paths: list[Floats]) -> Floats:
    """Several (m, 2) paths as one, with a gap after each."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([part for path in paths for part in (path, gap)] or [gap[:0]])


def segments(
    starts: Floats, ends: Floats, color: str = MUTED, name: str = "", width: float = 1.2, **more: Any
) -> Mark:
    """A line from each start to its end, all in one trace."""
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    return stroke(path, color, name, width, **more)


def ellipse(
    mean: Floats, covariance: Floats, color: str, sigmas: float = 2, name: str = "", **more: Any
) -> Mark:
    """The points at Mahalanobis distance `sigmas` from the mean."""
    variances, axes = np.linalg.eigh(covariance)
    angle = np.linspace(0, 2 * np.pi, 65)
    path = mean + sigmas * (np.c_[np.cos(angle), np.sin(angle)] * np.sqrt(variances.clip(0))) @ axes.T
    return stroke(path, color, name, **{"width": 2, **more})


def bars(x: ArrayLike, y: ArrayLike, color: str, name: str = "", width: float = 0.8) -> Mark:
    """A rectangle about each x, from 0 up to its y."""
    across = np.asarray(x)[:, None] + width * np.array([-0.5, -0.5, 0.5, 0.5, np.nan])
    return area(across.ravel(), np.outer(np.asarray(y), [0, 1, 1, 0, np.nan]).ravel(), color, name, "toself")


def rule(
    x: float | None = None, y: float | None = None, color: str = MUTED, width: float = 1.5, dash: str = "dot"
) -> Mark:
    """A vertical line at x, or a horizontal one at y, across the whole chart."""
    if x is None:
        ends = {"xref": "x domain", "x0": 0, "x1": 1, "y0": y, "y1": y}
    else:
        ends = {"yref": "y domain", "y0": 0, "y1": 1, "x0": x, "x1": x}
    return {
        "layer": "shapes",
        "item": {
            "type": "line",
            "layer": "below",
            "line": {"color": color, "width": width, "dash": dash},
            **ends,
        },
    }


def labels(
    x: ArrayLike,
    y: ArrayLike,
    text: list[str],
    color: Any = INK,
    position: str = "middle center",
    size: float = 13,
) -> Mark:
    """Words at points, all in one trace."""
    font = {"color": color, "size": size}
    return trace(x, y, mode="text", text=text, textposition=position, textfont=font, cliponaxis=False)
