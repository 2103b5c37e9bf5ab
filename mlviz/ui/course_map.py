"""The map on Home: one row per theme, with an arrow from each lesson to those that build on it."""

import html
import textwrap
from functools import cache

from mlviz.lessons.course import COURSE, themes

WIDTH, ROW = 800, 86
BOX = (132, 40)
# Tinted by theme, as the palette's first three colours.
TINTS = ("#1580C4", "#E69F00", "#009E73")


def _places() -> dict[str, tuple[float, float, str]]:
    return {
        name: (80 + 160 * column, 30 + ROW * row, TINTS[row % len(TINTS)])
        for row, names in enumerate(themes().values())
        for column, name in enumerate(names)
    }


def _arrow(start: tuple[float, float], end: tuple[float, float]) -> str:
    (x0, y0), (x1, y1), (w, h) = start, end, (BOX[0] / 2, BOX[1] / 2)
    if y0 == y1 and x1 - x0 < 2 * BOX[0]:
        return f"M{x0 + w},{y0} L{x1 - w - 2},{y1}"
    if y0 == y1:  # under the lessons between them
        return f"M{x0 + 20},{y0 + h} C{x0 + 20},{y0 + h + 24} {x1 - 20},{y0 + h + 24} {x1 - 20},{y1 + h + 2}"
    if y1 - y0 > ROW:  # down the gap beside the row between them
        gap = x0 + 80 if x1 > x0 else x0 - 76
        return f"M{x0},{y0 + h} C{x0},{y0 + 42} {gap},{y0 + 30} {gap},{y0 + 62} V{y1 - 62} C{gap},{y1 - 34} {x1},{y1 - 48} {x1},{y1 - h - 2}"
    return f"M{x0},{y0 + h} C{x0},{y0 + 48} {x1},{y1 - 52} {x1},{y1 - h - 2}"


@cache
def course_map() -> str:
    """SVG in the page's own text colour."""
    places, parts, told = _places(), [], []
    for number, (name, entry) in enumerate(COURSE.items(), 1):
        x, y, tint = places[name]
        for earlier in entry.builds_on:
            parts.append(
                f'<path d="{_arrow(places[earlier][:2], (x, y))}" fill="none" stroke="#8792A2" stroke-width="1.4" marker-end="url(#tip)"/>'
            )
            told.append(f"{entry.title} builds on {COURSE[earlier].title}.")
        parts.append(
            f'<rect x="{x - BOX[0] / 2}" y="{y - BOX[1] / 2}" width="{BOX[0]}" height="{BOX[1]}" rx="8" fill="{tint}26" stroke="{tint}"/>'
        )
        lines = textwrap.wrap(f"{number} {entry.title}", 20, break_on_hyphens=False)
        for i, line in enumerate(lines):
            parts.append(
                f'<text x="{x}" y="{y + 4.5 + 15 * (i - (len(lines) - 1) / 2)}">{html.escape(line)}</text>'
            )
    tip = '<marker id="tip" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="5" markerHeight="5" orient="auto"><path d="M0,0L6,3L0,6z" fill="#8792A2"/></marker>'
    key = f'<text x="{WIDTH - 14}" y="34" text-anchor="end" opacity="0.75">An arrow leads to a lesson that builds on it.</text>'
    return (
        f'<svg viewBox="0 0 {WIDTH} {3 * ROW - 6}" role="img" aria-label="{html.escape(" ".join(told))}" '
        f'fill="currentColor" font-size="13" text-anchor="middle">{tip}{"".join(parts)}{key}</svg>'
    )
