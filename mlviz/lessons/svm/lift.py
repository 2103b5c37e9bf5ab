"""The data lifted into three features, where a plane does what no line could."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds, Dataset, Range, bounds_of, range_of
from mlviz.data.edits import holding
from mlviz.figures.blocks import Block, Formula, Row, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Mark, plane
from mlviz.figures.field import Grid, level_lines
from mlviz.figures.marks import joined
from mlviz.figures.palette import GREY, INK, MUTED, color, symbol
from mlviz.figures.words import num, tex
from mlviz.lessons.core.lesson import Scene
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.svm.picture import FLAT, band, cloud, sides_text
from mlviz.lessons.svm.scripts import fit_lines
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import SVM, fit_svm

SOLID = ("diamond", "circle", "square")  # the markers that read well in 3-D

SCENE = {
    "camera": {"eye": {"x": 0.8, "y": -2.65, "z": 0.85}, "center": {"x": 0, "y": 0, "z": -0.08}},
    "aspectmode": "manual",
    "aspectratio": {"x": 1, "y": 1, "z": 1.5},
}


def bowl(X: Floats) -> Floats:
    return np.column_stack([X, X[:, 0] ** 2 + X[:, 1] ** 2])


def saddle(X: Floats) -> Floats:
    return np.column_stack([X, X[:, 0] * X[:, 1]])


def squares(X: Floats) -> Floats:
    return np.column_stack([X**2, np.sqrt(2) * X[:, 0] * X[:, 1]])


@dataclass(frozen=True)
class Lift:
    phi: Callable[[Floats], Floats]
    axes: tuple[str, str, str]
    terms: tuple[str, str, str]
    kernel: str
    shape: str  # of a plane's trace in the original features, but for degenerate cases


LIFTS = {
    "bowl": Lift(
        bowl,
        ("x₁", "x₂", "x₁² + x₂²"),
        ("x_1", "x_2", "(x_1^2 + x_2^2)"),
        r"x \cdot x' + \|x\|^2 \|x'\|^2",
        "a circle",
    ),
    "saddle": Lift(
        saddle,
        ("x₁", "x₂", "x₁x₂"),
        ("x_1", "x_2", "x_1 x_2"),
        r"x \cdot x' + x_1 x_2\, x_1' x_2'",
        "a hyperbola",
    ),
    "squares": Lift(
        squares,
        ("x₁²", "x₂²", "√2 x₁x₂"),
        ("x_1^2", "x_2^2", r"\sqrt2 x_1 x_2"),
        r"(x \cdot x')^2",
        "an ellipse or a hyperbola",
    ),
}


def _origin(s: Settings, problem: Dataset) -> Floats:
    """Real data is measured from its mean before any edits, so that the lift bends where the points are."""
    return s.anchor(problem).X.mean(axis=0) if s.features() and len(problem.y) else np.zeros(2)


def _fit(s: Settings, problem: Dataset, origin: Floats) -> SVM:
    return fit_svm(LIFTS[s.lift].phi(problem.X - origin), problem.y, s.price)


def _solid(kind: str, Z: Floats, **more: Any) -> Mark:
    return {"type": kind, "x": Z[:, 0], "y": Z[:, 1], "z": Z[:, 2], "hoverinfo": "skip", **more}


def _sheet(model: SVM, box: list[Range]) -> list[Mark]:
    """The plane f = 0 inside the box: a polygon with a corner on each edge that it crosses."""
    corners = np.array(list(product(*box)))
    f = model.decision(corners)
    edges = [(i, j) for i, j in combinations(range(8), 2) if (i ^ j).bit_count() == 1 and f[i] * f[j] < 0]
    if len(edges) < 3:
        return []
    cut = np.array([corners[i] + (corners[j] - corners[i]) * f[i] / (f[i] - f[j]) for i, j in edges])
    sides = np.ptp(box, axis=1)
    around = np.delete((cut - cut.mean(axis=0)) / sides, np.abs(model.w * sides).argmax(), axis=1)
    cut, fan = cut[np.argsort(np.arctan2(*around.T))], list(range(1, len(cut) - 1))
    triangles = {"i": [0] * len(fan), "j": fan, "k": [j + 1 for j in fan]}
    unlit = {"ambient": 1, "diffuse": 0}
    return [
        _solid("mesh3d", cut, **triangles, color=color(GREY), opacity=0.35, lighting=unlit),
        # Seen edge on, only its outline shows.
        _solid("scatter3d", np.r_[cut, cut[:1]], mode="lines", line={"color": MUTED, "width": 2}),
    ]


def _symbols(sides: tuple[int, int]) -> list[str]:
    """Each class's own marker if 3-D has it, or else one that the other class does not use."""
    own = [symbol(k) for k in sides]
    spare = [each for each in SOLID if each not in own]
    return [each if each in SOLID else spare.pop(0) for each in own]


