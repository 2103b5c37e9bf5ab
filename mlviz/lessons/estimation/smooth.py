"""The KDE view: a density built bump by bump."""

import numpy as np

from mlviz.arrays import Floats, in_blocks
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import area, curve, joined, stroke
from mlviz.figures.palette import color
from mlviz.figures.words import count, num, tex
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.points import NEW_SAMPLE
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.estimation.drawing import KDE, density_axis, rug, score_chart, true_curve
from mlviz.lessons.estimation.settings import BANDWIDTHS, Settings, deviations, within
from mlviz.probability.kde import (
    KERNELS,
    KernelDensity,
    fit_kde,
    leave_one_out,
    scott_bandwidth,
    silverman_bandwidth,
)
from mlviz.work import progress, remember

TRIED = np.geomspace(*BANDWIDTHS, 36)
MAX_STEPS = MAX_BUMPS = 60
NEWEST = 1  # the colour of the bump that was added last
# Where to trace a bump, in bandwidths: evenly, and at the kernels' corners.
TRACED = np.sort(np.r_[np.linspace(-3.5, 3.5, 21), np.outer([-1, 1], np.sqrt([2.999, 3.001, 5, 6])).ravel()])


def fitted(s: Settings, data: Dataset) -> KernelDensity:
    return fit_kde(data.X, s.h * deviations(data), s.kernel)


@remember(16)
def held_out(X: Floats, kernel: str, tried: Floats = TRIED) -> Floats:
    scores, unit = [], X.std(axis=0, ddof=1)
    for done, h in enumerate(tried):
        if len(X) > 500:
            progress(done / len(tried), "Cross-validating")
        scores.append(leave_one_out(KernelDensity(X, h * unit, kernel)))
    return np.array(scores)


@remember(16)
def fit_scores(X: Floats, bandwidth: Floats, kernel: str) -> tuple[float, float]:
    """The mean log-density of the points, when each is in the estimate and when it is left out."""
    fit = KernelDensity(X, bandwidth, kernel)
    return float(fit.log_density(X).mean()), leave_one_out(fit)


def _best(scores: Floats) -> int:
    """The widest of the best, so that where every score is −∞ it is the widest of all."""
    return len(scores) - 1 - int(scores[::-1].argmax())


def rule_bandwidth(data: Dataset) -> Changes:
    unit = deviations(data)
    h = silverman_bandwidth(data.X[:, 0]) if len(unit) == 1 else scott_bandwidth(data.X)[0]
    return {"h": within(h / unit[0], BANDWIDTHS)}


def validated_bandwidth(s: Settings, data: Dataset) -> Changes:
    """A finer search follows, since the box's score is jagged. The user's own h competes too."""
    deviations(data)
    around = TRIED[_best(held_out(data.X, s.kernel))] * (TRIED[1] / TRIED[0]) ** np.linspace(-1, 1, 13)
    tried = np.unique([s.h, *(within(h, BANDWIDTHS) for h in around)])
    return {"h": float(tried[_best(held_out(data.X, s.kernel, tried))])}


def score_words(X: Floats, left_out: float, meaning: str) -> str:
    """What the left-out score means, or why there is none."""
    if not np.isfinite(left_out):
        meaning = "No other bump reaches one of the points, so the left-out score is −∞."
    return meaning + " Equal points are left out together." * (len(np.unique(X, axis=0)) < len(X))


def _readout(s: Settings, data: Dataset, fit: KernelDensity, own: float, left_out: float) -> list[Block]:
    n, h, scores = len(data.X), fit.bandwidth[0], held_out(data.X, s.kernel)
    readout: list[Block] = [
        Formula(
            rf"\hat p(x) = \frac{{1}}{{{n} \cdot {tex(h)}}} \sum_i K\!\Big(\frac{{x - x_i}}{{{tex(h)}}}\Big)"
        ),
        Stats({"bandwidth $h$": num(h), "own score": num(own), "left-out score": num(left_out)}),
    ]
    if np.isfinite(top := scores.max()):
        axis, title = Axis("", (top - 0.8, top + 0.1)), "Left-out score: higher is better"
        readout.append(
            score_chart(TRIED, scores.clip(top - 9), _best(scores), s.h, "bandwidth h / s", axis, title, KDE)
        )
    words = (
        r"A score is the mean of $\log \hat p(x_i)$: with the point's own bump, or with that bump left out."
    )
    if np.isfinite(top) and np.isinf(scores[max(_best(scores) - 1, 0)]):
        words += " The loneliest point sets the best $h$ here: narrower bumps miss it."
    return [*readout, Text(score_words(data.X, left_out, words), "muted")]


