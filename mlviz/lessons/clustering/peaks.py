"""The Peaks view: the decision graph picks centres, and labels flow downhill."""

from dataclasses import replace

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset, bounds_of
from mlviz.data.edits import holding
from mlviz.figures.blocks import Bar, Bars, Block, Changes, Formula, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.marks import dots, point_size, points, polygons, segments, stroke, trace
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.words import count, num, tex
from mlviz.lessons.clustering.methods import peaks_of
from mlviz.lessons.clustering.settings import MAX_K, Settings, short
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.unsupervised.peaks import Peaks, density_peaks, picked

OPENING = (
    "**Density:** the larger a point is drawn, the more crowded its surroundings.",
    "**Uphill:** each point links to its nearest denser point. The link's length is δ.",
    "**Centres:** dense points with a long link are peaks. Their links are cut.",
)
FLOWS = 12  # the steps in which labels flow downhill


def _fit(s: Settings, X: Floats) -> Peaks:
    fit = peaks_of(X, s.k, s.peak_radius(), s.kernel)
    return picked(fit, s.pick[0], s.pick[1], MAX_K) if s.pick else fit


def _corner(fit: Peaks) -> tuple[float, float]:
    """Of a box around the centres that, if any box can, leaves out the other points."""
    rho, delta = float(fit.rho[fit.peaks].min()), float(fit.delta[fit.peaks].min())
    others = np.delete(np.c_[fit.rho, fit.delta], fit.peaks, axis=0)
    for left in (0.6 * rho, 0.9 * rho, rho):
        rival = float(others[others[:, 0] >= left, 1].max(initial=0))
        if rival < delta:
            return left, (rival + delta) / 2
    return rho, delta


def _decision_graph(s: Settings, fit: Peaks, labels: Ints) -> Chart:
    """The box is drawn only if it holds just the centres, as it may not for the k largest ρδ."""
    right, top = 1.1 * float(fit.rho.max()) or 1.0, 1.1 * float(fit.delta.max()) or 1.0
    x, y = s.pick or _corner(fit)
    marks = []
    if s.pick or ((fit.rho >= x) & (fit.delta >= y)).sum() == len(fit.peaks):
        box = np.array([(x, top), (x, y), (right, y), (right, top)])
        marks += [polygons(box, color(4, 0.1), "centres"), stroke(box[:3], ALERT, width=1.5, dash="dash")]
    places = np.c_[fit.rho, fit.delta]
    shades = [color(j) if j >= 0 else MUTED for j in labels.tolist()]
    marks += [dots(places, shades, size=6), _centres(places[fit.peaks], 15)]
    return Chart(
        marks,
        Axis("density ρ", (-0.03 * right, right)),
        Axis("δ, the distance to a denser point", (-0.02 * top, top)),
        f"The decision graph, with {count(len(fit.peaks), 'centre')} at the top right.",
        handles=[Handle("pick", x, y, "The least ρ and δ of a centre", color=ALERT, anywhere=True)],
    )


def _ranking(fit: Peaks) -> Bars:
    gamma = fit.rho * fit.delta
    rows = fit.order[np.argsort(-gamma[fit.order], kind="stable")[:6]].tolist()
    centre = {row: j for j, row in enumerate(fit.peaks.tolist())}
    bars = []
    for i in rows:
        label, shade = (f"[[{centre[i]}]]centre", color(centre[i])) if i in centre else ("not picked", MUTED)
        bars.append(Bar(label, gamma[i] / (gamma.max() or 1), num(gamma[i]), shade))
    return Bars(bars)


def _advice(s: Settings, fit: Peaks) -> Text:
    if not fit.rho[fit.peaks].all():
        return Text("A centre has no neighbour within the cutoff: it is an outlier, not a peak.", "bad")
    if s.pick and ((fit.rho >= s.pick[0]) & (fit.delta >= s.pick[1])).sum() > MAX_K:
        return Text(f"The box holds too many points: only the {MAX_K} of largest ρδ are centres.", "bad")
    how = "You picked the centres." if s.pick else "Until you pick, the k largest are the centres."
    return Text(
        f"{how} A peak is dense, and far from anything denser. Outliers lie at the top left.", "muted"
    )


