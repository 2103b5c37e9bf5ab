"""What the views share: the band, the points, and the way out of a fit that failed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Block, Buttons, Text
from mlviz.figures.chart import Mark, plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import point_size, points
from mlviz.figures.palette import MUTED
from mlviz.figures.words import named, num, tex
from mlviz.lessons.core.lesson import Scene
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import SVM, Inseparable, Unsolved

FLAT = "No direction helps here: the best $w$ is 0, so $f$ is constant and there is no boundary."


def grid_for(bounds: Bounds, model: SVM) -> Grid:
    """Finer for an RBF whose bumps would fall between the nodes."""
    bumps = (bounds.x[1] - bounds.x[0]) * np.sqrt(model.kernel.gamma) * (model.kernel.name == "rbf")
    nx = int(np.clip(5 * bumps, 80, 240))
    return Grid(bounds, nx, nx * 3 // 4)


def scores(grid: Grid, model: SVM) -> Floats:
    """f at each node. The RBF is a product of one factor per axis, which saves an exp per node and point."""
    if not model.norm:
        return np.full(len(grid.points), model.b)
    if model.kernel.name != "rbf":
        return model.decision(grid.points)
    X, beta = model.X[model.support], (model.alpha * model.signs)[model.support]
    across, up = model.kernel(X[:, :1], grid.x[:, None]), model.kernel(grid.y[:, None], X[:, 1:])
    return np.asarray(((up * beta) @ across).ravel() + model.b)


def band(grid: Grid, f: Floats, sides: tuple[int, int]) -> list[Mark]:
    """The two sides in their colours, fading across the band, and the contours f = −1, 0, +1."""
    return [
        shading(grid, np.where(f > 0, sides[1], sides[0]), np.abs(f), opacity=0.22),
        contours(grid, f, [-1, 1], MUTED, "f = ±1", width=1.5, dash="dash"),
        contours(grid, f, [0], name="f = 0"),
    ]


def cloud(s: Settings, data: Dataset, size: Any = None) -> list[Mark]:
    """The two classes, at one size or one per row, over the other classes drawn hollow."""
    usual = point_size(len(data.y))
    others = data.take((data.y != s.sides[0]) & (data.y != s.sides[1]))
    few = len(data.classes) <= 3
    return [
        *(
            mark | {"opacity": 0.45, "name": f"{mark['name']} (not used)" * few}
            for mark in points(others, hollow=True, size=0.7 * usual)
        ),
        *points(s.problem(data), size=usual if size is None else size),
    ]


def sides_text(s: Settings, data: Dataset) -> Text:
    negative, positive = (named(k, data.classes[k]) for k in s.sides)
    return Text(f"{negative} is ${{-1}}$, {positive} is ${{+1}}$")


def units_hint(s: Settings, problem: Dataset) -> list[Block]:
    """Where one feature dwarfs the other, a picture at one scale is a sliver, and so is the SVM's view."""
    small, large = np.sort(problem.X.std(axis=0))
    if not s.features() or s.standardize or not 0 < 10 * small < large:
        return []
    return [
        Text(
            f"One feature spreads {num(large / small, 2)} times as far as the other, and an SVM takes the units as they come.",
            "muted",
        ),
        Buttons({"Standardise the features": {"standardize": True}}),
    ]


def digits_to_add_up(terms: float, total: float) -> int:
    """Terms of this size can nearly cancel, and then need more digits to add up to their total."""
    return int(np.clip(3 + np.log10(terms / abs(total)), 3, 6)) if terms and total else 3


def linear_tex(w: Floats, b: float) -> str:
    return rf"f(x) = {tex(w[0])}\,x_1 {tex(w[1], sign=True)}\,x_2 {tex(b, sign=True)}"


def with_cures(draw: Callable[[Settings], Scene]) -> Callable[[Settings], Scene]:
    """Where there is no fit: the points, the reason, and buttons that lead to one."""

    @wraps(draw)
    def drawn(s: Settings) -> Scene:
        try:
            return draw(s)
        except (Inseparable, Unsolved) as cause:
            cures: dict[str, dict[str, Any]] = {}
            if s.margin == "hard" and s.view != "line":
                cures["Use a soft margin"] = {"margin": "soft"}
            if isinstance(cause, Unsolved) and s.features() and not s.standardize:
                cures["Standardise the features"] = {"standardize": True}
            data = s.dataset(LIMIT, equal=True)
            stage = plane(data, cloud(s, data), f"The {len(data.y)} points, with no model.", equal=True)
            readout: list[Block] = [Text(str(cause), "bad"), *([Buttons(cures)] if cures else [])]
            return Scene(stage, readout, data=data, refused=True)

    return drawn
