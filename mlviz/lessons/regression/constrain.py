"""The Constrain view: the lowest contour of the loss that touches a disc or a diamond."""

import numpy as np

from mlviz.arrays import BadInput, Floats
from mlviz.data.dataset import Bounds
from mlviz.figures.blocks import Bar, Bars, Block, Changes, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import dots, joined, polygons, rule, stroke
from mlviz.figures.palette import FAINT, INK, MUTED, color
from mlviz.figures.words import num, plain
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.regression.budget import (
    Budgeted,
    as_penalty,
    budget_script,
    budgeted,
    norm,
    path_of,
    problem,
)
from mlviz.lessons.regression.drawing import DATA, ERROR, MODEL, tidy
from mlviz.lessons.regression.settings import MORE, Settings

ANGLE = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.c_[np.cos(ANGLE), np.sin(ANGLE)]
DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


def _bounds(free: Floats) -> Bounds:
    """Room for the optimum and for most of the diamond, whatever the budget."""
    size = np.abs(free).sum()
    (x, y), r = 0.5 * free, 0.85 * size
    return Bounds((x - r, x + r), (y - r, y + r)).widened()


def _verdict(s: Settings, names: tuple[str, ...], w: Floats) -> str:
    if s.budget >= 1:
        return "The optimum lies inside the budget."
    if not w.any():
        return "With no budget, the model predicts the mean."
    if s.penalty == "ridge":
        return "A disc has no corners: the weights shrink, but reach 0 only by coincidence."
    if w.all():
        return "The contour touches an edge. Shrink the diamond, and it slides to a corner."
    return f"The contour touches a **corner**, so {plain(names[int(np.abs(w).argmin())])} is dropped."


def _chart(s: Settings, X: Floats, fit: Budgeted, trail: Floats, names: tuple[str, ...]) -> Chart:
    # L(w) − L(ŵ) = ‖X(w − ŵ)‖²/n, so a contour is an ellipse about ŵ.
    curvature, axes = np.linalg.eigh(X.T @ X / len(X))
    ring = CIRCLE / np.sqrt(curvature) @ axes.T
    at_origin, touching = (np.sqrt(np.mean((X @ off) ** 2)) for off in (fit.free, fit.w - fit.free))
    rings = joined([fit.free + at_origin * k / 5 * ring for k in range(1, 9)])
    region = fit.t * (DIAMOND if s.penalty == "lasso" else CIRCLE)
    marks = [
        rule(x=0, color=FAINT, dash="solid"),
        rule(y=0, color=FAINT, dash="solid"),
        polygons(region, color(DATA, 0.22), "allowed"),
        stroke(region, color(DATA), width=2),
        stroke(rings, color(ERROR, 0.45), width=1),
        stroke(fit.free + touching * ring, color(ERROR), "equal loss", 3),
        stroke(trail, MUTED, "all budgets", 1.8, dash="dot"),
        dots(fit.free[None], INK, "star", 15, "least squares"),
        dots(fit.w[None], color(MODEL), size=16, name=s.penalty),
    ]
    # The handle is on the rim, on the side where the picture has room for every budget.
    towards = np.array([1.0 if fit.free[0] >= 0 else -1.0, -0.3 if fit.free[1] >= 0 else 0.3])
    rim = fit.t * towards / norm(s, towards)
    handle = Handle("budget", rim[0], rim[1], "The budget", color=color(DATA))
    bounds = _bounds(fit.free)
    return Chart(
        marks,
        Axis(f"w₁, the weight of {names[0]}", bounds.x),
        Axis(f"w₂, the weight of {names[1]}", bounds.y),
        f"Contours of the loss touch the {s.penalty} budget at ({num(fit.w[0])}, {num(fit.w[1])}).",
        equal=True,
        handles=[handle],
    )


def draw(s: Settings) -> Scene:
    data, X, y = s.design([s.w1, s.w2])
    if np.linalg.eigvalsh(X.T @ X / len(y))[0] < 1e-9:
        raise BadInput(
            "These two features say the same thing, or one is constant. Choose another pair, or see Paths."
        )
    fit, names = budgeted(s, X, y), data.features
    if not tidy(float(np.mean((X @ fit.free) ** 2)), y):
        raise BadInput("Least squares gives both features the weight 0, so there is nothing to constrain.")
    _, trail = path_of(X, y, s.penalty).at(np.linspace(0, 1, 101))
    widest, least = np.abs(trail).max(), tidy(np.mean((y - y.mean() - X @ fit.free) ** 2), y)
    readout: list[Block] = [
        Text(f"**Model:** {plain(names[2])} $\\approx w \\cdot x + b$, on two standardised features."),
        problem(s, fit),
        Bars([Bar(plain(names[j]), abs(w) / widest, num(w), color(MODEL)) for j, w in enumerate(fit.w)]),
        Stats({"loss $L$": num(fit.loss, 4), "with no limit": num(least, 4)}),
        Text(_verdict(s, names, fit.w)),
        as_penalty(s, fit),
    ]
    return Scene(
        _chart(s, X, fit, trail, names),
        readout,
        caption="**Drag the rim.** The answer is where the lowest contour touches what is allowed.",
        facts=fit.facts,
        data=data,
        rows=lambda: data.frame(prediction=fit.fitted, residual=y - fit.fitted),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    full = norm(s, budgeted(s, *s.design([s.w1, s.w2])[1:]).free)
    return {"budget": min(round(norm(s, np.array([x, y])) / (full or 1), 2), 1.2)}


VIEW = View(
    "constrain",
    "Constrain",
    draw,
    lambda s: budget_script(s, [s.w1, s.w2]),
    ("data", "penalty", "budget", "w1", "w2"),
    more=("y", *MORE),
    opens_with={"data": "diabetes"},
    on_drag=drag,
)
