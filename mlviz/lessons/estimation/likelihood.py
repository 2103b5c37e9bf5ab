"""The Likelihood view: drag a distribution over the sample."""

from dataclasses import replace

import numpy as np

from mlviz.arrays import BadInput, Floats, significant
from mlviz.data.dataset import Bounds, Dataset, Range
from mlviz.figures.blocks import Block, Changes, Column, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import area, bars, curve, dots, segments
from mlviz.figures.palette import INK, MUTED, color
from mlviz.figures.words import num, tex, tex_exp
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import NEW_SAMPLE
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.estimation.drawing import PARAMETRIC, rug, true_curve
from mlviz.lessons.estimation.settings import Settings, deviations, digits_for, is_binary
from mlviz.probability.families import FAMILIES
from mlviz.probability.known import KNOWN

TINT = color(PARAMETRIC)
SYMBOLS = {"gaussian": (r"\mu", r"\sigma"), "exponential": (r"\lambda",), "bernoulli": (r"\theta",)}
ESTIMATES = {
    "gaussian": r"the sample's mean and standard deviation: $\hat\mu = {}$, $\hat\sigma = {}$",
    "exponential": r"one over the sample's mean: $\hat\lambda = {}$",
    "bernoulli": r"the share of ones: $\hat\theta = {}$",
}


def _sample(s: Settings) -> Dataset:
    data = s.sample()
    x = data.X[:, 0]
    if s.family == "gaussian":
        deviations(data)
    elif s.family == "exponential":
        if x.min() < 0:
            raise BadInput(
                "An exponential gives negative values density 0, so no rate can explain this sample."
            )
        span = -0.04 * data.bounds.x[1], data.bounds.x[1]
        data = replace(data, bounds=Bounds(span, span))
    elif not is_binary(x):
        cut = significant(x.mean(), digits_for(x))
        data = replace(data, X=(cut < data.X).astype(float), features=(f"{data.features[0]} > {cut:.12g}",))
        data = data.noting(f"A Bernoulli variable is 0 or 1: here 1 means a value above {cut:.12g}.")
    return data


def _parameters(s: Settings, data: Dataset) -> tuple[Floats, Floats, list[Range]]:
    """The user's θ, the best θ, and the range of each parameter."""
    best = FAMILIES[s.family].mle(data.X[:, 0])
    if s.family == "gaussian":
        limits, start = [data.bounds.x, (0.25 * best[1], 3 * best[1])], best + best[1] * np.array([-1.1, 0.3])
    elif s.family == "exponential":
        limits, start = [(0.05 * best[0], 4 * best[0])], 2 * best
    else:
        limits, start = [(min(0.001, best[0]), max(0.999, best[0]))], np.array([0.3])
    low, high = np.array(limits).T
    return np.clip(s.theta if len(s.theta) == len(best) else start, low, high), best, limits


def _sample_chart(s: Settings, data: Dataset, theta: Floats, best: Floats) -> Chart:
    x, form = data.X[:, 0], FAMILIES[s.family]
    title = "Each stem is one point's factor in the likelihood"
    if s.family == "bernoulli":
        # Side by side on their bar, since equal values would hide each other.
        places = np.r_[tuple(v + np.linspace(-0.3, 0.3, (x == v).sum() + 2)[1:-1] for v in (0, 1))]
        x = np.sort(x)
        marks = [
            bars([0, 1], [1 - theta[0], theta[0]], color(PARAMETRIC, 0.2), "your distribution", width=0.6)
        ]
        handles = [Handle("chance", 1.3, theta[0], "The chance of a 1", color=TINT, along="y")]
        axes = Axis(data.features[0], (-0.6, 1.6), ticks={0: "0", 1: "1"}), Axis("probability", (-0.04, 1.05))
    else:
        places, (low, high) = x, data.bounds.x
        at = np.linspace(0 if s.family == "exponential" else low, high, 301)
        heights = np.exp(form.log_density(at, theta))
        marks = [area(at, heights, color(PARAMETRIC, 0.1)), *true_curve(s, data)]
        marks.append(curve(at, heights, TINT, "your distribution"))
        if s.family == "gaussian":
            top, grips = 0.8 / best[1], {"mean": theta[0], "spread": theta[0] + theta[1]}
        else:
            top, grips = 2.2 * best[0], {"scale": 1 / theta[0]}
        levels = np.exp(form.log_density(np.array(list(grips.values())), theta)).clip(max=top)
        handles = [
            Handle(name, min(place, high), level, f"The distribution's {name}", color=TINT, along="x")
            for (name, place), level in zip(grips.items(), levels, strict=True)
        ]
        axes = Axis(data.features[0], data.bounds.x), Axis("density", (-0.04 * top, top))
    tips = np.c_[places, np.exp(form.log_density(x, theta))]
    few = len(x) <= 100
    marks += [
        segments(tips * [1, 0], tips, MUTED, width=1.2 if few else 0.4),
        dots(tips, INK, size=7 if few else 4),
    ]
    return Chart([*marks, rug(places)], *axes, f"{title}.", title=title, handles=handles)


def _surface(theta: Floats, best: Floats, limits: list[Range]) -> Chart:
    grid = Grid(Bounds(*limits), 110, 50)
    mu, sigma = grid.points.T
    # (ℓ(θ̂) − ℓ(θ))/n, which depends on the sample only through its mean and variance
    drop = np.log(sigma / best[1]) + ((mu - best[0]) ** 2 + best[1] ** 2) / (2 * sigma**2) - 0.5
    marks = [
        shading(grid, PARAMETRIC, np.exp(-2 * drop), 0.45),
        contours(
            grid, np.log(drop + 0.01), np.log([0.03, 0.11, 0.26, 0.51, 1.01, 2.01]).tolist(), TINT, width=1
        ),
        dots(best[None], INK, "star", 13, "maximum"),
    ]
    handle = Handle("theta", theta[0], theta[1], "Your μ and σ", color=TINT, anywhere=True)
    title = "The log-likelihood ℓ(μ, σ): stronger colour is higher"
    return Chart(
        marks, Axis("mean μ", limits[0]), Axis("deviation σ", limits[1]), title, title=title, handles=[handle]
    )


