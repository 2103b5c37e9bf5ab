"""The view in two dimensions: a histogram or a kernel estimate over points that can be edited."""

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Stats, Text, aligned
from mlviz.figures.chart import Handle, Mark, plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import dots, grabbable, joined, point_size, polygons
from mlviz.figures.palette import INK, color
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import CLEAR_EDITS, NEW_SAMPLE
from mlviz.lessons.estimation import histogram, smooth
from mlviz.lessons.estimation.drawing import HISTOGRAM, KDE
from mlviz.lessons.estimation.settings import Settings
from mlviz.probability.histogram import Histogram
from mlviz.probability.kde import KernelDensity, leave_one_out

SHADES = 6  # of a histogram's cells, one trace each
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
SCORE = r"The score is the mean of $\log \hat p(x_i)$ with each point's own bump left out: higher is better."


def _probe(s: Settings, data: Dataset) -> list[float]:
    return [float(each) for each in data.bounds.nearest(s.probe or data.X.mean(axis=0))]


def _field(s: Settings, data: Dataset, kde: KernelDensity) -> list[Mark]:
    grid = Grid(data.bounds, *((120, 90) if s.h > 0.1 and s.kernel != "box" else (320, 240)))
    # A product kernel splits by axis, so the whole field is one matrix product.
    bumps = kde.bumps(grid.x, 0), kde.bumps(grid.y, 1)
    across, up = (np.where(each > 1e-30 * each.max(), each, 0) for each in bumps)  # denormals are slow
    field = (up.T @ across).ravel() / len(data.X)
    field /= field.max() or 1.0
    marks = [shading(grid, KDE, field, 0.6)]
    if s.h > 0.04:
        marks.append(contours(grid, field, [0.1, 0.3, 0.5, 0.7, 0.9], color(KDE), width=1.1))
    return marks


def _cells(fit: Histogram) -> list[Mark]:
    cells = np.argwhere(fit.counts)
    level = np.ceil(fit.counts[tuple(cells.T)] * SHADES / fit.counts.max())
    outlines = fit.origin + (fit.first + cells[:, None] + CORNERS) * fit.width
    return [
        polygons(joined(list(outlines[level == shade])), color(HISTOGRAM, 0.75 * shade / SHADES))
        for shade in np.unique(level)
    ]


def _about_kde(kde: KernelDensity, here: float, score: float) -> list[Block]:
    return [
        aligned(
            r"\hat p(x) &= \frac{1}{n h_1 h_2} \sum_i K(u_{i1})\,K(u_{i2})",
            "u_{ij} &= (x_j - x_{ij})/h_j",
            rf"h &= ({tex(kde.bandwidth[0])},\ {tex(kde.bandwidth[1])})",
        ),
        Stats({"density at the probe": num(here), "left-out score": num(score)}),
        Text(
            "Each feature's bandwidth is the same share of its standard deviation, so new units would only stretch the picture."
        ),
        Text(smooth.score_words(kde.points, score, SCORE), "muted"),
    ]


def _about_histogram(fit: Histogram, here: float, n: int) -> list[Block]:
    counts, (w1, w2) = fit.counts, fit.width
    return [
        aligned(
            r"\hat p(x) &= \frac{\text{points in the cell}}{n \cdot \text{area}}",
            rf"&= \frac{{{round(here * n * w1 * w2)}}}{{{n} \cdot {tex(w1)} \cdot {tex(w2)}}}",
            gap=8,
        ),
        Stats({"density at the probe": num(here), "empty cells": pct(1 - float(np.mean(counts > 0)), 0)}),
        Text(
            f"It takes {counts.shape[0]} × {counts.shape[1]} = {counts.size:,} cells to cover {n:,} points."
        ),
        Text(
            "Every further feature multiplies the cells, and most stay empty: the curse of dimensionality.",
            "muted",
        ),
    ]


def draw(s: Settings) -> Scene:
    data = s.dataset()
    fit = smooth.fitted(s, data) if s.estimator == "kde" else histogram.fitted(data, s.width, s.shift)
    n, probe = len(data.X), _probe(s, data)
    here = fit.density([probe])[0]
    if isinstance(fit, KernelDensity):
        facts = {"left_out": leave_one_out(fit)}
        marks, readout = _field(s, data, fit), _about_kde(fit, here, facts["left_out"])
    else:
        facts = {"tallest": fit.heights.max()}
        marks, readout = _cells(fit), _about_histogram(fit, here, n)
    marks.append(grabbable(dots(data.X, INK, size=0.75 * point_size(n)), data))
    handle = Handle("probe", probe[0], probe[1], "Where the density is read", look="probe")
    return Scene(
        plane(data, marks, f"The estimated density of {n} points in the plane.", handles=[handle]),
        readout,
        caption="Stronger colour is higher density. Drag the probe, or move and add points.",
        facts=facts | {"density": here},
        data=data,
        rows=lambda: data.frame(density=fit.density(data.X)),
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
    if s.estimator == "kde":
        return smooth.validated_bandwidth(s, s.dataset())
    return histogram.validated_width(s.dataset())


RULE, VALIDATE = Action("By Scott's rule", _by_rule), Action("By cross-validation", _validated)
VIEW = View(
    "plane",
    "In 2-D",
    draw,
    code,
    ("data", "x", "y", "estimator", "h", "width", RULE, VALIDATE),
    more=("kernel", "shift", "n", "noise", NEW_SAMPLE, CLEAR_EDITS),
    opens_with={"data": "moons", "n": 200, "noise": 0.2, "h": 0.2},
)
