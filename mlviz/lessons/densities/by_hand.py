"""The By hand view: two known Gaussians, their thresholds and the Bayes error."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import expit

from mlviz.arrays import Floats
from mlviz.figures.blocks import Block, Changes, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import curve, dots, labels
from mlviz.figures.palette import ALERT, FAINT, INK, MUTED, color, symbol
from mlviz.figures.words import named, num, pct, tex, tinted
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import report, script, source_of
from mlviz.lessons.densities.panels import Panel, filled, stroked
from mlviz.lessons.densities.settings import MEANS, WIDTHS, Settings
from mlviz.supervised.bayes_error import BayesRule, bayes_rule

SPAN = (-6.0, 8.0)
NAMES = ("A", "B")
POSTERIOR = Panel(0.06, 0.9)
TOPS = (0.45, 0.9, 1.45)  # of the density axis: few, so that a narrowing curve is seen to rise
RAILS = (1.7, 1.42)  # where each class's handles slide
HEIGHT = 4.42


def _classes(s: Settings) -> tuple[Floats, Floats, Floats]:
    return np.array([s.mean_a, s.mean_b]), np.array([s.sd_a, s.sd_b]), np.array([s.prior, 1 - s.prior])


def _curves(s: Settings, rule: BayesRule, x: Floats) -> tuple[Floats, Floats, Floats]:
    """p(x | y), p(x | y) P(y) and P(y | x), each (2, len(x))."""
    means, sds, priors = (each[:, None] for each in _classes(s))
    density = np.exp(-(((x - means) / sds) ** 2) / 2) / (sds * np.sqrt(2 * np.pi))
    log_odds = np.polyval(rule.log_odds, x)
    return density, density * priors, expit([-log_odds, log_odds])


def _chart(s: Settings, rule: BayesRule) -> Chart:
    means, sds, _ = _classes(s)
    seen = rule.thresholds[(SPAN[0] < rule.thresholds) & (rule.thresholds < SPAN[1])]
    x = np.sort(np.r_[np.linspace(*SPAN, 281), seen])
    density, joint, posterior = _curves(s, rule, x)
    stretches = list(pairwise(np.r_[-np.inf, rule.thresholds, np.inf].clip(*SPAN)))
    curves = Panel(1.9, 2.3, next(top for top in TOPS if top > density.max()))

    marks: list[Mark] = [curve(SPAN, curves.y([0, 0]), FAINT, width=1)]
    handles = []
    for k, name in enumerate(NAMES):
        boxes = [POSTERIOR.box(*ends) for ends, won in zip(stretches, rule.winners, strict=True) if won == k]
        reach = [means[k] - sds[k], means[k] + sds[k]]
        paths = [curves.path(x, joint[k]), POSTERIOR.path(x, posterior[k]), np.c_[reach, [RAILS[k]] * 2]]
        marks.insert(0, filled(boxes, color(k, 0.2)))
        marks += [
            stroked([curves.path(x, density[k])], color(k), width=1.3, dash="dot"),
            stroked(paths, color(k), width=3),
            dots(np.c_[means[k], curves.y(joint[k].max())], color(k), symbol(k), 11, name),
        ]
        knob = Handle(f"sd_{name.lower()}", reach[1], RAILS[k], f"Width of {name}", along="x", nudge=0.05)
        center = replace(
            knob, name=f"mean_{name.lower()}", x=means[k], label=f"Mean of {name}", look="center"
        )
        handles += [replace(each, color=color(k)) for each in (center, knob)]
    lost = curves.under(x, joint.min(axis=0))
    cuts = [panel.path(np.array([t, t]), [0, panel.top]) for panel in (curves, POSTERIOR) for t in seen]
    marks[2:2] = [filled([lost], ALERT, "Bayes error") | {"opacity": 0.45}]
    marks += [
        curve([], [], MUTED, "p(x | y)", dash="dot"),
        stroked(cuts, INK, "threshold", width=1.5),
        labels(seen, 0 * seen + curves.y(0.97 * curves.top), [f" {num(t)} " for t in seen])
        | {"textposition": ["middle left", "middle right"][-len(seen) :]},
        curves.title("Densities times priors, p(x | y) P(y)"),
        POSTERIOR.title("Posteriors P(y | x), and the decision"),
    ]
    rails = {rail: f"μ, σ of {name}" for rail, name in zip(RAILS, NAMES, strict=True)}
    return Chart(
        marks,
        Axis("x", SPAN),
        Axis(range=(0, HEIGHT), ticks=curves.ticks() | POSTERIOR.ticks() | rails),
        f"Two Gaussians weighted by their priors. The area under both, {pct(rule.error)}, is the Bayes error.",
        handles=handles,
        phone_height=28,
    )


def _in_words(rule: BayesRule) -> str:
    first, other = (named(k, NAMES[k]) for k in (int(rule.winners[0]), 1 - int(rule.winners[0])))
    cuts = [f"**{num(t)}**" for t in rule.thresholds]
    if not any(rule.log_odds):
        return "The two curves are the same, so $x$ says nothing and any rule is as good as a coin."
    if not cuts:
        return f"No threshold: {first} is the better guess at every $x$."
    if len(cuts) == 1:
        return f"Choose {first} below {cuts[0]}, and {other} above it."
    return f"Choose {other} between {cuts[0]} and {cuts[1]}. The wider class, {first}, wins **both** tails."


def draw(s: Settings) -> Scene:
    means, sds, priors = _classes(s)
    rule = bayes_rule(means, sds, s.prior)
    coefficients = zip(rule.log_odds, ("x^2", "x", ""), strict=True)
    powers = [tex(value, sign=True) + power for value, power in coefficients if abs(value) > 1e-12]
    A, B = tinted(0, "A"), tinted(1, "B")
    terms = [tinted(k, rf"{priors[k]:.4g} \cdot {tex(rule.missed[k])}") for k in (0, 1)]

    def rows() -> pd.DataFrame:
        x = np.linspace(*SPAN, 141).round(1)
        density, _, posterior = _curves(s, rule, x)
        names = ["x", "p(x | A)", "p(x | B)", "P(A | x)", "P(B | x)"]
        return pd.DataFrame(np.c_[x, density.T, posterior.T], columns=names)

    readout: list[Block] = [
        Text("The decision changes where this is 0", "heading"),
        aligned(
            rf"&\log \frac{{p(x \mid {B})\,P({B})}}{{p(x \mid {A})\,P({A})}}",
            f"&= {' '.join(powers).removeprefix('+') or 0}",
            gap=4,
        ),
        Text(_in_words(rule)),
        Text("The shaded area is the error", "heading"),
        aligned(r"&\textstyle\sum_y P(y)\,P(\text{wrong} \mid y)", f"&= {terms[0]} + {terms[1]}"),
        Stats({"Bayes error": pct(rule.error, 2), "error without $x$": pct(priors.min())}),
        Text(
            "These are the true densities, so no classifier can do better, however much data it has.", "muted"
        ),
    ]
    return Scene(
        _chart(s, rule),
        readout,
        caption="Drag a filled knob to move a class, and a hollow one to widen it.",
        facts={"thresholds": rule.thresholds, "missed": rule.missed, "error": rule.error},
        rows=rows,
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    mean = {"sd_a": s.mean_a, "sd_b": s.mean_b}.get(name)
    if mean is None and name not in ("mean_a", "mean_b"):
        return {}
    value = np.clip(x, *MEANS) if mean is None else np.clip(x - mean, *WIDTHS)
    return {name: round(20 * float(value)) / 20}


def code(s: Settings) -> str:
    return script(
        source_of(bayes_rule),
        f"rule = bayes_rule(means=[{s.mean_a}, {s.mean_b}], sds=[{s.sd_a}, {s.sd_b}], prior={s.prior})",
        report(thresholds="rule.thresholds", missed="rule.missed", error="rule.error"),
    )


VIEW = View("hand", "By hand", draw, code, ("mean_a", "sd_a", "mean_b", "sd_b", "prior"), on_drag=on_drag)