def _profile(s: Settings, x: Floats, theta: Floats, best: Floats, limits: list[Range]) -> Chart:
    at, form = np.linspace(*limits[0], 200), FAMILIES[s.family]
    # Both log-densities are linear in x, so the mean stands in for the sample.
    values = len(x) * form.log_density(x.mean(keepdims=True), np.r_[at, theta, best][None])
    top, bottom = values[-1], values[-1] - 2.1 * len(x)
    marks = [curve(at, values[:-2], TINT), dots(np.array([[best[0], top]]), INK, "star", 13, "maximum")]
    handle = Handle(
        "theta", theta[0], max(values[-2], bottom), "Your parameter", color=TINT, along="x", anywhere=True
    )
    name = "rate λ" if s.family == "exponential" else "chance θ of a 1"
    title = "The log-likelihood of each value"
    axes = Axis(name, (0, limits[0][1] * 1.01)), Axis("ℓ", (bottom, top + 0.25 * len(x)))
    return Chart(marks, *axes, title, title=title, handles=[handle])


def draw(s: Settings) -> Scene:
    data, form = _sample(s), FAMILIES[s.family]
    x = data.X[:, 0]
    theta, best, limits = _parameters(s, data)
    logs, slope = form.log_density(x, theta), form.gradient(x, theta)
    total, most = float(logs.sum()), float(form.log_density(x, best).sum())
    facts = {"log_likelihood": total, "mle": best, "maximum": most, "gradient": slope}
    if s.data in KNOWN and s.family != "bernoulli":
        facts["true"] = float(np.log(KNOWN[s.data].density(x)).sum())
    factors = r" \times ".join(tex_exp(each, 2) for each in logs[:2]) + r" \times \cdots" * (len(x) > 2)
    digits = digits_for(x) if s.family == "gaussian" else 3
    at_peak = (theta == best).all() and np.ptp(x) > 0  # where what is left of a slope is rounding
    slopes = [
        rf"{name} &= {tex(value, digits)} & \partial\ell/\partial{name} &= {tex(0 if at_peak else d, sign=True)}"
        for name, value, d in zip(SYMBOLS[s.family], theta, slope, strict=True)
    ]
    gap = most - total
    ratio = num(np.exp(gap)) if gap < 600 else f"$10^{{{gap / np.log(10):.0f}}}$"
    readout: list[Block] = [
        aligned(
            r"\ell &= \log \textstyle\prod_i p(x_i \mid \theta)",
            rf"&= \log({factors})",
            f"&= {tex(total, 4)}",
        ),
        Stats({r"your $\ell$": num(total, 4), r"greatest $\ell$": num(most, 4) if s.best else "?"}),
    ]
    answer: list[Block] = [
        aligned(*slopes),
        Text(
            "**You are at the maximum.** No member of this family makes the sample even 1% likelier."
            if gap < 0.005
            else f"The best fit makes this sample **{ratio} times** as likely as yours does. The slopes point uphill."
        ),
        Text(
            f"The maximum-likelihood estimate (MLE) is {ESTIMATES[s.family].format(*(tex(each, digits) for each in best))}.",
            "muted",
        ),
    ]
    upper = _sample_chart(s, data, theta, best)
    lower = _surface(theta, best, limits) if s.family == "gaussian" else _profile(s, x, theta, best, limits)
    return Scene(
        Column([upper, lower], (1.15, 1)) if s.best else upper,
        readout + answer if s.best else readout,
        caption="Drag a knob to move the distribution. One short stem pulls the whole product down.",
        facts=facts,
        data=data,
        rows=lambda: data.frame(factor=np.exp(logs), log_factor=logs),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    theta, _, limits = _parameters(s, _sample(s))
    moved = {
        "theta": [x, y],
        "mean": [x, theta[-1]],
        "spread": [theta[0], x - theta[0]],
        "scale": [1 / max(x, 1 / limits[0][1]), 0],
        "chance": [y, 0],
    }[name]
    return {
        "theta": tuple(
            round(float(np.clip(value, low, high)), 4 - int(np.log10(high - low)))
            for value, (low, high) in zip(moved, limits, strict=False)
        )
    }


def to_maximum(s: Settings) -> Changes:
    return {"theta": tuple(_parameters(s, _sample(s))[1].tolist())}


def code(s: Settings) -> str:
    data, kind = _sample(s), type(FAMILIES[s.family])
    return script(
        source_of(kind),
        array("x", data.X[:, 0]) + "\n" + array("theta", _parameters(s, data)[0]),
        f"family = {kind.__name__}()\n"
        + report(
            log_likelihood="family.log_density(x, theta).sum()",
            gradient="family.gradient(x, theta)",
            mle="family.mle(x)",
            maximum="family.log_density(x, family.mle(x)).sum()",
        ),
    )


VIEW = View(
    "likelihood",
    "Likelihood",
    draw,
    code,
    ("data", "x", "family", "n", "bias", Action("Jump to the maximum", to_maximum), NEW_SAMPLE),
    more=("truth", "best"),
    opens_with={"data": "bell", "n": 15},
    on_drag=drag,
)
