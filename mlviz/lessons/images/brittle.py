"""Shift the held-out pictures or add noise, and see what is left of each model's accuracy."""

import numpy as np
import pandas as pd

from mlviz.figures import palette
from mlviz.figures.blocks import Bar, Bars, Changes, Column, Formula, Gallery, Stats, Text, Tile
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import curve, labels, rule
from mlviz.figures.words import pct
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import report
from mlviz.lessons.images.export import fit_line, program
from mlviz.lessons.images.fits import accuracy, answers, dataset, disturbed, split_of, spoiled
from mlviz.lessons.images.settings import MAX_NOISE, MAX_SHIFT, MODELS, Settings
from mlviz.lessons.images.tiles import picture
from mlviz.work import progress, remember

SHIFTS = [float(by) for by in range(-MAX_SHIFT, MAX_SHIFT + 1)]
LEVELS = {
    "shift": SHIFTS,
    "down": SHIFTS,
    "noise": [tenths / 10 for tenths in range(round(10 * MAX_NOISE) + 1)],
}
TITLES = {"shift": "shift to the right (pixels)", "down": "shift downwards (pixels)", "noise": "noise σ"}


def _level(s: Settings) -> float:
    return round(s.sd, 6) if s.harm == "noise" else s.shift


@remember(18)
def curves(pictures: str, training: str, harm: str) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {model: [] for model in MODELS}
    for done, level in enumerate(LEVELS[harm]):
        progress(done / len(LEVELS[harm]), "Testing the six models")
        for model in MODELS:
            found[model].append(accuracy(pictures, training, model, harm, level))
    return found


@remember(40)
def _tiles(pictures: str, training: str, model: str, harm: str, level: float) -> list[Tile]:
    X, said = disturbed(pictures, training, harm, level), answers(pictures, training, model, harm, level)
    y, names = split_of(pictures, training).y_test, dataset(pictures).classes
    rows = [int(np.argmax(y == k)) for k in range(10)]
    return [Tile(picture(X[i]), f"{'✓' if said[i] == y[i] else '✗'} {names[said[i]]}") for i in rows]


def _chart(s: Settings, now: float) -> Chart:
    levels, title = LEVELS[s.harm], TITLES[s.harm]
    marks = [rule(x=_level(s)), rule(y=0.1, color=palette.FAINT, dash="dash")]
    marks.append(labels([(levels[3] + levels[4]) / 2], [0.06], ["guessing"], palette.MUTED))
    for k, (model, shares) in enumerate(curves(s.pictures, s.training, s.harm).items()):
        marker = {"symbol": palette.symbol(k), "size": 8, "color": palette.color(k)}
        width = 4.5 if model == s.model else 1.5
        marks.append(
            curve(levels, shares, palette.color(k), MODELS[model], width, mode="lines+markers", marker=marker)
        )
    step = levels[1] - levels[0]
    return Chart(
        marks,
        Axis(title, (levels[0] - step / 4, levels[-1] + step / 4)),
        Axis("held-out accuracy", (0, 1.04), format=".0%"),
        f"The accuracy of six models against the {title}.",
        handles=[Handle("level", _level(s), now, title, along="x", anywhere=True, nudge=step)],
    )


def _described(s: Settings) -> tuple[str, str]:
    """The disturbance as a formula, and in words."""
    if s.harm == "noise":
        formula = rf"x'_j = \operatorname{{clip}}(x_j + {s.sd:g}\, z_j),\; z_j \sim \mathcal N(0, 1)"
        words = (
            "A blank pixel can only gain ink, so this noise does not average out: it greys the background."
        )
    else:
        back = f"{-s.shift:+d}" if s.shift else ""
        source = rf"r{back},\,c" if s.harm == "down" else rf"r,\,c{back}"
        formula = rf"x'_{{r,\,c}} = x_{{{source}}}"
        words = "The ink has moved to other features, and no model knows that they are neighbours."
        if s.harm == "down" and s.training == "shifted":
            words = (
                "The training pictures were shifted only sideways, which teaches nothing about up and down."
            )
    return formula, words if _level(s) else "These are the held-out pictures, undisturbed."


def draw(s: Settings) -> Scene:
    harm, (formula, words) = (s.harm, _level(s)), _described(s)
    chart_curves = curves(s.pictures, s.training, s.harm)
    now = {model: accuracy(s.pictures, s.training, model, *harm) for model in MODELS}
    before = accuracy(s.pictures, s.training, s.model)
    gallery = Gallery(_tiles(s.pictures, s.training, s.model, *harm), 10, f"{MODELS[s.model]} says")
    bars = [
        Bar(f"[[{k}]]{MODELS[model]}", share, pct(share), palette.color(k))
        for k, (model, share) in enumerate(now.items())
    ]
    return Scene(
        Column([_chart(s, now[s.model]), gallery], [4, 1]),
        [
            Formula(formula),
            Stats({"Undisturbed": pct(before), "Now": pct(now[s.model])}),
            Bars(bars),
            Text(words),
        ],
        caption="Drag along the chart. The models are not trained again.",
        facts={"before": before, "accuracy": now[s.model]},
        data=dataset(s.pictures),
        rows=lambda: pd.DataFrame(
            {s.harm: LEVELS[s.harm]} | {MODELS[model]: shares for model, shares in chart_curves.items()}
        ),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    level = min(LEVELS[s.harm], key=lambda each: abs(each - x))
    return {"sd" if s.harm == "noise" else "shift": level}


def code(s: Settings) -> str:
    right = "np.mean(model.scores(split.seen({})).argmax(axis=1) == split.y_test)"
    return program(
        s,
        [spoiled],
        fit_line(s),
        f"disturbed = spoiled(split.X_test, {s.harm!r}, {_level(s)})",
        report(before=right.format("split.X_test"), accuracy=right.format("disturbed")),
    )


CONTROLS = ["pictures", "model", "harm", "shift", "sd", "training"]
VIEW = View("brittle", "Shift and noise", draw, code, CONTROLS, on_drag=on_drag)
