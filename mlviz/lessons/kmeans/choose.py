"""The Choose k view: the elbow and the silhouette."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.blocks import Block, Buttons, Column, Formula, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import curve, labels, polygons, trace
from mlviz.figures.palette import INK, color, symbol
from mlviz.figures.words import count, fixed, num, pct
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.kmeans.ends import best_of_ten, inertia_axis, picture, units_hint
from mlviz.lessons.kmeans.settings import MAX_K, Settings
from mlviz.unsupervised.kmeans import Step, best_run, check_k
from mlviz.unsupervised.scores import silhouette_values
from mlviz.work import progress, remember

K_AXIS = Axis("clusters k", (0.5, MAX_K + 0.5), ticks={k: str(k) for k in range(1, MAX_K + 1)})


@dataclass(frozen=True, eq=False)
class Sweep:
    runs: dict[int, Step]  # by k
    values: dict[int, Floats]  # each row's silhouette, for each k that gives two clusters or more


@remember(8)
def _sweep(X: Floats) -> Sweep:
    sweep = Sweep({}, {})
    for k in range(1, min(MAX_K, len(X)) + 1):
        progress((k - 1) / MAX_K, f"Clustering with k = {k}")
        run = sweep.runs[k] = best_of_ten(X, k)
        if np.ptp(run.labels):
            sweep.values[k] = silhouette_values(X, run.labels)
    return sweep


def _against_k(scores: dict[int, float], k: int, up: Axis, title: str, peak: int | None = None) -> Chart:
    marks = [curve(list(scores), list(scores.values()), INK, mode="lines+markers", marker={"size": 7})]
    if peak:
        marks.append(labels([peak], [scores[peak] + 0.13], ["peak"]))
    handle = Handle("k", k, scores.get(k, 0), "Clusters k", look="probe", along="x", anywhere=True, nudge=1)
    listed = ", ".join(f"{num(score)} at {k}" for k, score in scores.items())
    return Chart(marks, K_AXIS, up, f"The {up.title} against k: {listed}.", title=title, handles=[handle])


def _blades(run: Step, values: Floats, lowest: float) -> Chart:
    """Rousseeuw's plot: one thin bar per point, cluster by cluster, longest first."""
    marks, top, gap = [], 0.0, 0.02 * len(values)
    clusters, middles = np.unique(run.labels).tolist(), []
    for j in clusters:
        mine = np.sort(values[run.labels == j])[::-1]
        edges = top - np.arange(len(mine) + 1)
        marks.append(polygons(np.c_[np.r_[0, mine.repeat(2), 0], edges.repeat(2)], color(j)))
        middles.append(edges.mean())
        top = edges[-1] - gap
    marker = {"color": [color(j) for j in clusters], "symbol": [symbol(j) for j in clusters], "size": 10}
    key = trace(np.full(len(clusters), lowest + 0.04), middles, mode="markers", marker=marker)
    return Chart(
        [*marks, key, curve([values.mean()] * 2, [top, gap], INK, "mean", 1.5, "dash")],
        Axis("silhouette s", (lowest, 1)),
        Axis(range=(top, gap), hidden=True),
        f"Each point's silhouette, by cluster. The mean is {values.mean():.3f}.",
        title="Each point's silhouette",
    )


def _verdict(k: int, values: Floats | None, peak: int | None) -> list[Block]:
    if values is None:
        said = "With one cluster there is no other to compare with, so the silhouette is undefined."
    elif negative := int((values < 0).sum()):
        said = f"{count(negative, 'point')} with $s_i < 0$: nearer on average to another cluster."
    else:
        said = "No point is nearer on average to another cluster than to its own."
    go = [Buttons({f"Go to the peak, k = {peak}": {"k": peak}})] if peak and peak != k else []
    return [Text(said), *go]


def draw(s: Settings) -> Scene:
    data, shown = s.spaces()
    check_k(s.k, len(data.X))
    sweep = _sweep(data.X)
    run, values = sweep.runs[s.k], sweep.values.get(s.k)
    inertias = {k: each.inertia for k, each in sweep.runs.items()}
    means = {k: float(each.mean()) for k, each in sweep.values.items()}
    peak = max(means, key=lambda k: means[k], default=None)
    where = "" if data is shown else f", on all {len(data.features)} features"
    top: list[Block] = [picture(shown, run, f"k = {s.k}{where}")]
    if values is not None:
        top.append(_blades(run, values, min(0, *(each.min() for each in sweep.values.values())) - 0.1))
    else:
        top.append(Text("One cluster has no silhouette.", "muted"))
    silhouette_axis = Axis("mean silhouette", (min([0, *means.values()]), 1))
    curves = [
        _against_k(inertias, s.k, inertia_axis(inertias[1]), "Look for an elbow"),
        _against_k(means, s.k, silhouette_axis, "Look for a peak", peak),
    ]
    mean = fixed(means[s.k]) if s.k in means else ""
    left = f"{pct(run.inertia / inertias[1])} of the scatter" if inertias[1] else "no scatter"
    readout = [
        Formula(r"\bar s = \frac1n \sum_i \frac{b_i - a_i}{\max(a_i, b_i)}" + (mean and f" = {mean}")),
        Text("Mean distances: $a_i$ within the point's cluster, $b_i$ to the nearest other one.", "muted"),
        Stats({"inertia $J$": num(run.inertia, 4), r"silhouette $\bar s$": mean or "none"}),
        Text(f"At $k = {s.k}$, {left} is left within the clusters."),
        *_verdict(s.k, values, peak),
        Text("Each $k$ is the best of ten k-means++ starts.", "muted"),
        *units_hint(s, data),
    ]
    facts = {
        "inertias": list(inertias.values()),
        "silhouettes": list(means.values()),
        "peak": peak,
        "silhouette": means.get(s.k),
        "sizes": np.bincount(run.labels, minlength=s.k).tolist(),
    }
    return Scene(
        Column([Row(top, (5, 3)), Row(curves)], (4, 3)),
        readout,
        caption="**Drag k** along either curve. More centres lower the inertia; the silhouette can object.",
        facts=facts,
        data=data,
        rows=lambda: data.frame(cluster=run.labels + 1, **({} if values is None else {"silhouette": values})),
    )


def code(s: Settings) -> str:
    data, _ = s.spaces()
    return script(
        source_of(best_run),
        data_lines(data, labels=False),
        f"""
        from sklearn.metrics import silhouette_score
        runs = [best_run(X, k) for k in range(1, {min(MAX_K, len(data.X)) + 1})]
        # One cluster has no silhouette. If every point is alone it is 0, which scikit-learn refuses.
        silhouettes = [
            silhouette_score(X, run.labels) if len(set(run.labels)) < len(X) else 0
            for run in runs
            if len(set(run.labels)) > 1
        ]
        """,
        report(inertias="[run.inertia for run in runs]", silhouettes="silhouettes"),
    )


CONTROLS = (*DATA, "use", "standardize", "k", "noise")
VIEW = View(
    "choose", "Choose k", draw, code, CONTROLS, more=[each for each in MORE_DATA if each not in CONTROLS]
)
