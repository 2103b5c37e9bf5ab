"""The Scale view: multiply every distance by α."""

from dataclasses import replace

import numpy as np
from scipy.spatial.distance import squareform

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Block, Changes, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.marks import curve, dots, joined, polygons
from mlviz.figures.palette import ALERT, GREY, INK, color
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import array, report, script
from mlviz.lessons.kleinberg import panels
from mlviz.lessons.kleinberg.settings import METHOD, MORE, TO_POINTS, Settings, retyped
from mlviz.unsupervised.kleinberg import Clustering, Method, cluster


def _discs(data: Dataset | None, method: Method, found: Clustering) -> list[Mark]:
    """Of half the reach, so two points are joined when their discs touch."""
    if data is None or method.fixes_k:
        return []
    circle = found.level / 2 * panels.ring(40)
    return [polygons(joined([point + circle for point in data.X]), color(GREY, 0.18))]


def _ladder(s: Settings, D: Floats, before: Clustering, after: Clustering) -> Chart:
    """On a log axis, scaling slides all distances alike. Does the cut slide with them?"""
    d = squareform(D)
    marks = [dots(np.c_[np.r_[d, s.alpha * d], np.repeat([1, 0], len(d))], INK, "line-ns-open", 16)]
    low, high = d.min() / 12, d.max() * 12
    if s.method != "kmeans" and before.level:
        cut = np.repeat([before.level, after.level], 2)
        marks.append(curve(cut, [1.4, 0.6, 0.4, -0.4], ALERT, "linkage stops", 2))
        low, high = min(low, before.level / 1.5), max(high, before.level * 1.5)
    return Chart(
        marks,
        Axis("distance of each pair", (low, high), log=True),
        Axis("", (-0.5, 1.5), ticks={1: "d", 0: "αd"}),
        "Every distance before and after scaling.",
        height=11,
    )


def _verdict(s: Settings, same: bool) -> Text:
    if not same:
        return Text("**Scale invariance fails.** The distances moved and $r$ did not.", "bad")
    if s.method == "distance":
        return Text("**The same at this α.** Go further: $r$ does not move with the distances.")
    return Text("**The same, as for every α.** This method only compares distances with each other.", "good")


def draw(s: Settings) -> Scene:
    (D, data), method = s.distances(), s.chosen
    before, after = cluster(D, method), cluster(s.alpha * D, method)
    same, n = before.labels == after.labels, len(D)
    scaled = None
    if data:
        x, y = ((s.alpha * low, s.alpha * high) for low, high in data.bounds)
        features = tuple(f"α × {name}" for name in data.features)
        scaled = replace(data, X=s.alpha * data.X, bounds=Bounds(x, y), features=features)
    left = panels.picture("Distances d", n, before, data, under=_discs(data, method, before))
    title = f"In other units: {s.alpha:.3g} × d"
    right = panels.picture(title, n, after, scaled, under=_discs(scaled, method, after), editable=False)
    k_before, k_after = (str(max(found.labels) + 1) for found in (before, after))
    readout: list[Block] = [
        Text(r"**Scale invariance:** $f(\alpha d) = f(d)$ for every $\alpha > 0$."),
        aligned(
            f"f(d) &= {panels.braced(before.labels)}",
            rf"f({s.alpha:.3g}\,d) &= {panels.braced(after.labels)}",
        ),
        Stats({"clusters of $d$": k_before, r"clusters of $\alpha d$": k_after}),
        _ladder(s, D, before, after),
        Text(f"On the right the method {panels.working(method, s.alpha * D, after)}.", "muted"),
        _verdict(s, same),
    ]
    touch = "" if method.fixes_k else "Points join when their discs touch. "
    return Scene(
        panels.side_by_side(
            (left, panels.table(D, before.labels, "before")),
            (right, panels.table(s.alpha * D, after.labels, "scaled")),
        ),
        readout,
        caption=f"{touch}On the left, drag a point or type a distance."
        if data
        else "A typed table has no places, so its points sit on a ring.",
        facts={"before": before.labels, "after": after.labels, "same": same},
        data=data,
        rows=lambda: panels.pair_rows(distance=D, scaled=s.alpha * D),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    kind, _, index = name.partition("-")
    D = s.distances()[0]
    if kind == "scaled" and int(index) < len(squareform(D)):  # all the others follow in proportion
        return {"alpha": float(x / squareform(D)[int(index)])}
    return {"before": retyped(D, int(index), x)} if kind == "before" else {}


def code(s: Settings) -> str:
    return script(
        *panels.method_source(s.chosen),
        f"{array('D', s.distances()[0])}\nalpha = {s.alpha!r}",
        report(before="cluster(D, method).labels", after="cluster(alpha * D, method).labels"),
    )


VIEW = View("scale", "Scale", draw, code, ("data", *METHOD, "alpha", TO_POINTS), more=MORE, on_drag=drag)
