"""Several small pictures of the same points, as one chart.

The browser pays for each chart and for each marker. So the panels are shifted copies of the plane on one
pair of axes, and all their points are one vector image.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.chart import Axis, Chart, Mark, Tiling
from mlviz.figures.field import listed, vector
from mlviz.figures.marks import OPTICAL, grabbable, joined, labels, polygons, stroke, trace
from mlviz.figures.palette import FAINT, GREY, PAPER, color, symbol

WIDTH, HEIGHT = 1200, 900  # of a panel, in the image's units
GAP, TITLE = 70, 160  # beside it and above it
BOX = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    marks: Sequence[Mark] = ()  # fields and lines, in the data's units
    groups: Ints | None = None  # each row's colour, if not its class's; −1 is a grey cross


def _outline(shape: str) -> Floats:
    """The corners of a marker of radius about 1, with y downwards."""
    sides, turn, inner = {
        "square": (4, 0.5, 0),
        "triangle-up": (3, 0, 0),
        "triangle-down": (3, 0.5, 0),
        "diamond": (4, 0, 0),
        "pentagon": (5, 0, 0),
        "star": (5, 0, 0.45),
        "hexagram": (6, 0, 0.58),
        "cross": (4, 0, 0.3),
        "x": (4, 0.5, 0.3),
    }[shape]
    angle = 2 * np.pi * (np.arange(2 * sides) / 2 + turn) / sides
    radius = np.tile([1, inner or np.cos(np.pi / sides)], sides) * (1.5 if inner else 1.3)
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])


def _marker(k: int, hollow: bool, radius: float) -> str:
    shape, tint, radius = ("x", color(GREY), 1.3 * radius) if k < 0 else (symbol(k), color(k), radius)
    paint = f'fill="none" stroke="{tint}" stroke-width="{radius / 2}"' if hollow else f'fill="{tint}"'
    if shape == "circle":
        return f'<circle r="{radius}" {paint}/>'
    return f'<polygon points="{listed(radius * OPTICAL.get(shape, 1) * _outline(shape))}" {paint}/>'


def _points(data: Dataset, hollow: Ints, panels: Sequence[Panel], corners: Floats, radius: float) -> str:
    """A line with no ink runs through the points of a kind, and puts their marker on each."""
    (x0, x1), (y0, y1) = data.bounds
    places = (data.X - np.array([x0, y1])) / np.array([x1 - x0, y0 - y1]) * np.array([WIDTH, HEIGHT])
    markers, lines, body = dict[str, str](), dict[str, str](), ""
    for panel, (left, top) in zip(panels, corners.tolist(), strict=True):
        kinds = 2 * (data.y if panel.groups is None else panel.groups) + hollow
        for kind in np.unique(kinds).tolist():
            name = f"m{kind}"
            markers[name] = _marker(kind // 2, kind % 2, radius)
            ends = " ".join(f'marker-{end}="url(#{name})"' for end in ("start", "mid", "end"))
            line = f'points="{listed(places[kinds == kind])}" {ends}'
            body += f'<use href="#{lines.setdefault(line, f"l{len(lines)}")}" x="{left}" y="{top}"/>'
    shapes = (f'<marker id="{name}" overflow="visible">{shape}</marker>' for name, shape in markers.items())
    paths = (f'<polyline id="{name}" fill="none" {line}/>' for line, name in lines.items())
    return f"<defs>{''.join([*shapes, *paths])}</defs>{body}"


def _shifted(mark: Mark, dx: float, dy: float) -> Mark:
    place = mark.get("item", mark)
    moved = place | {"x": place["x"] + dx, "y": place["y"] + dy}
    return mark | {"item": moved} if "item" in mark else moved


def sheet(
    data: Dataset, panels: Sequence[Panel], hollow: Ints | None = None, editable: bool = False
) -> Chart:
    """Three panels to a row. Rows where `hollow` is 1 are drawn in outline."""
    rows, (low, high) = -(-len(panels) // 3), np.transpose(data.bounds)
    unit, pitch = (high - low) / [WIDTH, HEIGHT], np.array([WIDTH + GAP, HEIGHT + TITLE])
    cells = np.array([(i % 3, i // 3) for i in range(len(panels))])
    # The middle panel stands at the data's own place.
    shifts = (cells - [1, (rows - 1) // 2]) * pitch * unit * [1, -1]
    (left, top), size = (
        [low[0], high[1]] + shifts[0] + unit * [-GAP / 2, TITLE],
        pitch * [3, rows] + [0, GAP // 2],
    )
    whole = Bounds((left, left + size[0] * unit[0]), (top - size[1] * unit[1], top))
    frames = [low + shift + BOX * (high - low) for shift in shifts]
    # A field reaches half a cell beyond its bounds, which a mount of paper hides.
    mounts = [np.r_[frame, (frame + (BOX - 0.5) * GAP * unit)[::-1]] for frame in frames]
    across, up = (shifts + data.bounds.at(0.5, 1) + unit * [0, 0.4 * TITLE]).T
    titles = labels(across, up, [panel.title for panel in panels])
    titles["textfont"] |= {"weight": 700}
    corners, radius = cells * pitch + [GAP // 2, TITLE], 15 if len(data.y) <= 300 else 9
    hollow = np.zeros_like(data.y) if hollow is None else hollow
    marks = [
        *(
            _shifted(mark, *shift)
            for panel, shift in zip(panels, shifts, strict=True)
            for mark in panel.marks
        ),
        polygons(joined(mounts), PAPER),
        stroke(joined(frames), FAINT, width=1),
        titles,
        vector(whole, size.tolist(), _points(data, hollow, panels, corners, radius), "above"),
        *[grabbable(trace(data.X[:, 0], data.X[:, 1], visible=False), data)] * editable,
    ]
    return Chart(
        marks,
        Axis(range=whole.x, hidden=True),
        Axis(range=whole.y, hidden=True),
        f"The same points in {len(panels)} pictures: {'; '.join(titles['text'])}.",
        phone_height=7.2 * rows,
        editable=editable,
        brushes=data.classes if editable else (),
        tiling=Tiling(data.bounds, shifts.tolist(), float(unit[0] / unit[1])),
    )
