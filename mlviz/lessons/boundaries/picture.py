"""What the views share: the fit, its regions and boundary, and the points."""

from dataclasses import replace

import numpy as np

from mlviz.arrays import BadInput, Bools, Floats, Ints
from mlviz.data.dataset import Bounds, Dataset
from mlviz.data.generators import true_posterior
from mlviz.figures.blocks import Text
from mlviz.figures.chart import Chart, Mark
from mlviz.figures.edges import box_edges, sharp_edges
from mlviz.figures.field import Grid, boundary, confidence, shading
from mlviz.figures.marks import dots, point_size, points, stroke
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.sheet import Panel, sheet
from mlviz.figures.words import count, cut, pct
from mlviz.lessons.boundaries.models import MODELS
from mlviz.lessons.boundaries.settings import Settings
from mlviz.supervised.classifiers import COVARIANCE, VOTING, Classifier, Recipe, fit_classifier
from mlviz.work import remember


@remember(40)
def _attempt(X: Floats, y: Ints, recipe: Recipe) -> Classifier | str:
    """A failure is remembered too: it is the slowest kind of fit."""
    try:
        return fit_classifier(X, y, recipe)
    except BadInput as cause:
        return str(cause)


def fitted(data: Dataset, test: Bools, recipe: Recipe) -> Classifier:
    model = _attempt(data.X[~test], data.y[~test], recipe)
    if isinstance(model, str):
        raise BadInput(model)
    return model


def accuracy(right: Bools) -> float | None:
    return float(right.mean()) if len(right) else None


def shown(share: float | None, decimals: int = 1) -> str:
    return "none" if share is None else pct(share, decimals)


def tree_cuts(model: Classifier) -> list[Floats]:
    """Every threshold on each axis, in the data's units."""
    feature = np.concatenate([tree.feature for tree in model.core])
    cuts = model.features.undo(np.concatenate([tree.threshold for tree in model.core])[:, None])
    return [cuts[feature == axis, axis] for axis in (0, 1)]


@remember(40)
def regions(model: Classifier, bounds: Bounds, nodes: int = 88, width: float = 2) -> list[Mark]:
    """Confidence as shading, and the boundary as a line, from a grid `nodes` across."""
    name = model.recipe.model
    boxes = name in ("tree", "forest") and model.recipe.degree == 1
    # Fewer neighbours make smaller islands, and leave time for a finer grid.
    finer = {"tree": 3, "forest": 1.5, "knn": max(1, 1.9 / model.recipe.k**0.2)}
    nodes = int(nodes * finer.get(name, 1))
    grid = Grid(bounds, nodes, nodes * 3 // 4)
    scores = model.scores(grid.points)
    best = scores.argmax(axis=1)
    if name == "svm":
        ranked = np.sort(scores, axis=1)
        shade = shading(grid, model.classes[best], (ranked[:, -1] - ranked[:, -2]) / 2)
    else:
        shade = confidence(grid, model.beliefs(scores), model.classes)
    if name not in VOTING:
        return [shade, boundary(grid, scores, width=width)]
    if boxes and name == "tree":
        path = box_edges(bounds, tree_cuts(model), model.predict)
    else:
        path = sharp_edges(grid, model.classes[best], model.predict, 3, square=boxes)
    return [shade, stroke(path, INK, width=width)]


@remember(8)
def _optimal_line(name: str, noise: float, classes: int, bounds: Bounds, nodes: int) -> Mark:
    grid = Grid(bounds, nodes, nodes * 3 // 4)
    scores = np.log(true_posterior(name, grid.points, noise, classes).clip(1e-300))
    return boundary(grid, scores, ALERT, "Bayes-optimal", dash="dash")


@remember(8)
def _optimal_labels(name: str, noise: float, classes: int, X: Floats) -> Ints:
    return np.asarray(true_posterior(name, X, noise, classes).argmax(axis=1))


def optimum(s: Settings, data: Dataset, test: Bools) -> tuple[Mark, float | None]:
    """The generator's own boundary, and its accuracy on the test rows."""
    line = _optimal_line(s.data, s.noise, s.classes, data.bounds, 48 if s.draft else 88)
    return line, accuracy(_optimal_labels(s.data, s.noise, s.classes, data.X[test]) == data.y[test])


def split_points(data: Dataset, test: Bools) -> list[Mark]:
    """Training rows filled, test rows hollow."""
    size = point_size(len(data.y))
    marks = points(data.take(~test), size=size)
    marks += points(data.take(test), size=size * 0.9, hollow=True, legend=False)
    if test.any():
        marks.append(dots(np.full((1, 2), np.nan), MUTED, "circle-open", name="test point"))
    return marks


def thumbnails(data: Dataset, test: Bools, panels: list[Panel]) -> Chart:
    """With the training rows, and any test row that was drawn, so that it does not vanish."""
    shown = ~test | (data.rows < 0)
    chart = sheet(data.take(shown), panels, hollow=1 * test[shown], editable=True)
    legend = [dots(data.X[:0], color(k), symbol(k), name=data.classes[k]) for k in np.unique(data.y).tolist()]
    across, up = (cut(name, 24) for name in data.features)
    return replace(chart, marks=[*chart.marks, *legend], title=f"Training points: {up} against {across}")


def cautions(model: Classifier, data: Dataset) -> list[Text]:
    """At most one reason to distrust the picture."""
    r, spreads = model.recipe, data.X.std(axis=0) * model.features.units
    if model.stopped_early:
        cure = "" if r.scale else " Standardising often helps."
        return [Text(f"Training was stopped after {count(r.steps, 'step')}, while still learning.{cure}")]
    if r.model in COVARIANCE and model.core.singular.any():
        return [Text("A covariance is singular, and has been given a tiny width.", "bad")]
    sizes = np.abs(data.X).max(axis=0) * model.features.units
    blurred = (np.ptp(data.X, axis=0) > 0) & (spreads < 1e-5 * np.maximum(sizes, 1))
    if r.model in ("tree", "forest") and not r.scale and blurred.any():
        return [Text("A feature varies too little for a tree's 32-bit numbers. Try Standardise.", "bad")]
    narrow, wide = np.sort(spreads)
    if MODELS[r.model].feels_units and not r.scale and wide > 8 * narrow > 0:
        return [Text("One feature's numbers spread far wider than the other's. Try Standardise.", "bad")]
    return []
