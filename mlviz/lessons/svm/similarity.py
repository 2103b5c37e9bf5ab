"""The kernel around a probe: each support vector votes as strongly as it is similar."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Formula, Stats, Text, aligned
from mlviz.figures.chart import Handle, plane
from mlviz.figures.field import contours, shading
from mlviz.figures.marks import point_size, rings, segments
from mlviz.figures.palette import GREY, MUTED, color
from mlviz.figures.words import named, num, tex
from mlviz.lessons.core.lesson import Scene
from mlviz.lessons.core.script import array, data_lines, report, script
from mlviz.lessons.svm.picture import cloud, digits_to_add_up, grid_for, scores
from mlviz.lessons.svm.scripts import fit_lines
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import SVM

LOUDEST = 5  # votes drawn as lines


def _probe(s: Settings, data: Dataset) -> Floats:
    """(1, 2). At first, a little off the middle of the picture."""
    return np.array([s.probe or data.bounds.at(0.6, 0.57)])


def _kernel_tex(s: Settings) -> str:
    if s.kernel == "rbf":
        return rf"\exp(-{tex(s.gamma)}\,\|x - x'\|^2)"
    return rf"({tex(s.gamma)}\,x \cdot x' + 1)^{s.degree}" if s.kernel == "poly" else r"x \cdot x'"


def _readout(s: Settings, data: Dataset, model: SVM, against: float, towards: float, f: float) -> list[Block]:
    negative, positive = (named(k, data.classes[k]) for k in s.sides)
    most = max(abs(against), abs(towards), abs(model.b)) or 1
    digits = digits_to_add_up(most, f)
    parts = [
        (positive, towards, color(s.sides[1])),
        (negative, against, color(s.sides[0])),
        ("$b$", model.b, MUTED),
    ]
    return [
        Formula(rf"k(x, x') = {_kernel_tex(s)}"),
        aligned(
            r"f(x) &= \textstyle\sum_i \alpha_i y_i\, k(x_i, x) + b",
            f"&= {tex(towards, digits)} {tex(against, digits, True)} {tex(model.b, digits, True)}",
        ),
        Text("Votes at the probe", "heading"),
        Bars([Bar(name, abs(value) / most, num(value, digits), tint) for name, value, tint in parts]),
        Stats({"score $f(x)$": num(f), "support vectors": str(model.support.sum())}),
        Text(
            f"The probe is classed as {positive if f > 0 else negative}. The score is not a probability."
            if f
            else "The probe is on the boundary."
        ),
        Text(
            "Far from every support vector the votes fade, and $b$ alone decides."
            if s.kernel == "rbf"
            else "This similarity is not local: it depends on the direction and the distance from the origin.",
            "muted",
        ),
    ]


def draw(s: Settings) -> Scene:
    data = s.dataset(LIMIT, equal=True)
    problem = s.problem(data)
    model, probe = s.fit(problem), _probe(s, data)
    similarity = model.kernel(problem.X, probe)[:, 0]
    votes = model.alpha * model.signs * similarity
    against, towards = (float(votes[model.signs == sign].sum()) for sign in (-1, 1))
    f = float(model.decision(probe)[0])

    grid = grid_for(data.bounds, model)
    around = model.kernel(grid.points, probe)[:, 0]
    low, high = (0.0, 1.0) if s.kernel == "rbf" else (around.min(), around.max())
    loudest = np.argsort(-np.abs(votes))[: min(LOUDEST, np.count_nonzero(votes))]
    ring = point_size(len(data.y)) + 6 + 18 * np.sqrt(np.abs(votes) / (np.abs(votes).max() or 1))
    marks = [
        shading(grid, GREY, (around - low) / (high - low or 1), opacity=0.55),
        contours(grid, scores(grid, model), [0], name="f = 0"),
        segments(np.repeat(probe, len(loudest), axis=0), problem.X[loudest], MUTED, "largest votes"),
        *cloud(s, data),
        rings(problem.X[model.support], "support vector", size=ring[model.support]),
    ]
    handle = Handle("probe", float(probe[0, 0]), float(probe[0, 1]), "The probe", look="probe")
    about = f"The kernel's similarity around a probe whose score is {num(f)}."
    return Scene(
        plane(data, marks, about, equal=True, handles=[handle]),
        _readout(s, data, model, against, towards, f),
        caption="Drag the probe. Grey shows similarity to it, and a larger ring is a larger vote.",
        facts={"score": f, "b": model.b, "votes": (against, towards), "support": int(model.support.sum())},
        data=problem,
        rows=lambda: problem.frame(alpha=model.alpha, similarity=similarity, vote=votes),
    )


def code(s: Settings) -> str:
    data = s.dataset(LIMIT, equal=True)
    problem = s.problem(data)
    return script(
        data_lines(problem),
        fit_lines(s.fit(problem)),
        array("probe", _probe(s, data)),
        report(score="decision(probe)[0]", b="b", support="np.count_nonzero(alpha)"),
    )