def _centres(X: Floats, size: float) -> Mark:
    """Outlined, to stand out where the points are most crowded."""
    marker = {
        "color": [color(j) for j in range(len(X))],
        "symbol": [symbol(j) for j in range(len(X))],
        "size": size,
        "line": {"color": INK, "width": 2},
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
    size = point_size(n) * (0.6 + 0.6 * fit.rho / (fit.rho.max() or 1))
    starts, ends = data.X[linked], data.X[fit.parent[linked]]
    marks = [
        segments(starts, ends, MUTED, "link to the nearest denser point", width=1),
        *points(data, labels, size=size),
        _centres(data.X[fit.peaks[known[fit.peaks]]], 18),
    ]
    k, gamma, weakest = len(fit.peaks), fit.rho * fit.delta, fit.peaks[-1]
    taken, refused = float(gamma[weakest]), float(np.delete(gamma, fit.peaks).max(initial=0))
    readout: list[Block] = [
        Text("Density peaks: hills and their slopes", "heading"),
        Text("The weakest centre has"),
        Formula(rf"\rho\,\delta = {tex(fit.rho[weakest])} \cdot {tex(fit.delta[weakest])} = {tex(taken)}"),
        Stats({"centres": str(k), "weakest centre": num(taken), "best of the rest": num(refused)}),
        Text(r"The largest products $\rho\,\delta$", "heading"),
        _ranking(fit),
        _advice(s, fit),
    ]
    caption = (
        OPENING[index]
        if index < len(OPENING)
        else "**Downhill:** from the densest down, each point copies the label at the end of its link."
        if flowed < 1
        else "**Done:** drag the corner on the decision graph to pick the centres, or press play."
    )
    slopes = plane(data, marks, f"{count(k, 'density peak')} and their slopes.", equal=True, brushes=())
    return Scene(
        Row([slopes, _decision_graph(s, fit, labels)], (5, 3)),
        readout,
        caption=caption,
        facts={"weakest": taken, "rest": refused},
        data=data,
        rows=lambda: data.frame(cluster=labels + 1, rho=fit.rho, delta=fit.delta),
    )


def draw(s: Settings) -> Reel:
    data, unedited = s.cloud(), replace(s, edits=()).cloud()
    # The points share the stage with the decision graph, so they get no spare margin.
    bounds = bounds_of(unedited.X) if len(unedited.X) else unedited.bounds
    data, fit = replace(data, bounds=holding(bounds.widened(0.85), data)), _fit(s, data.X)
    return Reel(len(OPENING) + FLOWS, lambda index: _scene(s, data, fit, index), seconds=0.7)


def drag(s: Settings, name: str, rho: float, delta: float) -> Changes:
    """The corner stops at the densest point, which has nobody to follow and so must be a centre."""
    if name != "pick":
        return {}
    fit = peaks_of(s.cloud().X, s.k, s.peak_radius(), s.kernel)
    rho, delta = short(*np.clip([rho, delta], 0, 0.999 * np.array([fit.rho.max(), fit.delta.max()])))
    return {"k": len(picked(fit, rho, delta, MAX_K).peaks), "pick": (rho, delta)}


def code(s: Settings) -> str:
    pick = f"fit = picked(fit, {s.pick[0]}, {s.pick[1]}, most={MAX_K})\n" if s.pick else ""
    return script(
        source_of(density_peaks, picked),
        data_lines(s.cloud(), labels=False),
        f'fit = density_peaks(X, {s.k}, cutoff={s.peak_radius()}, kernel="{s.kernel}")\n{pick}'
        "gamma = fit.rho * fit.delta\n"
        + report(weakest="gamma[fit.peaks].min()", rest="np.delete(gamma, fit.peaks).max(initial=0)"),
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
