"""The Dual view: each point's α, the KKT conditions, and the two objectives meeting."""

from dataclasses import replace

import numpy as np

from mlviz.arrays import Bools, Floats
from mlviz.data.dataset import Dataset, range_of
from mlviz.figures.blocks import Block, Cell, Column, Formula, Row, Stats, Table, Text, aligned
from mlviz.figures.chart import Axis, Chart, plane
from mlviz.figures.marks import curve, dots, labels, point_size, points, rings
from mlviz.figures.palette import ALERT, FAINT, INK, MUTED
from mlviz.figures.words import num, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script
from mlviz.lessons.svm.picture import FLAT, band, cloud, digits_to_add_up, grid_for, scores, with_cures
from mlviz.lessons.svm.scripts import fit_lines
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import ON_EDGE, SVM

TERMS = 4  # of the sum for w, before the rest are gathered into one


def kinds(model: SVM) -> tuple[Bools, Bools, Bools]:
    """The rows with α = 0, with 0 < α < C, and with α = C."""
    capped = model.alpha == model.C
    return ~model.support, model.support & ~capped, capped


def _conditions(problem: Dataset, model: SVM) -> Chart:
    """The KKT conditions put every point on one step-shaped line."""
    top = model.C if np.isfinite(model.C) and model.alpha.max() > model.C / 20 else model.alpha.max()
    left, right = range_of(np.r_[model.margins, 0, 2])
    roof = min(model.C, 2 * top)
    marks = [
        curve([left, 1, 1, right], [roof, roof, 0, 0], FAINT, width=5),
        *points(replace(problem, X=np.c_[model.margins, model.alpha]), size=7, legend=False),
    ]
    ticks = {0: "0", top: "C" if top == model.C else num(top, 2)}
    x, y = Axis("y f(x)", (left, right)), Axis("α", (-0.12 * top, 1.12 * top), ticks=ticks)
    about = "Each point's α against its functional margin."
    return Chart(marks, x, y, about, title="KKT: every point is on the step")


def _objectives(model: SVM) -> Chart:
    """Both objectives at t times the solution. Any primal value is above any dual one."""
    t = np.linspace(0.4, 1.6, 49)
    half = t**2 * model.norm**2 / 2
    # Beyond its constraints an objective bounds nothing, so it is not drawn there.
    allowed = t * model.alpha.max() <= model.C * (1 + 1e-12)
    dual = np.where(allowed, t * model.alpha.sum() - half, np.nan)
    if np.isfinite(model.C):
        primal = half + model.C * np.maximum(0, 1 - np.outer(t, model.margins)).sum(axis=1)
    else:
        primal = np.where(t >= 1 - 1e-12, half, np.nan)
    marks = [
        curve(t, primal, INK),
        curve(t, dual, MUTED, dash="dash"),
        dots(np.array([[1, model.primal]]), ALERT, size=9),
        labels([1, 1], [1.42 * model.primal, 0.62 * model.primal], ["primal", "dual"], [INK, MUTED]),
    ]
    x, y = Axis("t, which scales w, b and α", (0.4, 1.6)), Axis("", (0.4 * model.primal, 1.7 * model.primal))
    about = "The primal and dual objectives touch at the solution."
    return Chart(marks, x, y, about, title="The objectives meet at t = 1")


def _table(model: SVM) -> Table:
    names = (r"$\alpha = 0$", r"$0 < \alpha < C$", r"$\alpha = C$")
    needs = (r"$y f \ge 1$", "$y f = 1$", r"$y f \le 1$")
    rows: list[list[str | Cell]] = []
    for name, need, mine in zip(names, needs, kinds(model), strict=True):
        met = int((model.violations[mine] <= ON_EDGE).sum())
        rows.append([name, need, Cell(f"{met} of {mine.sum()}", tone="good" if met == mine.sum() else "bad")])
    return Table(["", "KKT asks", "true of"], rows if np.isfinite(model.C) else rows[:2])


def _pair(vector: Floats, digits: int = 3) -> str:
    return rf"({tex(vector[0], digits)},\ {tex(vector[1], digits)})"


def _definitions(model: SVM) -> Formula:
    half = r"\tfrac12\|w\|^2"
    primal = half + r" + C\textstyle\sum_i \xi_i" * bool(np.isfinite(model.C))
    dual = rf"\textstyle\sum_i \alpha_i - {half}"
    return aligned(rf"\text{{primal}} &= {primal}", rf"\text{{dual}} &= {dual}")


