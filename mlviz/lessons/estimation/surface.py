"""The view in two dimensions: a histogram or a kernel estimate over points that can be edited."""

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Handle, plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import area, dots, grabbable, joined, point_size
from mlviz.figures.palette import INK, color
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import CLEAR_EDITS, NEW_SAMPLE
from mlviz.lessons.estimation import histogram, smooth
from mlviz.lessons.estimation.drawing import HISTOGRAM, KDE
from mlviz.lessons.estimation.settings import Settings
from mlviz.probability.kde import leave_one_out

SHADES = 6  # of a histogram's cells, one trace each
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])


def _probe(s: Settings, data: Dataset) -> list[float]:
    low, high = np.array(data.bounds).T
    return [float(each) for each in np.clip(s.probe or data.X.mean(axis=0), low, high)]


def draw(s: Settings) -> Scene:
    data, readout = s.dataset(), list[Block]()
    n = len(data.X)
    if s.estimator == "kde":
        kde, probe = smooth.fitted(s, data), _probe(s, data)
        grid = Grid(data.bounds, *((120, 90) if s.h > 0.1 and s.kernel != "box" else (320, 240)))
        # A product kernel splits by axis, so the whole field is one matrix product.
        across, up = kde.bumps(grid.x, 0), kde.bumps(grid.y, 1)
        across, up = (
            np.where(each > 1e-30 * each.max(), each, 0) for each in (across, up)
        )  # denormals are slow
        field = (up.T @ across).ravel() / n
        peak = field.max() or 1.0
        marks = [shading(grid, KDE, field / peak, 0.6)]
        if s.h > 0.04:
            marks.append(contours(grid, field / peak, [0.1, 0.3, 0.5, 0.7, 0.9], color(KDE), width=1.1))
        density, (h1, h2), score = kde.density, kde.bandwidth, leave_one_out(kde)
        here, facts = density([probe])[0], {"left_out": score}
        readout += [
            Formula(
                r"\begin{aligned} \hat p(x) &= \frac{1}{n h_1 h_2} \sum_i K(u_{i1})\,K(u_{i2}) \\"
                rf"u_{{ij}} &= (x_j - x_{{ij}})/h_j \\ h &= ({tex(h1)},\ {tex(h2)}) \end{{aligned}}"
            ),
            Stats({"density at the probe": num(here), "left-out score": num(score)}),
            Text(
                "Each feature's bandwidth is the same share of its standard deviation, so new units would only stretch the picture."
            ),
            Text(
                r"The score is the mean of $\log \hat p(x_i)$ with each point's own bump left out: higher is better.",
                "muted",
            ),
        ]
    else:
        fit, probe = histogram.fitted(data, s.width, s.shift), _probe(s, data)
        cells = np.argwhere(fit.counts)
        level = np.ceil(fit.counts[tuple(cells.T)] * SHADES / fit.counts.max())
        marks = []
        for shade in np.unique(level):
            path = joined(list(fit.origin + (fit.first + cells[level == shade, None] + CORNERS) * fit.width))
            marks.append(area(path[:, 0], path[:, 1], color(HISTOGRAM, 0.75 * shade / SHADES), fill="toself"))
        density, (w1, w2) = fit.density, fit.width
        here, facts = density([probe])[0], {"tallest": fit.heights.max()}
        readout += [
            Formula(
                r"\begin{aligned} \hat p(x) &= \frac{\text{points in the cell}}{n \cdot \text{area}} \\[8pt]"
                rf"&= \frac{{{round(here * n * w1 * w2)}}}{{{n} \cdot {tex(w1)} \cdot {tex(w2)}}} \end{{aligned}}"
            ),
            Stats(
                {"density at the probe": num(here), "empty cells": pct(1 - len(cells) / fit.counts.size, 0)}
            ),
            Text(
                f"It takes {fit.counts.shape[0]} × {fit.counts.shape[1]} = {fit.counts.size:,} cells to cover {n:,} points."
            ),
            Text(
                "Every further feature multiplies the cells, and most stay empty: the curse of dimensionality.",
                "muted",
            ),
        ]
    marks.append(grabbable(dots(data.X, INK, size=0.75 * point_size(n)), data))
    handle = Handle("probe", probe[0], probe[1], "Where the density is read", look="probe")
    return Scene(
        plane(data, marks, f"The estimated density of {n} points in the plane.", handles=[handle]),
        readout,
        caption="Stronger colour is higher density. Drag the probe, or move and add points.",
        facts=facts | {"density": here},
        data=data,
        rows=lambda: data.frame(density=density(data.X)),
    )


def code(s: Settings) -> str:
    data = s.dataset()
    here = f"fit.density([{_probe(s, data)}])[0]"
    if s.estimator == "kde":
        return smooth.kde_script(s, data, density=here)
    return histogram.histogram_script(data, histogram.fitted(data, s.width, s.shift), density=here)


def _by_rule(s: Settings) -> Changes:
    return (smooth.rule_bandwidth if s.estimator == "kde" else histogram.rule_width)(s.dataset())


def _validated(s: Settings) -> Changes:
    data = s.dataset()
    return (
        smooth.validated_bandwidth(data, s.kernel)
        if s.estimator == "kde"
        else histogram.validated_width(data)
    )


VIEW = View(
    "plane",
    "In 2-D",
    draw,
    code,
    (
        "data",
        "x",
        "y",
        "estimator",
        "h",
        "width",
        Action("By Scott's rule", _by_rule),
        Action("By cross-validation", _validated),
    ),
    more=("kernel", "shift", "n", "noise", NEW_SAMPLE, CLEAR_EDITS),
    opens_with={"data": "moons", "n": 200, "noise": 0.2, "h": 0.2},
)
