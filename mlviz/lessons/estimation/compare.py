"""The Compare view: the error of a parametric and two non-parametric estimates as the sample grows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.arrays import Floats
from mlviz.figures.blocks import Bar, Bars, Block, Column, Formula, Text
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import area, curve, rule
from mlviz.figures.palette import FAINT, color, symbol
from mlviz.figures.words import num
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import NEW_SAMPLE
from mlviz.lessons.core.script import report, script, source_of
from mlviz.lessons.estimation.drawing import HISTOGRAM, KDE, PARAMETRIC, density_axis
from mlviz.lessons.estimation.settings import Settings
from mlviz.probability.known import KNOWN, estimates, mean_errors
from mlviz.work import progress, remember

SIZES = [5, 10, 20, 50, 100, 200, 500, 1000, 2000]
REPEATS = 20
TINTS = (PARAMETRIC, HISTOGRAM, KDE)


@remember(500)
def error_table(world: str, form: str, seed: int) -> Floats:
    """(sizes, 3): the parametric estimate, the histogram and the KDE."""
    rows = []
    for index, n in enumerate(SIZES):
        progress(sum(SIZES[:index]) / sum(SIZES), f"Fitting {REPEATS} samples of {n:,} points")
        rows.append(mean_errors(KNOWN[world], form, n, REPEATS, seed))
    return np.array(rows)


@remember(32)
def _fits(x: Floats, form: str, at: Floats) -> Floats:
    return estimates(x, form, at)


def _scene(s: Settings, errors: Floats, index: int) -> Scene:
    n, truth, names = SIZES[index], KNOWN[s.data], (f"{s.form.capitalize()} fit", "Histogram", "KDE")
    data, frame = replace(s, n=n).sample(), replace(s, n=1).sample()
    at = np.linspace(*frame.bounds.x, 501)
    fits = _fits(data.X[:, 0], s.form, at)
    marks = [area(at, truth.density(at), FAINT, "truth")]
    for j, (width, dash) in enumerate([(3, "dash"), (1.5, "solid"), (2.5, "solid")]):
        marks.append(curve(at, fits[j], color(TINTS[j]), names[j], width, dash))
    upper = Chart(
        marks, Axis("x", frame.bounds.x), density_axis(s, frame, 0.01), f"Three estimates from {n} points."
    )
    lines = [
        curve(
            SIZES[: index + 1],
            errors[: index + 1, j],
            color(k),
            dash="solid" if j else "dash",
            mode="lines+markers",
            marker={"symbol": symbol(k), "size": 9},
        )
        for j, k in enumerate(TINTS)
    ]
    sizes = Axis("sample size n", (4.3, 2400), log=True, ticks={each: f"{each:,}" for each in SIZES})
    error = Axis("mean error", (errors.min() / 1.6, errors.max() * 1.6), log=True)
    lower = Chart([*lines, rule(x=n)], sizes, error, "The error of each estimate against the sample size.")
    right, now = truth.shape == s.form and len(truth.weights) == 1, errors[index]
    trend = (
        "Its error falls like $1/n$, faster than the other two can manage."
        if right
        else "Its error levels off at a bias that no amount of data removes."
    )
    readout: list[Block] = [
        Formula(r"\text{error} = \int \big(\hat p(x) - p(x)\big)^2\,dx"),
        Text(f"Mean error at n = {n:,}", "heading"),
        Bars([Bar(names[j], now[j] / now.max(), num(now[j], 2), color(k)) for j, k in enumerate(TINTS)]),
        Text(f"**The assumed form is {'right' if right else 'wrong'}.** {trend}"),
        Text(
            "For a smooth density the KDE's error falls like $n^{-4/5}$, and the histogram's like $n^{-2/3}$. "
            f"Each error is the mean of {REPEATS} samples; the upper picture shows the first.",
            "muted",
        ),
    ]
    return Scene(
        Column([upper, lower]),
        readout,
        caption=f"With **{n:,} points** the winner is: **{names[now.argmin()]}**. Press play to grow the sample.",
        facts={"errors": now, "n": n, "right": right, "table": errors},
        data=data,
        rows=lambda: pd.DataFrame({"n": SIZES, **dict(zip(names, errors.T, strict=True))}),
    )


def draw(s: Settings) -> Reel:
    errors = error_table(s.data, s.form, s.seed)
    return Reel(len(SIZES), lambda index: _scene(s, errors, index))


def code(s: Settings) -> str:
    n = s.current(SIZES)
    return script(
        source_of(mean_errors),
        f"truth = {KNOWN[s.data]!r}\n# The parametric fit, the histogram and the KDE\n"
        + report(errors=f"mean_errors(truth, {s.form!r}, n={n}, repeats={REPEATS}, seed={s.seed})"),
    )


VIEW = View("compare", "Compare", draw, code, ("data", "form", NEW_SAMPLE), opens_with={"data": "humps"})
