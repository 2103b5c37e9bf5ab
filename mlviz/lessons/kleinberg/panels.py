"""What the views share: a partition as a picture, as a table of distances and in words."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from mlviz.arrays import Floats, significant
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Cell, Column, Row, Table
from mlviz.figures.chart import Axis, Chart, Mark, plane
from mlviz.figures.marks import OPTICAL, dots, grabbable, labels, segments
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.words import num, tinted
from mlviz.lessons.core.script import source_of
from mlviz.lessons.kleinberg.settings import LETTERS
from mlviz.unsupervised.kleinberg import Clustering, Method, Partition, cluster, pairs_of, pairs_within

Pairs = Collection[tuple[int, int]]
GAP = 0.08  # from a point to its letter, as a share of the picture


def groups(partition: Partition) -> list[str]:
    return ["".join(LETTERS[i] for i, c in enumerate(partition) if c == j) for j in range(max(partition) + 1)]


def spelled(partition: Partition) -> str:
    return " | ".join(groups(partition))


def braced(partition: Partition) -> str:
    """For a formula."""
    return r"\,|\,".join(tinted(j, rf"\text{{{group}}}") for j, group in enumerate(groups(partition)))


def pair_name(pair: tuple[int, int]) -> str:
    return LETTERS[pair[0]] + LETTERS[pair[1]]


def asked(partition: Partition) -> Clustering:
    """A partition that is wanted, rather than computed."""
    return Clustering(partition, pairs_within(partition), 0)


def working(method: Method, D: Floats, found: Clustering) -> str:
    """How the method decided, with its numbers."""
    match method.rule:
        case "distance":
            return f"joins pairs up to r = {num(found.level)}"
        case "fraction":
            return f"joins pairs up to {method.value:g} × {num(D.max())} = {num(found.level)}"
        case "count" if found.links:
            return f"stops at k = {method.value:g}, after a link of {num(found.level)}"
        case "count":
            return "joins nothing"
    return f"finds the least inertia, J = {num(found.level)}"


def ring(n: int) -> Floats:
    angle = np.pi / 2 + np.pi / n - 2 * np.pi * np.arange(n) / n
    return np.column_stack([np.cos(angle), np.sin(angle)])


def letter_places(X: Floats, bounds: Bounds, avoid: Sequence[tuple[float, float]] = ()) -> Floats:
    """Each letter goes above its point if there is room, or else to the nearest side that has some."""
    gap = GAP * np.ptp(bounds, axis=1).max()
    angles = np.radians([0, 45, -45, 90, -90, 135, -135, 180])
    around = gap * np.column_stack([np.sin(angles), np.cos(angles)])
    low, high = np.transpose(bounds)
    taken = [*X, *avoid]
    for point in X:
        places = np.clip(point + around, low + gap / 5, high - gap / 5)  # text on an axis is not drawn
        room = cdist(places, np.array(taken)).min(axis=1)
        taken.append(places[np.minimum(room, 0.9 * gap).argmax()])
    return np.array(taken[-len(X) :])


def _lines(X: Floats, pairs: Pairs, line: str, **more: Any) -> Mark:
    ends = np.array(list(pairs), dtype=np.intp).reshape(-1, 2)
    return segments(X[ends[:, 0]], X[ends[:, 1]], line, **more)


def graph(X: Floats, found: Clustering | None, letters_at: Floats, illegal: Pairs = ()) -> list[Mark]:
    """Links, letters and, last, the points. Without a clustering they are grey."""
    partition = found.labels if found else (0,) * len(X)
    markers = dots(X, [color(j) for j in partition] if found else MUTED)
    markers["marker"] |= {
        "symbol": [symbol(j) for j in partition],
        "size": [15 * OPTICAL.get(symbol(j), 1) for j in partition],
    }
    return [
        _lines(X, illegal, ALERT, width=1.8, dash="dash"),
        _lines(X, found.links if found else (), MUTED, width=2.5),
        labels(letters_at[:, 0], letters_at[:, 1], list(LETTERS[: len(X)]), INK, size=16),
        markers,
    ]


def picture(
    title: str,
    n: int,
    found: Clustering | None,
    data: Dataset | None = None,
    illegal: Pairs = (),
    under: Sequence[Mark] = (),
    **options: Any,
) -> Chart:
    """The points where they are or, for a table that has no places, on a ring."""
    description = f"{title}: {spelled(found.labels) if found else 'not clustered yet'}."
    if data is None:
        across, up = Axis(range=(-1.6, 1.6), hidden=True), Axis(range=(-1.5, 1.5), hidden=True)
        marks = graph(ring(n), found, 1.28 * ring(n), illegal)
        return Chart(marks, across, up, description, title=title, equal=True, phone_height=13)
    grips = [(handle.x, handle.y) for handle in options.get("handles", ())]
    *marks, markers = graph(data.X, found, letter_places(data.X, data.bounds, grips), illegal)
    marks = [*under, *marks, grabbable(markers, data) if options.get("editable", True) else markers]
    return plane(data, marks, description, title=title, equal=True, brushes=(), phone_height=22, **options)


def table(
    D: NDArray[Any], partition: Partition | None, edits: str = "", marked: Pairs = (), alarm: bool = False
) -> Table:
    """Each pair once, tinted if it shares a cluster. A cell is typed into under the name `edits`-position."""
    n = len(D)
    rows: list[list[str | Cell]] = [[f"**{LETTERS[j]}**", *[""] * (n - 1)] for j in range(1, n)]
    for index, (i, j) in enumerate(pairs_of(n)):
        rows[j - 1][i + 1] = Cell(
            f"{significant(D[i, j]):g}" if D.dtype.kind == "f" else str(D[i, j]),
            tone="bad" if alarm and (i, j) in marked else "plain",
            fill=color(partition[i], 0.25) if partition and partition[i] == partition[j] else "",
            chosen=(i, j) in marked,
            edits=edits and f"{edits}-{index}",
            label=f"Distance from {LETTERS[i]} to {LETTERS[j]}, {edits}" if edits else "",
        )
    return Table(["", *LETTERS[: n - 1]], rows)


def side_by_side(left: tuple[Chart, Table], right: tuple[Chart, Table]) -> Row:
    return Row([Column(left), Column(right)])


def pair_rows(**tables: NDArray[Any]) -> pd.DataFrame:
    pairs = pairs_of(len(next(iter(tables.values()))))
    columns = {name: [D[pair] for pair in pairs] for name, D in tables.items()}
    return pd.DataFrame({"pair": [pair_name(pair) for pair in pairs], **columns})


def method_source(method: Method, *others: Any) -> tuple[str, str]:
    """The opening cells of every script."""
    return source_of(cluster, *others), f"method = {method!r}"