def _rebuilt(model: SVM) -> list[Block]:
    if model.kernel.name != "linear":
        return [
            Formula(r"w = \textstyle\sum_i \alpha_i y_i\, \varphi(x_i)"),
            Text(f"Here $w$ lives in the kernel's feature space, where its length is {num(model.norm)}."),
        ]
    order = np.argsort(-model.alpha, kind="stable")[: model.support.sum()]
    beta, X = (model.alpha * model.signs)[order], model.X[order]
    shown = len(order) if len(order) <= TERMS + 1 else TERMS
    digits = digits_to_add_up(np.abs(beta[:shown]) @ np.abs(X[:shown]).max(axis=1), model.norm)
    lines = [rf"&\quad {tex(beta[i], digits, True)}\,{_pair(X[i], digits)}" for i in range(shown)]
    lines[0] = lines[0].replace(r"\quad", "=")
    if shown < len(order):
        rest = _pair(beta[shown:] @ X[shown:], digits)
        lines.append(rf"&\quad +{rest}\ \text{{\scriptsize from {len(order) - shown} more}}")
    return [aligned(r"w &= \textstyle\sum_i \alpha_i y_i\, x_i", *lines, f"&= {_pair(model.w)}")]


@with_cures
def draw(s: Settings) -> Scene:
    data = s.dataset(LIMIT)
    data = replace(data, bounds=data.bounds.widened(2.1))
    problem = s.problem(data)
    model = s.fit(problem)
    zero, free, capped = kinds(model)

    grid = grid_for(data.bounds, model)
    sizes = point_size(len(data.y)) * (0.6 + 0.9 * np.sqrt(model.alpha / model.alpha.max()))
    marks = [
        *band(grid, scores(grid, model), s.sides),
        *cloud(s, data, sizes),
        rings(problem.X[free], "0 < α < C", size=sizes[free] + 7),
    ]
    at_cap = rings(problem.X[capped], "α = C", ALERT, sizes[capped] + 6)
    marks.append(at_cap | {"marker": at_cap["marker"] | {"symbol": "square-open"}})
    summary = f"{zero.sum()} points have α = 0, {free.sum()} have 0 < α < C and {capped.sum()} have α = C."
    stage = Column(
        [plane(data, marks, summary, equal=True), Row([_conditions(problem, model), _objectives(model)])],
        weights=(2.1, 1),
    )
    readout = [
        _table(model),
        *_rebuilt(model),
        _definitions(model),
        Stats({"primal": num(model.primal, 5), "dual": num(model.dual, 5)}),
        Text(
            "No primal value is below any dual value, so their meeting proves this fit optimal."
            if model.norm
            else FLAT
        ),
    ]
    return Scene(
        stage,
        readout,
        caption="A larger point has a larger α: it pushes harder on the band"
        + (", but never harder than C." if s.margin == "soft" else "."),
        facts={
            "primal": model.primal,
            "dual": model.dual,
            "zero": int(zero.sum()),
            "free": int(free.sum()),
            "capped": int(capped.sum()),
            "inside": int((model.slack > 0).sum()),
            "wrong": int((model.margins <= 0).sum()),
        },
        data=problem,
        rows=lambda: problem.frame(alpha=model.alpha, functional_margin=model.margins, slack=model.slack),
    )


def code(s: Settings) -> str:
    problem = s.problem(s.dataset(LIMIT))
    soft = s.margin == "soft"
    return script(
        data_lines(problem),
        fit_lines(s.fit(problem)),
        f"""
        C = {s.C if soft else "np.inf"}
        margins = np.where(y == y.max(), 1, -1) * decision(X)
        primal = norm**2 / 2{" + C * np.sum((1 - margins)[alpha == C])  # only α = C allows slack" * soft}
        dual = alpha.sum() - norm**2 / 2
        """,
        report(
            primal="primal",
            dual="dual",
            zero="np.sum(alpha == 0)",
            free="np.sum((0 < alpha) & (alpha < C))",
            capped="np.sum(alpha == C)",
        ),
    )


VIEW = View(
    "dual",
    "Dual",
    draw,
    code,
    (*DATA, "pair", "margin", "kernel", "C", "gamma", "degree"),
    more=MORE_DATA,
    opens_with={"n": 40, "noise": 0.6},
)
