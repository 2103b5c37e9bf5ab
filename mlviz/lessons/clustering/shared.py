"""What several views share: thinned histories, probes, and points that belong by degrees."""

from collections.abc import Callable, Sequence

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Changes
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import curve, dots, grabbable, point_size
from mlviz.figures.palette import COLORS, FAINT, INK, RGB, color, symbol
from mlviz.figures.words import num, pct
from mlviz.lessons.core.lesson import Action

NEW_START = Action("New starting centres", lambda s: {"start": (s.start + 1) % 1_000_000})


def thinned(count: int, most: int = 100) -> list[int]:
    """Steps to show: all of the first ones, then ever fewer, and the last."""
    if count <= most:
        return list(range(count))
    later = np.geomspace(most // 2, count - 1, most // 2).round().astype(int)
    return sorted({*range(most // 2), *later.tolist()})


def evenly(count: int, most: int = 120) -> list[int]:
    """Steps to show, evenly spread from the first to the last."""
    return [int(step) for step in np.linspace(0, count - 1, min(count, most)).round()]


def short(*values: float) -> tuple[float, ...]:
    """Enough digits for a place on the stage, and few enough for a link."""
    return tuple(float(f"{value:.12g}") for value in values)


def probe_handle(place: Floats) -> Handle:
    return Handle("probe", place[0], place[1], "Probe", look="probe", anywhere=True)


def center_handles(centers: Floats) -> list[Handle]:
    return [
        Handle(str(j), x, y, f"Centre {j + 1}", color=color(j), look="center")
        for j, (x, y) in enumerate(centers.tolist())
    ]


def dragged(centers: Callable[[], Floats], name: str, x: float, y: float) -> Changes:
    """Move the probe, or start again from the centres on screen with this one moved."""
    if not name.isdigit():
        return {"probe": short(x, y)} if name == "probe" else {}
    moved = centers().copy()
    moved[int(name) % len(moved)] = x, y
    return {"centers": short(*moved.ravel()), "step": 0}


def blended(data: Dataset, shares: Floats) -> list[Mark]:
    """Each point in a mix of its clusters' colours, and in the shape of its main one."""
    mixed = (shares @ RGB[: shares.shape[1]]).round().astype(np.uint8).tobytes().hex()
    colors = np.array([f"#{mixed[i : i + 6]}" for i in range(0, len(mixed), 6)])
    labels, size = shares.argmax(axis=1), point_size(len(shares))
    return [
        grabbable(dots(data.X[labels == j], colors[labels == j], symbol(j), size), data, labels == j)
        for j in np.unique(labels).tolist()
    ]


def share_bars(shares: Floats, noun: str) -> Bars:
    """The three largest shares, in the clusters' order."""
    largest = np.sort(np.argsort(-shares, kind="stable")[:3]).tolist()
    return Bars([Bar(f"[[{j}]]{noun} {j + 1}", shares[j], pct(shares[j]), color(j)) for j in largest])


def share_columns(shares: Floats, noun: str) -> dict[str, Floats | Ints]:
    return {"cluster": shares.argmax(axis=1) + 1} | {f"{noun} {j + 1}": u for j, u in enumerate(shares.T)}


def history_chart(numbers: Sequence[int], values: Sequence[float], index: int, title: str) -> Chart:
    """A quantity over the rounds, each of two steps, drawn in full up to the current one."""
    x, y = np.array(numbers) / 2, np.array(values)
    marks = [
        curve(x, y, FAINT, width=2),
        curve(x[: index + 1], y[: index + 1], INK, width=2),
        dots(np.c_[x, y][[index]], size=8),
    ]
    pad = 0.08 * (np.ptp(y) or abs(y[0]) or 1)
    across = Axis("round", (-0.03 * x[-1], 1.03 * x[-1]))
    up = Axis(title, (y.min() - pad, y.max() + pad))
    return Chart(marks, across, up, f"The {title} goes from {num(y[0])} to {num(y[-1])}.")


def recycled(labels: Ints) -> Ints:
    """Clusters beyond the palette reuse its colours, and so its traces."""
    return np.where(labels < 0, -1, labels % len(COLORS))
