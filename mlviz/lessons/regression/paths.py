"""The Paths view: every weight of a multiple regression, as the budget grows."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import range_of
from mlviz.figures.blocks import Block, Changes, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import curve, dots, joined, labels, rule, segments, stroke
from mlviz.figures.palette import FAINT, INK, MUTED, color
from mlviz.figures.words import cut, num, pct, plain
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.regression.budget import as_penalty, budget_script, budgeted, path_of, problem
from mlviz.lessons.regression.drawing import DATA, OTHER
from mlviz.lessons.regression.settings import MORE, Settings
from mlviz.supervised.shrinkage import LassoPath, validated_path
from mlviz.work import remember

SHARES = np.linspace(0, 1, 101)
NAMED = 10  # the largest weights get a colour and a name
STORIES = {"lasso": "The lasso lets features in one at a time.", "ridge": "Ridge uses every feature at once."}
TICKS = {share: f"{share:g}" for share in (0, 0.25, 0.5, 0.75, 1)}


def _spread(heights: Floats, gap: float, top: float) -> Floats:
    """Heights for labels, in the same order but at least `gap` apart, and below `top`."""
    order = np.argsort(heights)
    ladder = gap * np.arange(len(heights))
    base = heights[order] - ladder
    even = (np.maximum.accumulate(base) + np.minimum.accumulate(base[::-1])[::-1]) / 2
    return np.asarray(np.minimum(even, top - ladder[-1]) + ladder)[np.argsort(order)]


@remember(16)
def _paths(X: Floats, y: Floats, penalty: str, names: tuple[str, ...]) -> tuple[list[Mark], list[str], Axis]:
    """The lines with their names, each feature's colour, and the vertical axis."""
    path = path_of(X, y, penalty)
    shares = path.shares if isinstance(path, LassoPath) else SHARES
    weights = path.at(shares)[1]
    ranked = np.argsort(-np.abs(weights[-1]), kind="stable")
    chosen, span = np.sort(ranked[:NAMED]), range_of(weights, 0.1)
    colors = [MUTED] * len(names)
    rest = joined([np.c_[shares, weights[:, j]] for j in ranked[NAMED:]])
    marks = [rule(y=0, color=FAINT, dash="solid"), stroke(rest, MUTED, width=1)]
    for k, j in enumerate(chosen):
        colors[j] = color(k)
        marks.append(curve(shares, weights[:, j], colors[j]))
    ends, ones, height = weights[-1, chosen], np.ones(len(chosen)), span[1] - span[0]
    places = _spread(ends, 0.045 * height, span[1] - 0.02 * height)
    words = [cut(names[j], 20) for j in chosen]
    marks += [
        segments(np.c_[ones, ends], np.c_[1.03 * ones, places], MUTED, width=0.8),
        labels(1.035 * ones, places, words, [colors[j] for j in chosen], "middle right"),
    ]
    return marks, colors, Axis("weight of the standardised feature", span)


@remember(16)
def _errors(X: Floats, y: Floats, penalty: str) -> tuple[Floats, Floats]:
    """Training and cross-validated error at each of SHARES."""
    weights = path_of(X, y, penalty).at(SHARES)[1]
    return ((y - y.mean() - weights @ X.T) ** 2).mean(axis=1), validated_path(X, y, penalty, SHARES)


def draw(s: Settings) -> Scene:
    data, X, y = s.design(list(s.predictors()))
    fit, share, d = budgeted(s, X, y), min(s.budget, 1), X.shape[1]
    lines, colors, up = _paths(X, y, s.penalty, data.features[:-1])
    train, validated = _errors(X, y, s.penalty)
    used, best = int(np.count_nonzero(fit.w)), float(SHARES[validated.argmin()])
    hover = [f"{name}: {num(w)}" for name, w in zip(data.features[:-1], fit.w, strict=True)]
    assert up.range
    foot = up.range[0] + 0.035 * (up.range[1] - up.range[0])
    chart = Chart(
        [
            *lines,
            rule(x=share, color=INK),
            dots(np.c_[np.full(d, share), fit.w], colors, size=10, hovertext=hover),
        ],
        Axis("budget, as a share of the least-squares norm", (-0.02, 1.38), ticks=TICKS),
        up,
        f"The {s.penalty} paths of {d} weights. At this budget {used} are in use.",
        handles=[Handle("budget", share, foot, "The budget", along="x", anywhere=True, nudge=0.01)],
    )
    errors = Chart(
        [
            rule(x=share, color=INK),
            curve(SHARES, train, color(DATA), "training", 2),
            curve(SHARES, validated, color(OTHER), "cross-validated", 2.5, "dot"),
        ],
        Axis("budget", (0, 1), ticks={0: "0", 0.5: "0.5", 1: "1"}),
        Axis("squared error", range_of(np.r_[train, validated.clip(max=2 * train[0])])),
        f"Cross-validated error is least at a budget of {best:g}.",
    )
    readout: list[Block] = [
        problem(s, fit),
        Stats(
            {"features in use": f"{used} of {d}", "variance explained": pct(max(1 - fit.loss / y.var(), 0))}
        ),
        errors,
        Text(
            f"To predict {plain(data.features[-1])}, cross-validation would choose a budget of **{best:g}**."
        ),
        as_penalty(s, fit),
    ]
    return Scene(
        chart,
        readout,
        caption=f"**Drag the budget.** {STORIES[s.penalty]}",
        facts=fit.facts,
        data=data,
        rows=lambda: data.frame(prediction=fit.fitted, residual=y - fit.fitted),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    return {"budget": round(min(max(x, 0), 1), 2)}


VIEW = View(
    "paths",
    "Paths",
    draw,
    lambda s: budget_script(s, list(s.predictors())),
    ("data", "y", "penalty", "budget"),
    more=MORE,
    opens_with={"data": "diabetes"},
    on_drag=drag,
)
