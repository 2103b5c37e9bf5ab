"""The Margin view: the band, its support vectors and their slack."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Formula, Stats, Text
from mlviz.figures.chart import Mark, plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import point_size, points, rings, segments
from mlviz.figures.palette import ALERT, MUTED
from mlviz.figures.words import count, named, num, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script
from mlviz.lessons.svm.settings import Settings
from mlviz.supervised.svm import SVM, TOLERANCE

ON_EDGE = 1e-3  # how near y f(x) = 1 counts as on the edge


def band(data: Dataset, model: SVM, sides: tuple[int, int]) -> list[Mark]:
    """The two sides in their colours, fading across the band, and the contours f = −1, 0, +1."""
    grid = Grid(data.bounds)
    f = model.decision(grid.points)
    return [
        shading(grid, np.where(f > 0, sides[1], sides[0]), np.abs(f), opacity=0.22),
        contours(grid, f, [-1, 1], MUTED, "f = ±1", width=1.5, dash="dash"),
        contours(grid, f, [0], name="f = 0"),
    ]


def _slack_marks(model: SVM, slack: Floats, size: float) -> Mark:
    X = model.X[slack > ON_EDGE]
    if model.kernel.name != "linear" or not model.norm:
        return rings(X, "slack ξ > 0", ALERT, size)
    # A point's own edge of the band lies ξ / ‖w‖ away, along w.
    reach = (slack * model.signs)[slack > ON_EDGE] / model.norm**2
    return segments(X, X + np.outer(reach, model.w), ALERT, "slack", width=1.6)


def draw(s: Settings) -> Scene:
    data = s.dataset(equal=True)
    problem = s.problem(data)
    model = s.fit(problem)
    f = model.decision(problem.X)
    slack = np.maximum(0, 1 - model.signs * f) * (s.margin == "soft")
    norm, support = model.norm, int(model.support.sum())
    margin = 1 / norm if norm else np.inf
    inside, wrong = int((slack > ON_EDGE).sum()), int((model.signs * f <= 0).sum())

    size = point_size(len(data.y))
    marks = [
        *band(data, model, s.sides),
        *points(data.take(~np.isin(data.y, s.sides)), hollow=True, size=size, legend=False),
        *points(problem, size=size),
        rings(problem.X[model.support], "support vector", size=size + 7),
        _slack_marks(model, slack, size + 7),
    ]
    summary = f"{count(support, 'support vector')} of {len(f)} points; margin {num(margin)}."

    if s.kernel == "linear":
        model_tex = (
            rf"f(x) = {tex(model.w[0])}\,x_1 {tex(model.w[1], sign=True)}\,x_2 {tex(model.b, sign=True)}"
        )
    else:
        model_tex = rf"f(x) = \sum_i \alpha_i y_i\, k(x_i, x) {tex(model.b, sign=True)}"
    cost = rf"\tfrac12\|w\|^2 &= \tfrac12 \cdot {tex(norm)}^2 = {tex(norm**2 / 2)}"
    if s.margin == "soft":
        cost += (
            rf"\\ C\textstyle\sum_i \xi_i &= {tex(s.C)} \cdot {tex(slack.sum())} = {tex(s.C * slack.sum())}"
        )
    readout = [
        Text(
            f"{named(s.sides[1], data.classes[s.sides[1]])} where $f > 0$, {named(s.sides[0], data.classes[s.sides[0]])} where $f < 0$"
        ),
        Formula(model_tex),
        Text(
            "The fit makes the sum of these least" if s.margin == "soft" else "The fit makes this least",
            "heading",
        ),
        Formula(rf"\begin{{aligned}}{cost}\end{{aligned}}"),
        Stats({r"$\|w\|$": num(norm), r"margin $1/\|w\|$": num(margin), "support vectors": str(support)}),
        Text(
            f"{count(inside, 'point')} with slack, {wrong} on the wrong side. Only the ringed points hold the boundary."
        ),
    ]
    if s.kernel != "linear":
        readout.append(
            Text("The margin is measured in the kernel's feature space, not in this plane.", "muted")
        )
    return Scene(
        plane(data, marks, f"An SVM's boundary and margin band. {summary}", equal=True),
        readout,
        caption="Drag a ringed point and the band follows. Drag any other, and nothing moves.",
        facts={"norm": norm, "margin": margin, "b": model.b, "support": support, "wrong": wrong},
        data=problem,
        rows=lambda: problem.frame(score=f, alpha=model.alpha, slack=slack),
    )


def code(s: Settings) -> str:
    kernel = {
        "linear": "",
        "rbf": f", gamma={s.gamma}",
        "poly": f", gamma={s.gamma}, degree={s.degree}, coef0=1",
    }
    return script(
        data_lines(s.problem(s.dataset())),
        f"""
        from sklearn.svm import SVC
        model = SVC(C={s.C if s.margin == "soft" else "np.inf"}, kernel="{s.kernel}"{kernel[s.kernel]}, tol={TOLERANCE}).fit(X, y)
        b = model.intercept_[0]
        norm = np.sqrt(model.dual_coef_[0] @ (model.decision_function(model.support_vectors_) - b))
        """,
        report(norm="norm", margin="1 / norm", b="b", support="len(model.support_)"),
    )


VIEW = View(
    "margin",
    "Margin",
    draw,
    code,
    (*DATA, "pair", "margin", "kernel", "C", "gamma", "degree"),
    more=MORE_DATA,
)
