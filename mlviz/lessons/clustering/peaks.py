"""The Peaks view: the decision graph picks centres, and labels flow downhill."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.marks import curve, dots, point_size, points, segments, trace
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.words import count, num, tex
from mlviz.lessons.clustering import shared
from mlviz.lessons.clustering.settings import MAX_K, Settings
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.unsupervised.peaks import Peaks, density_peaks
from mlviz.work import remember

OPENING = (
    "**Density:** the larger a point is drawn, the more crowded its surroundings.",
    "**Uphill:** each point links to its nearest denser point. The link's length is δ.",
    "**Centres:** dense points with a long link are peaks. Their links are cut.",
)
FLOWS = 12  # the steps in which labels flow downhill


@remember(8)
def peaks_of(X: Floats, k: int, cutoff: float, kernel: str) -> Peaks:
    return density_peaks(X, k, cutoff, kernel)


def _decision_graph(s: Settings, fit: Peaks, taken: float, refused: float) -> Chart:
    """The curve ρδ = constant parts the centres from the rest."""
    right, top = 1.1 * float(fit.rho.max()) or 1.0, 1.1 * float(fit.delta.max()) or 1.0
    if s.pick and refused <= s.pick[0] * s.pick[1] <= taken and min(s.pick) > 0:
        x, y = s.pick
    else:
        share = np.sqrt((taken + refused) / 2 / (right * top))
        x, y = share * right, share * top
    rho = np.geomspace(max(x * y / top, 1e-3 * right), right, 40)
    places = np.c_[fit.rho, fit.delta]
    marks = [
        curve(rho, x * y / rho, ALERT, width=1.5, dash="dash"),
        dots(np.delete(places, fit.peaks, axis=0), MUTED, size=5),
        *(dots(places[[i]], color(j), symbol(j), 12) for j, i in enumerate(fit.peaks.tolist())),
    ]
    return Chart(
        marks,
        Axis("density ρ", (-0.02 * right, right)),
        Axis("δ, to a denser point", (-0.02 * top, top)),
        f"The decision graph, with {count(s.k, 'centre')} above the curve.",
        handles=[Handle("pick", x, y, "Threshold for centres", color=ALERT, anywhere=True)],
    )


def _centres(X: Floats) -> Mark:
    """Outlined, to stand out where the points are most crowded."""
    marker = {
        "color": [color(j) for j in range(len(X))],
        "symbol": [symbol(j) for j in range(len(X))],
        "size": 22,
        "line": {"color": INK, "width": 2.5},
    }
    return trace(X[:, 0], X[:, 1], mode="markers", marker=marker)


def _scene(s: Settings, data: Dataset, fit: Peaks, index: int) -> Scene:
    n, flowed = len(data.X), max(index - 2, 0) / FLOWS
    known = np.zeros(n, dtype=bool)
    known[fit.order[: round(flowed * n)]] = True
    known[fit.peaks] = index >= 2
    labels = np.where(known, fit.labels, -1)
    linked = np.full(n, index >= 1)
    linked[fit.peaks] = index == 1
    size = point_size(n) * (0.6 + 0.8 * fit.rho / (fit.rho.max() or 1))
    marks = [
        segments(
            data.X[linked], data.X[fit.parent[linked]], MUTED, "link to the nearest denser point", width=1
        ),
        *points(data, labels, size=size),
        _centres(data.X[fit.peaks[known[fit.peaks]]]),
    ]
    gamma = np.r_[np.sort(fit.rho * fit.delta)[::-1], 0]
    taken, refused, weakest = float(gamma[s.k - 1]), float(gamma[s.k]), fit.peaks[-1]
    readout: list[Block] = [
        Text("Density peaks: hills and their slopes", "heading"),
        Formula(rf"\rho\,\delta = {tex(fit.rho[weakest])} \cdot {tex(fit.delta[weakest])} = {tex(taken)}"),
        Stats({"centres": str(s.k), "weakest centre": num(taken), "best of the rest": num(refused)}),
        _decision_graph(s, fit, taken, refused),
        Text(
            r"Centres have the largest $\rho\,\delta$: dense, and far from anything denser. The formula shows the weakest."
            if taken
            else "Too few points have a neighbour within the cutoff, so some centres are arbitrary.",
            "muted" if taken else "bad",
        ),
    ]
    caption = (
        OPENING[index]
        if index < len(OPENING)
        else "**Downhill:** from the densest down, each point copies the label at the end of its link."
        if flowed < 1
        else "**Done:** drag the curve on the decision graph to pick more or fewer centres, or press play."
    )
    return Scene(
        plane(data, marks, f"{count(s.k, 'density peak')} and their slopes.", equal=True, brushes=()),
        readout,
        caption=caption,
        facts={"weakest": taken, "rest": refused},
        data=data,
        rows=lambda: data.frame(cluster=labels + 1, rho=fit.rho, delta=fit.delta),
    )


def draw(s: Settings) -> Reel:
    data = s.cloud()
    fit = peaks_of(data.X, s.k, s.cutoff, s.kernel)
    return Reel(len(OPENING) + FLOWS, lambda index: _scene(s, data, fit, index), seconds=0.7)


def drag(s: Settings, name: str, rho: float, delta: float) -> Changes:
    """The points above the curve through this place become the centres."""
    if name != "pick":
        return {}
    fit = peaks_of(s.cloud().X, s.k, s.cutoff, s.kernel)
    above = int((fit.rho * fit.delta >= max(rho, 0) * max(delta, 0)).sum())
    return {"k": min(max(above, 1), MAX_K), "pick": shared.short(rho, delta)}


def code(s: Settings) -> str:
    return script(
        source_of(density_peaks),
        data_lines(s.cloud(), labels=False),
        f'k = {s.k}\nfit = density_peaks(X, k, cutoff={s.cutoff}, kernel="{s.kernel}")\n'
        "gamma = np.r_[np.sort(fit.rho * fit.delta)[::-1], 0]\n"
        + report(weakest="gamma[k - 1]", rest="gamma[k]"),
    )


VIEW = View(
    "peaks",
    "Peaks",
    draw,
    code,
    (*DATA, "k", "cutoff", "kernel"),
    more=MORE_DATA,
    opens_with={"data": "stretched"},
    on_drag=drag,
)
