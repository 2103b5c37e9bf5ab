"""The Margin view: the band, its support vectors and their slack."""

import numpy as np

from mlviz.figures.blocks import Block, Formula, Stats, Text, aligned
from mlviz.figures.chart import Mark, plane
from mlviz.figures.marks import point_size, rings, segments
from mlviz.figures.palette import ALERT
from mlviz.figures.words import count, num, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script
from mlviz.lessons.svm.picture import (
    FLAT,
    band,
    cloud,
    grid_for,
    linear_tex,
    scores,
    sides_text,
    units_hint,
    with_cures,
)
from mlviz.lessons.svm.scripts import fit_lines
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import SVM


def _support_marks(model: SVM, size: float) -> list[Mark]:
    loose = model.slack > 0
    if not loose.any():
        return [rings(model.X[model.support], "support vector", size=size)]
    X = model.X[loose]
    if model.kernel.name != "linear" or not model.norm:
        return [
            rings(model.X[model.support & ~loose], "support vector", size=size),
            rings(X, "support vector with slack", ALERT, size),
        ]
    # A point's own edge of the band lies ξ / ‖w‖ away, along w.
    reach = (model.slack * model.signs)[loose] / model.norm**2
    return [
        rings(model.X[model.support], "support vector", size=size),
        segments(X, X + np.outer(reach, model.w), ALERT, "slack", width=1.6),
    ]


def _objective(model: SVM) -> list[Block]:
    # A power of ten cannot take a second exponent.
    working = "" if "times" in tex(model.norm) else rf"\tfrac12 \cdot {tex(model.norm)}^2 = "
    cost = rf"\tfrac12\|w\|^2 &= {working}{tex(model.norm**2 / 2)}"
    if np.isinf(model.C):
        return [Text("With no slack, the fit minimises", "heading"), aligned(cost)]
    slack = float(model.slack.sum())
    price = rf"C\textstyle\sum_i \xi_i &= {tex(model.C)} \cdot {tex(slack)} = {tex(model.C * slack)}"
    return [Text("The fit minimises the sum of", "heading"), aligned(cost, price)]


def _what_holds(s: Settings, model: SVM) -> tuple[str, str]:
    """Which points set the boundary: a sentence for the readout, and the caption."""
    if not model.norm:
        return "", "There is no band to draw. Try another kernel, or other features."
    if s.asking("every-point"):
        return "", "The ringed points are the support vectors."
    drag = "Drag a ringed point and the band follows."
    if (model.support & (model.alpha < model.C)).any():
        return (
            "Only the ringed points hold the boundary.",
            f"{drag} Any other moves nothing until it reaches the band.",
        )
    # With every α at 0 or C, b is the middle of a range, and an unringed point may set one end of it.
    return (
        "The ringed points fix $w$, but may leave $b$ a range: this is its middle.",
        f"{drag} Here a point just outside it can shift it too.",
    )


@with_cures
def draw(s: Settings) -> Scene:
    data = s.dataset(LIMIT, equal=True)
    problem = s.problem(data)
    model = s.fit(problem)
    support, inside = int(model.support.sum()), int((model.slack > 0).sum())
    wrong = int((model.margins <= 0).sum())
    holds, caption = _what_holds(s, model)

    grid = grid_for(data.bounds, model)
    marks = [
        *band(grid, scores(grid, model), s.sides),
        *cloud(s, data),
        *_support_marks(model, point_size(len(data.y)) + 7),
    ]
    summary = f"{count(support, 'support vector')} of {len(problem.y)} points; margin {num(model.margin)}."
    expansion = rf"f(x) = \textstyle\sum_i \alpha_i y_i\, k(x_i, x) {tex(model.b, sign=True)}"
    sizes = {r"$\|w\|$": num(model.norm), r"margin $1/\|w\|$": num(model.margin)}
    slack = f"{count(inside, 'point')} with slack, {wrong} on the wrong side."
    readout = [
        sides_text(s, data),
        Formula(linear_tex(model.w, model.b) if s.kernel == "linear" else expansion),
        *_objective(model),
        Stats(sizes | {"support vectors": str(support)}),
        Text(f"{slack} {holds}" if model.norm else FLAT),
    ]
    if s.kernel != "linear":
        readout.append(
            Text("The margin is measured in the kernel's feature space, not in this plane.", "muted")
        )
    readout += units_hint(s, problem)
    return Scene(
        plane(data, marks, f"An SVM's boundary and margin band. {summary}", equal=True),
        readout,
        caption=caption,
        facts={
            "norm": model.norm,
            "margin": model.margin,
            "b": model.b,
            "support": support,
            "inside": inside,
            "wrong": wrong,
            "points": len(problem.y),
        },
        data=problem,
        rows=lambda: problem.frame(score=model.signs * model.margins, alpha=model.alpha, slack=model.slack),
    )


def code(s: Settings) -> str:
    problem = s.problem(s.dataset(LIMIT))
    return script(
        data_lines(problem),
        fit_lines(s.fit(problem)),
        report(norm="norm", margin="1 / norm if norm else np.inf", b="b", support="np.count_nonzero(alpha)"),
    )


VIEW = View(
    "margin",
    "Margin",
    draw,
    code,
    (*DATA, "pair", "margin", "kernel", "C", "gamma", "degree"),
    more=MORE_DATA,
)
