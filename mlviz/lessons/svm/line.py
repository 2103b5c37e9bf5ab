"""The Your line view: a line placed by hand, its two margins, and the optimum beside it."""

import numpy as np

from mlviz.arrays import BadInput, Floats
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Buttons, Changes, Formula, Stats, Text
from mlviz.figures.chart import Handle, Mark, plane
from mlviz.figures.marks import point_size, polygons, rings, segments
from mlviz.figures.palette import ALERT, GREY, INK, MUTED, color
from mlviz.figures.words import count, num, pct, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import array, data_lines, report, script
from mlviz.lessons.svm.picture import FLAT, cloud, linear_tex, sides_text, units_hint, with_cures
from mlviz.lessons.svm.scripts import fit_lines
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import SVM

BEST = color(6)  # apart from the colours of the first six classes


def _levels(bounds: Bounds, w: Floats, b: float, *levels: float) -> tuple[Floats, Floats]:
    """The starts and the ends of the lines on which w·x + b is at these levels, reaching beyond the picture."""
    middle, unit = np.mean(bounds, axis=1), w / np.hypot(*w)
    feet = np.array([middle - unit * (middle @ w + (b - level)) / np.hypot(*w) for level in levels])
    reach = 2 * np.ptp(bounds.y) * np.array([-unit[1], unit[0]])
    return feet - reach, feet + reach


def _lines(s: Settings, bounds: Bounds, w: Floats, b: float, functional: float, best: SVM) -> list[Mark]:
    """The user's margin, the optimum and, on top, the user's line."""
    marks = []
    if functional > 0:
        starts, ends = _levels(bounds, w, b, functional, -functional)
        marks.append(polygons(np.array([starts[0], *ends, starts[1]]), color(GREY, 0.18), "your margin"))
    if s.best and best.norm:
        marks.append(segments(*_levels(bounds, best.w, best.b, 0), BEST, "optimum", 2.5, dash="dashdot"))
        marks.append(segments(*_levels(bounds, best.w, best.b, -1, 1), BEST, "", 1.2, dash="dot"))
    marks.append(segments(*_levels(bounds, w, b, -1, 1), MUTED, "your f = ±1", 1.5, dash="dash"))
    return [*marks, segments(*_levels(bounds, w, b, 0), INK, "your line", 2.5)]


def _handles(s: Settings, data: Dataset) -> Floats:
    """The user's two points. At first, a fair but imperfect line between the class means."""
    if s.line:
        return np.reshape(s.line, (2, 2))
    anchor = s.anchor(s.problem(data))
    means = np.array([anchor.X[anchor.y == k].mean(axis=0) for k in np.unique(anchor.y)])
    angle = np.arctan2(*(means[-1] - means[0])[::-1]) + np.pi / 2 + 0.5
    along = np.outer([-0.3, 0.3], [np.cos(angle), np.sin(angle)]) * np.ptp(data.bounds.y)
    return data.bounds.nearest(means.mean(axis=0) + along)


def _score(s: Settings, problem: Dataset, ends: Floats) -> tuple[Floats, float]:
    """(w, b) of the line through `ends`, with ‖w‖ = scale, facing so that most points are right."""
    dx, dy = ends[1] - ends[0]
    if not (dx or dy):
        raise BadInput("The two handles are in one place, so they give no line. Undo the last move.")
    w = s.scale * np.array([dy, -dx]) / np.hypot(dx, dy)
    if np.sign(s.signs(problem) * ((problem.X - ends[0]) @ w)).sum() < 0:
        w = -w
    return w, float(-w @ ends[0])


def _comparison(s: Settings, best: SVM, geometric: float, cost: float) -> list[Block]:
    if hard := np.isinf(best.C):
        heading, yours, optimum = "Geometric margin: wider is better", geometric, best.margin
    else:
        heading = (
            r"No line separates these, so compare the cost ${\tfrac12\|w\|^2 + C\sum\xi_i}$. Lower is better."
        )
        yours, optimum = cost, best.primal
    most = max(yours, optimum)
    bars = [
        Bar("yours", max(yours, 0) / most, num(yours), INK),
        Bar("optimum", optimum / most, num(optimum), BEST),
    ]
    blocks: list[Block] = [Text(heading, "heading" if hard else "plain"), Bars(bars)]
    return blocks if best.norm else [*blocks, Text(FLAT)]


