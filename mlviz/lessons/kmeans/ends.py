"""Finished runs of k-means, and their picture."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Buttons, Text
from mlviz.figures.chart import Axis, Chart, plane
from mlviz.figures.marks import dots, point_size, points
from mlviz.figures.palette import INK
from mlviz.figures.words import pct, plain
from mlviz.lessons.kmeans.cells import cells
from mlviz.lessons.kmeans.settings import Settings
from mlviz.unsupervised.kmeans import Step, best_run
from mlviz.work import remember


def left_to_right(run: Step) -> Step:
    """The clusters renumbered by their centres, so that like partitions get like colours."""
    order = np.lexsort(run.centers.T[::-1])
    return replace(run, centers=run.centers[order], labels=np.argsort(order)[run.labels])


@remember(64)
def best_of_ten(X: Floats, k: int) -> Step:
    return left_to_right(best_run(X, k))


def shares(X: Floats) -> Floats:
    """Each feature's part of the mean squared distance between rows."""
    variance = X.var(axis=0)
    return np.asarray(variance / (variance.sum() or 1))


def units_hint(s: Settings, data: Dataset) -> list[Block]:
    """Where one feature drowns the others, the clusters are slices along it."""
    parts = shares(data.X)
    if not s.features() or s.standardize or parts.max() < 0.95:
        return []
    name = plain(data.features[parts.argmax()])
    return [
        Text(f"In these units, **{name}** makes up {pct(parts.max())} of the squared distances."),
        Buttons({"Standardise the features": {"standardize": True}}),
    ]


def inertia_axis(largest: float, title: str = "inertia J") -> Axis:
    """From zero. Millions are written 2.5M, which fits the margin."""
    return Axis(title, (0, 1.1 * largest or 1), format="~s" if largest > 1e4 else "")


def small_points(data: Dataset) -> float:
    """The marker size for a picture that shares the stage."""
    return 0.8 * point_size(len(data.X))


def picture(data: Dataset, run: Step, title: str, **options: Any) -> Chart:
    """A run's clusters. Cells and centres are drawn only if it ran in this very plane."""
    marks = points(data, run.labels, size=small_points(data))
    in_plane = run.centers.shape[1] == 2
    if in_plane:
        marks = [*cells(run.centers, data.bounds), *marks, dots(run.centers, INK, "x", 11)]
    description = f"{title}. The points in {len(run.centers)} clusters."
    options = {"equal": in_plane, "editable": in_plane, "brushes": (), **options}
    return plane(data, marks, description, title=title, **options)
