"""A joint table as a square of area 1, cut first by the known variable and then by the other."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import joined, labels, polygons, segments, stroke
from mlviz.figures.palette import INK, PAPER, color
from mlviz.lessons.bayes.settings import STATES
from mlviz.lessons.bayes.wording import trimmed
from mlviz.probability.bayes import Joint

TEMPERATURES = ("normal", "raised", "high")


def _edges(shares: Floats) -> Floats:
    return np.concatenate([[0], np.cumsum(shares)]).clip(0, 1)


def strips(joint: Joint, given: str) -> tuple[Floats, Floats]:
    """The known variable's marginal, and a row of conditionals for each of its values."""
    return (joint.p_x, joint.y_given_x.T) if given == "x" else (joint.p_y, joint.x_given_y)


def redrawn(joint: Joint, given: str, name: str, x: float, y: float) -> Floats:
    """The table after a handle moves. The marginal or the conditionals change, never both."""
    marginal, conditionals = strips(joint, given)
    conditionals = np.nan_to_num(conditionals, nan=1 / conditionals.shape[1])
    across, along = (x, y) if given == "x" else (y, x)
    kind, *place = name.split("-")
    # A strip keeps a little width, or its conditionals would be lost.
    shares, to, least = (
        (marginal, across, 0.01) if kind == "strip" else (conditionals[int(place[0])], along, 0)
    )
    edges, i = _edges(shares), int(place[-1])
    if edges[i + 1] - edges[i - 1] >= 2 * least:
        edges[i] = np.clip(round(to, 2), edges[i - 1] + least, edges[i + 1] - least)
    if kind == "strip":
        marginal = np.diff(edges)
    else:
        conditionals[int(place[0])] = np.diff(edges)
    table: Floats = marginal[:, None] * conditionals
    return table.T if given == "x" else table


def mosaic(joint: Joint, given: str) -> Chart:
    """Temperature always runs across and health upwards, so a tile keeps its place and its area."""
    by_x = given == "x"
    marginal, conditionals = strips(joint, given)
    names, others = (TEMPERATURES, STATES) if by_x else (STATES, TEMPERATURES)
    sides = _edges(marginal)

    def placed(across: list[float], along: list[float]) -> Floats:
        return np.column_stack([across, along] if by_x else [along, across])

    def handle(name: str, across: float, along: float, label: str, upright: bool) -> Handle:
        x, y = placed([across], [along])[0]
        return Handle(name, x, y, label, along="y" if upright else "x", nudge=0.01)

    tiles: list[list[Floats]] = [[] for _ in STATES]
    middles, words = [], []
    handles = [
        handle(f"strip-{i}", sides[i], 1.035, f"Between {names[i - 1]} and {names[i]}", not by_x)
        for i in range(1, len(names))
    ]
    for i in np.flatnonzero(marginal).tolist():
        (a, b), cuts = sides[i : i + 2], _edges(conditionals[i])
        for j, other in enumerate(others):
            c, d = cuts[j : j + 2]
            tile = placed([a, b, b, a, a], [c, c, d, d, c])
            tiles[j if by_x else i].append(tile)
            width, height = np.ptp(tile, axis=0)
            if (width > 0.14 and height > 0.09) or (by_x and width > 0.3 and height > 0.04):
                middles.append(tile[:4].mean(axis=0))
                # The nudge rounds 71.25 up, as a reader would.
                words.append(f"{other} {trimmed(100 * conditionals[i, j] + 1e-9, 1)}%")
            if j:
                label = f"Between {others[j - 1]} and {other}, given {names[i]}"
                handles.append(handle(f"cut-{i}-{j}", min((a + b) / 2, a + 0.08), c, label, by_x))
    paths = [joined(mine) for mine in tiles]
    level = _edges(joint.p_y if by_x else joint.p_x)[1:-1].tolist()
    starts, ends = placed([0.0] * len(level), level), placed([1.0] * len(level), level)
    outline, spots = np.concatenate(paths), np.reshape(middles, (-1, 2))
    marks = [
        *(polygons(path, color(k, 0.5), STATES[k]) for k, path in enumerate(paths)),
        stroke(outline, PAPER, width=3),
        segments(starts, ends, INK, "the cuts if independent", 1.5, dash="dash"),
        labels(spots[:, 0], spots[:, 1], words, size=15),
    ]
    ticks = {float(sides[i : i + 2].mean()): name.rjust(7) for i, name in enumerate(names) if marginal[i]}
    known = Axis("temperature x" if by_x else "health y", (-0.01, 1.01), ticks=ticks)
    other_axis = Axis("P(y | x)" if by_x else "P(x | y)", (-0.01, 1.07), format=".0%")
    x, y = (known, other_axis) if by_x else (other_axis, known)
    description = f"A mosaic of P(x, y), cut first by {known.title}. Each tile's area is its probability."
    return Chart(marks, x, y, description, handles=handles, phone_height=24)