def _axis(title: str, values: Floats) -> Axis:
    """Its ends move in steps, so seldom. It has a few round ticks: Plotly's own crowd each other in perspective."""
    low, high = range_of(values, 0.03)
    unit = 10 ** np.floor(np.log10((high - low) / 5))
    step = next(unit * each for each in (1, 2, 5, 10) if 5 * unit * each >= high - low)
    first, last = np.floor(2 * low / step) / 2, np.ceil(2 * high / step) / 2
    ticks = (step * np.arange(int(np.floor(first)) + 1, int(np.ceil(last)))).tolist()
    return Axis(
        title, (step * first, step * last), ticks={each: f"{each:g}".replace("-", "−") for each in ticks}
    )


def _space(s: Settings, model: SVM, frame: Floats, trace: Floats) -> Chart:
    """`frame` holds the lifted points that set the box, and `trace` the lifted boundary."""
    *floor, height = LIFTS[s.lift].axes
    # The chart's title names the height: beside its axis the name would be cut off.
    x, y, z = (_axis(title, column) for title, column in zip((*floor, ""), frame.T, strict=True))
    box = [each.range for each in (x, y, z) if each.range]
    marks = [*_sheet(model, box), _solid("scatter3d", trace, mode="lines", line={"color": INK, "width": 5})]
    for k, shape, sign in zip(s.sides, _symbols(s.sides), (-1, 1), strict=True):
        marker = {"color": color(k), "symbol": shape, "size": 3}
        marks.append(_solid("scatter3d", model.X[model.signs == sign], mode="markers", marker=marker))
    about = "The lifted points and the SVM's plane among them."
    return Chart(marks, x, y, about, z=z, title=f"Lifted to height {height}", layout={"scene": SCENE})


def _formulas(lift: Lift, model: SVM) -> list[Formula]:
    features = r",\ ".join(term.strip("()") for term in lift.terms)
    a, b, c = (rf"{tex(model.w[i], sign=i > 0)}\,{term}" for i, term in enumerate(lift.terms))
    kernel = r"k(x, x') &= \varphi(x) \cdot \varphi(x')"
    return [
        aligned(rf"\varphi(x) &= ({features})", kernel, f"&= {lift.kernel}"),
        aligned(f"f(x) &= {a} {b}", rf"&\quad {c} {tex(model.b, sign=True)}"),
    ]


def _square(s: Settings) -> Bounds:
    """Round made-up points it grows in steps, so that a drag seldom moves the axes."""
    X = replace(s, edits=()).dataset(LIMIT).X
    if s.features():
        return bounds_of(X).widened(1)
    side = max(3.0, float(np.ceil(np.abs(X).max(initial=0) + 0.1)))
    return Bounds((-side, side), (-side, side))


def draw(s: Settings) -> Scene:
    data, lift = s.dataset(LIMIT), LIFTS[s.lift]
    problem = s.problem(data)
    data = replace(data, bounds=holding(_square(s), data))
    origin = _origin(s, problem)
    model = _fit(s, problem, origin)
    wrong = int((model.margins <= 0).sum())

    grid = Grid(data.bounds, 64, 64)
    f = model.decision(lift.phi(grid.points - origin))
    marks = [*band(grid, f, s.sides), *cloud(s, data, 7)]
    flat = plane(data, marks, "The same boundary in the original features.", equal=True)
    # The box follows a drag only once the point leaves it.
    frame = lift.phi(np.r_[s.anchor(problem).X, problem.X] - origin)
    space = _space(s, model, frame, lift.phi(joined(level_lines(grid, f, [0])) - origin))

    readout: list[Block] = [
        sides_text(s, data),
        *_formulas(lift, model),
        Stats({"on the wrong side": f"{wrong} of {len(problem.y)}", "margin in 3-D": num(model.margin)}),
        Text(
            f"A plane among the lifted points is, in general, {lift.shape} among the original ones."
            if model.norm
            else FLAT
        ),
        Text(
            "This picture is exact for this kernel. The RBF's features are endless, so it has no such picture.",
            "muted",
        ),
    ]
    if s.features():
        readout.append(Text(f"$x$ is measured from the mean, ({num(origin[0])}, {num(origin[1])}).", "muted"))
    return Scene(
        Row([flat, space], weights=(3, 4)),
        readout,
        caption="Drag the 3-D picture to turn it. Drag a point in the flat one, and its lifted copy follows.",
        facts={"margin": model.margin, "b": model.b, "wrong": wrong, "points": len(problem.y)},
        data=problem,
        rows=lambda: problem.frame(
            **{f"lifted {name}": z for name, z in zip(lift.axes, model.X.T, strict=True)},
            score=model.signs * model.margins,
        ),
    )


def code(s: Settings) -> str:
    problem, phi = s.problem(s.dataset(LIMIT)), LIFTS[s.lift].phi
    origin = _origin(s, problem)
    return script(
        data_lines(problem),
        f"{source_of(phi)}\n\n\n{array('origin', origin)}\nZ = {phi.__name__}(X - origin)",
        fit_lines(_fit(s, problem, origin), "Z"),
        report(
            margin="1 / norm if norm else np.inf",
            b="b",
            wrong="np.sum(np.where(y == y.max(), 1, -1) * decision(Z) <= 0)",
        ),
    )
