"""The Histogram view: the picture depends on the bins' width and on where they start."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import curve
from mlviz.figures.palette import color
from mlviz.figures.words import count, num, tex
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import NEW_SAMPLE
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.estimation.drawing import HISTOGRAM, density_axis, rug, score_chart, true_curve
from mlviz.lessons.estimation.settings import WIDTHS, Settings, deviations, within
from mlviz.probability.histogram import Histogram, count_peaks, fit_histogram, scott_width
from mlviz.work import remember

TRIED = np.geomspace(*WIDTHS, 30)


def fitted(data: Dataset, width: float, shift: float) -> Histogram:
    widths = width * deviations(data)
    return fit_histogram(data.X, widths, data.X.mean(axis=0) + shift * widths)


@remember(8)
def risks(X: Floats) -> Floats:
    """The cross-validated risk of each width, averaged over two origins so that it does not hang on one."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    return np.array([sum(fit_histogram(Z, w, part * w).risk() for part in (0, 0.5)) / 2 for w in TRIED])


def rule_width(data: Dataset) -> Changes:
    unit = deviations(data)[0]
    return {"width": within(scott_width(data.X)[0] / unit, WIDTHS)}


def validated_width(data: Dataset) -> Changes:
    deviations(data)
    return {"width": within(TRIED[risks(data.X).argmin()], WIDTHS)}


def _chart(s: Settings, data: Dataset, fit: Histogram, peaks: int) -> Chart:
    heights, width, origin, tint = fit.heights, fit.width[0], fit.origin[0], color(HISTOGRAM)
    x, y = np.repeat(fit.edges(), 4)[2:-2], np.c_[0 * heights, heights, heights, 0 * heights].ravel()
    outline = curve(x, y, tint, "histogram", 1.5, fill="tozeroy", fillcolor=color(HISTOGRAM, 0.25))
    up = density_axis(s, data, heights.max())
    assert up.range
    edge, top = min(origin + width, data.bounds.x[1]), up.range[1]
    handles = [
        Handle("origin", origin, 0.05 * top, "Slide the bins", along="x", nudge=width / 20),
        Handle("width", edge, 0.12 * top, "Widen the bins", color=tint, along="x"),
    ]
    bins = f"{count(len(heights), 'bin')} and {count(peaks, 'peak')}"
    told = f"A histogram of {count(len(data.X), 'point')} with {bins}."
    marks = [outline, *true_curve(s, data), rug(data.X[:, 0])]
    return Chart(marks, Axis(data.features[0], data.bounds.x), up, told, handles=handles)


def _risk_chart(s: Settings, data: Dataset) -> Chart:
    scores, title = risks(data.X), "Cross-validated risk: lower is better"
    best, spread = int(scores.argmin()), np.ptp(scores) or 1
    up = Axis("", (scores.min() - 0.12 * spread, scores.max() + 0.05 * spread))
    return score_chart(TRIED, scores, best, s.width, "bin width / s", up, title, HISTOGRAM)


def draw(s: Settings) -> Scene:
    data = s.sample()
    fit, n = fitted(data, s.width, s.shift), len(data.X)
    heights, width, peaks = fit.heights, fit.width[0], count_peaks(fit.heights)
    readout: list[Block] = [
        aligned(
            r"\hat p(x) &= \frac{\text{points in the bin}}{n \cdot \text{width}}",
            rf"\text{{tallest}} &= \frac{{{fit.counts.max()}}}{{{n} \cdot {tex(width)}}} = {tex(heights.max())}",
            gap=8,
        ),
        Stats({"width": num(width), "bins": f"{len(heights):,}", "peaks": str(peaks)}),
        _risk_chart(s, data),
        Text(
            "Values repeat, and cross-validation rewards narrow bins that isolate them: distrust it here."
            if len(np.unique(data.X)) < 0.7 * n
            else "Narrow bins follow the noise, and wide bins blur the shape. The area is always 1.",
            "muted",
        ),
    ]
    return Scene(
        _chart(s, data, fit, peaks),
        readout,
        caption="Drag the left knob to slide the bins, and the right knob to widen them.",
        facts={"counts": fit.counts, "peaks": peaks, "tallest": heights.max(), "width": width},
        data=data,
        rows=lambda: data.frame(density=fit.density(data.X)),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    data = s.sample()
    offset = (x - data.X.mean()) / deviations(data)[0]
    if name == "origin":
        return {"shift": round(float(np.clip(offset / s.width, -0.5, 0.5)), 2)}
    return {"width": within(offset / (1 + s.shift), WIDTHS)}


def histogram_script(data: Dataset, fit: Histogram, *more: object, **facts: str) -> str:
    return script(
        source_of(fit_histogram, *more),
        "\n".join([data_lines(data, labels=False), array("width", fit.width), array("origin", fit.origin)]),
        "fit = fit_histogram(X, width, origin)\n" + report(tallest="fit.heights.max()", **facts),
    )


def code(s: Settings) -> str:
    data = s.sample()
    fit = fitted(data, s.width, s.shift)
    return histogram_script(data, fit, count_peaks, counts="fit.counts", peaks="count_peaks(fit.heights)")


RULE = Action("Width by Scott's rule", lambda s: rule_width(s.sample()))
VALIDATE = Action("Width by cross-validation", lambda s: validated_width(s.sample()))
VIEW = View(
    "histogram",
    "Histogram",
    draw,
    code,
    ("data", "x", "n", "width", "shift", RULE, VALIDATE),
    more=("truth", NEW_SAMPLE),
    opens_with={"data": "humps"},
    on_drag=drag,
)