def draw(s: Settings) -> Reel:
    data = s.sample()
    fit, x, n = fitted(s, data), data.X[:, 0], len(data.X)
    h, span = fit.bandwidth[0], data.bounds.x
    nodes = np.clip(5 * (span[1] - span[0]) / h, 1200 if s.kernel == "box" else 400, 2500)
    at = np.linspace(*span, int(nodes))
    if at[1] - at[0] > h:  # the bumps would fall between the nodes
        at = np.union1d(at, x)
    sizes, shape = _sizes(n), KERNELS[s.kernel](TRACED) / (n * h)
    # Column i is the sum of the first sizes[i] bumps.
    totals = in_blocks(lambda part: np.r_[[0 * part], fit.bumps(part)].cumsum(axis=0)[sizes].T / n, at, n)
    y = density_axis(s, data, max(totals.max(), shape.max()))
    own, left_out = fit_scores(data.X, fit.bandwidth, s.kernel)
    readout, truth = _readout(s, data, fit, own, left_out), true_curve(s, data)
    shoulder = KERNELS[s.kernel](np.ones(1))[0] / (n * h)

    def scene(index: int) -> Scene:
        k = sizes[index]
        total, grip = totals[:, index], _gripped(x, k)
        each = joined([np.c_[point + h * TRACED, shape] for point in x[: max(k, 1)][-MAX_BUMPS:]])
        marks = [
            area(at, total, color(KDE, 0.12)),
            stroke(each, color(KDE, 0.55), width=1),
            *truth,
            curve(at, total, color(KDE), "sum of the bumps", 3),
            curve(grip + h * TRACED, shape, color(NEWEST), "one bump", fill="tozeroy"),
            rug(x),
        ]
        handle = Handle(
            "h", min(grip + h, span[1]), shoulder, "The bandwidth", color=color(NEWEST), along="x"
        )
        told = f"The sum of {count(k, 'bump')} of bandwidth {num(h)}."
        caption = (
            f"**{k:,} of {n:,} bumps**, each of area 1/{n}: the area so far is {num(k / n, 2)}."
            if k < n
            else f"**All {n:,} bumps**, with area 1 together. Press play to add them up, or drag the knob."
        )
        return Scene(
            Chart(marks, Axis(data.features[0], span), y, told, handles=[handle]),
            readout,
            caption=caption,
            facts={"own": own, "left_out": left_out, "h": h},
            data=data,
            rows=lambda: data.frame(density=fit.density(data.X)),
        )

    return Reel(len(sizes), scene, 0.25)


def _sizes(n: int) -> list[int]:
    """How many bumps are in the sum at each step."""
    return [round(k) for k in np.linspace(0, n, min(n, MAX_STEPS) + 1)]


def _gripped(x: Floats, k: int) -> float:
    """The point whose bump is singled out: the newest or, once all are in, the nearest to the mean."""
    return float(x[max(k, 1) - 1] if k < len(x) else x[np.abs(x - x.mean()).argmin()])


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    data = s.sample()
    grip = _gripped(data.X[:, 0], s.current(_sizes(len(data.X))))
    h = within((x - grip) / deviations(data)[0], BANDWIDTHS)
    # The knob of a wider bump waits at the end of the axis.
    return {"h": max(h, s.h) if x > data.bounds.at(0.999, 0)[0] else h}


def kde_script(s: Settings, data: Dataset, **facts: str) -> str:
    return script(
        source_of(fit_kde, leave_one_out),
        data_lines(data, labels=False) + "\n" + array("bandwidth", fitted(s, data).bandwidth),
        f"fit = fit_kde(X, bandwidth, {s.kernel!r})\n" + report(left_out="leave_one_out(fit)", **facts),
    )


RULE = Action("h by Silverman's rule", lambda s: rule_bandwidth(s.sample()))
VALIDATE = Action("h by cross-validation", lambda s: validated_bandwidth(s, s.sample()))
VIEW = View(
    "kde",
    "KDE",
    draw,
    lambda s: kde_script(s, s.sample(), own="fit.log_density(X).mean()"),
    ("data", "x", "n", "kernel", "h", RULE, VALIDATE),
    more=("truth", NEW_SAMPLE),
    opens_with={"data": "humps", "n": 25},
    on_drag=drag,
)
