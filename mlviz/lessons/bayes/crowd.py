"""The population, person by person.

A thousand markers redraw slowly. Here a group is an outline, filled with a pattern of one
figure, in a single vector image: it is sharp at any size and costs the same for any crowd.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from mlviz.data.dataset import Bounds
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.field import vector
from mlviz.figures.marks import curve, labels
from mlviz.figures.palette import INK, MUTED, color

WIDTH, HEIGHT = 750, 590
HEADING, MARGIN, GAP = 30, 9, 16
PER_ROW = {100: 20, 1000: 50, 10000: 150}

# By class, in a cell of 10 by 13. The ill have their arms up, so that colour is not the only signal.
FIGURES = (
    '<circle cx="5" cy="2.7" r="1.9"/><path d="M2 12V7.6Q2 5.1 5 5.1T8 7.6V12Z"/>',
    '<circle cx="5" cy="2.7" r="1.9"/><path d="M2.7 12V7.6L.5 3.4 1.8 2.7 3.4 5.1H6.6L8.2 2.7 9.5 3.4 7.3 7.6V12Z"/>',
)


@dataclass(frozen=True)
class Group:
    state: int
    size: float  # an expected count, so the last figure may be partly filled
    title: str
    counted: bool  # it belongs to the denominator


def _figures(group: Group, per_row: int) -> str:
    """In units of the pattern, from the group's top left corner."""
    rows, last = divmod(int(group.size), per_row)
    x, y, filled = 10 * last, 13 * rows, 11.2 * (group.size % 1)
    shapes = f'<path d="M0 0H{10 * per_row}V{y}H{x}v13H0Z"/>'
    if filled:
        shapes += f'<path d="M{x} {y}h10v13h-10Z" opacity=".25"/>'
        shapes += f'<path d="M{x} {y + 12}h10v{-filled:.3f}h-10Z"/>'
    return shapes


def _image(body: str) -> Mark:
    patterns = "".join(
        f'<pattern id="p{k}" width="10" height="13" patternUnits="userSpaceOnUse">'
        f'<g fill="{color(k)}">{figure}</g></pattern>'
        for k, figure in enumerate(FIGURES)
    )
    return vector(Bounds((0, WIDTH), (-HEIGHT, 0)), (WIDTH, HEIGHT), patterns + body)


def crowd(groups: Sequence[Group], people: int, frame: str) -> Chart:
    """The groups from the top down. The counted ones come first, in a frame with this title."""
    per_row = PER_ROW[people]
    scale = (WIDTH - 2 * MARGIN) / (10 * per_row)
    body, headings, top, bottom = "", [], 4.0, 0.0
    for group in groups:
        top = top if group.counted else max(top, bottom + GAP / 4)
        headings.append(-top - HEADING / 2)
        top += HEADING
        body += (
            f'<g transform="translate({MARGIN} {top:.2f}) scale({scale:.4f})" fill="url(#p{group.state})" '
            f'opacity="{1 if group.counted else 0.42}">{_figures(group, per_row)}</g>'
        )
        top += ceil(group.size / per_row) * 13 * scale
        bottom = top + GAP / 2 if group.counted else bottom
    titles = [group.title for group in groups]
    inks = [INK if group.counted else MUTED for group in groups]
    marks = [
        _image(body),
        curve([1, WIDTH - 1, WIDTH - 1, 1, 1], [-1, -1, -bottom, -bottom, -1], INK, width=1.8),
        labels(np.full(len(groups), MARGIN), headings, titles, inks, "middle right", 15),
        labels([WIDTH - MARGIN], headings[:1], [frame], INK, "middle left", 15),
    ]
    x, y = Axis(range=(0, WIDTH), hidden=True), Axis(range=(-HEIGHT, 0), hidden=True)
    return Chart(marks, x, y, f"{people:,} people: {'; '.join(titles)}.", equal=True)
