"""What the views on one feature share."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.marks import curve, dots, rule, trace
from mlviz.figures.palette import INK, MUTED, color
from mlviz.lessons.estimation.settings import Settings
from mlviz.probability.known import KNOWN

# A method keeps its colour in every view.
PARAMETRIC, HISTOGRAM, KDE = 4, 2, 0


def rug(x: Floats) -> Mark:
    """The sample, as ticks on the axis."""
    marker = {
        "symbol": "line-ns-open",
        "size": 14,
        "color": INK,
        "line": {"width": 1.4 if len(x) < 200 else 0.6},
    }
    return trace(x, np.zeros(len(x)), mode="markers", marker=marker)


def true_curve(s: Settings, data: Dataset) -> list[Mark]:
    if not (s.truth and s.data in KNOWN):
        return []
    at = np.linspace(*data.bounds.x, 401)
    return [curve(at, KNOWN[s.data].density(at), MUTED, "true density", 2, "dash")]


def density_axis(s: Settings, data: Dataset, peak: float) -> Axis:
    """It depends on the data alone, but grows in steps when an estimate would leave it."""
    span = data.bounds.x
    top = 4 / (span[1] - span[0])
    if s.data in KNOWN:
        top = 1.5 * KNOWN[s.data].density(np.linspace(*span, 401)).max()
    top *= 2 ** max(0, np.ceil(2 * np.log2(1.03 * peak / top)) / 2)
    return Axis("density", (-0.04 * top, top))


def score_chart(
    tried: Floats, scores: Floats, best: int, now: float, x: str, y: Axis, title: str, k: int
) -> Chart:
    """A cross-validation score against the amount of smoothing, with the best and the current marked."""
    marks = [
        curve(tried, np.where(np.isfinite(scores), scores, np.nan), color(k), width=2),
        dots(np.array([[tried[best], scores[best]]]), INK, "star", 11),
        rule(x=now, color=INK),
    ]
    ticks = {value: f"{value:g}" for value in (0.01, 0.03, 0.1, 0.3, 1, 3)}
    axis = Axis(x, (tried[0], tried[-1]), log=True, ticks=ticks)
    return Chart(marks, axis, y, f"{title}. It is best at {tried[best]:.3g}.", title=title)