@with_cures
def draw(s: Settings) -> Scene:
    data = s.dataset(LIMIT, equal=True)
    problem = s.problem(data)
    best, ends = s.best_line(problem), _handles(s, data)
    w, b = _score(s, problem, ends)
    margins = best.signs * ((problem.X - ends[0]) @ w)
    worst, wrong = int(margins.argmin()), int((margins <= 0).sum())
    functional = float(margins[worst])
    geometric = functional / s.scale
    cost = s.scale**2 / 2 + s.C * float(np.maximum(0, 1 - margins).sum())

    nearest, size = problem.X[[worst]], point_size(len(data.y)) + 7
    marks = [
        *_lines(s, data.bounds, w, b, functional, best),
        segments(nearest, nearest - best.signs[worst] * geometric * w / s.scale, ALERT, width=2.5),
        *cloud(s, data),
        rings(problem.X[margins <= max(functional, 0)], "wrong side" if wrong else "nearest", ALERT, size),
    ]
    handles = [Handle(f"end{i}", x, y, f"Handle {i + 1} of your line") for i, (x, y) in enumerate(ends)]
    about = f"Your line, with geometric margin {num(geometric)}."

    readout = [
        sides_text(s, data),
        Formula(linear_tex(w, b)),
        Formula(
            rf"\frac{{\min_i y_i f(x_i)}}{{\|w\|}} = \frac{{{tex(functional)}}}{{{tex(s.scale)}}} = {tex(geometric)}"
        ),
        Stats({"functional margin": num(functional), "geometric margin": num(geometric)}),
        *_comparison(s, best, geometric, cost),
    ]
    if wrong:
        readout.append(Text(f"{count(wrong, 'point')} on the wrong side, so neither margin is positive."))
    elif np.isinf(best.C):
        readout.append(Text(f"Your line has {pct(geometric / best.margin, 0)} of the widest margin."))
    if functional > 0 and 0.01 <= 1 / geometric <= 100:
        readout.append(Buttons({"Scale the functional margin to 1": {"scale": 1 / geometric}}))
    readout += units_hint(s, problem)
    scaling = " Then scale (w, b): the dashed lines move, but the geometric margin stays."
    return Scene(
        plane(data, marks, about, equal=True, handles=handles),
        readout,
        caption="Drag the two handles." + scaling * (not s.asking("distance")),
        facts={
            "functional": functional,
            "geometric": geometric,
            "best": best.margin,
            "separable": bool(np.isinf(best.C)),
            "cost": cost,
        },
        data=problem,
        rows=lambda: problem.frame(functional_margin=margins, geometric_margin=margins / s.scale),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    data = s.dataset(LIMIT, equal=True)
    if name not in ("end0", "end1") or not len(s.problem(data).y):
        return {}
    ends = _handles(s, data)
    ends[int(name[-1])] = x, y
    return {"line": tuple(ends.ravel().tolist())} if (ends[0] != ends[1]).any() else {}


def code(s: Settings) -> str:
    data = s.dataset(LIMIT, equal=True)
    problem = s.problem(data)
    best = s.best_line(problem)
    w, b = _score(s, problem, _handles(s, data))
    return script(
        data_lines(problem),
        f"""# Your line\n{array("your_w", w)}\nyour_b = {b!r}
signs = np.where(y == y.max(), 1, -1)
functional = np.min(signs * (X @ your_w + your_b))""",
        fit_lines(best),
        report(
            functional="functional",
            geometric="functional / np.linalg.norm(your_w)",
            best="1 / norm if norm else np.inf",
        ),
    )


VIEW = View(
    "line",
    "Your line",
    draw,
    code,
    (*DATA, "pair", "scale", "C", "best"),
    more=MORE_DATA,
    opens_with={"n": 40, "noise": 0.3, "scale": 3.0},
    on_drag=on_drag,
)
