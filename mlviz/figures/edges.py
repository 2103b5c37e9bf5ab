"""Crisp boundaries for models whose scores jump, where interpolating between nodes would draw stairs."""

from collections.abc import Callable

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds
from mlviz.figures.field import Grid, level_lines
from mlviz.figures.marks import joined

Labeller = Callable[[Floats], Ints]


def sharp_edges(grid: Grid, labels: Ints, label: Labeller, halvings: int = 4, square: bool = False) -> Floats:
    """A path between the regions of `labels`. Each crossing of a grid line is found by bisection.

    With `square`, edges are known to run along the axes, so corners are restored.
    """
    # Every edge has a class other than the last on one side.
    traced = [
        (k, path) for k in np.unique(labels)[:-1] for path in level_lines(grid, 1.0 * (labels == k), [0.5])
    ]
    if not traced:
        return joined([])
    mine = np.concatenate([np.full(len(path), k) for k, path in traced])
    origin, cell = np.array([grid.x[0], grid.y[0]]), np.array([grid.x[1] - grid.x[0], grid.y[1] - grid.y[0]])
    # In units of cells, each vertex lies halfway between a node of its class and a node of another.
    middle = np.rint(2 * (np.concatenate([path for _, path in traced]) - origin) / cell) / 2
    low, high = np.floor(middle), np.ceil(middle)
    low_is_mine = labels[(low @ [1, grid.nx]).astype(np.intp)] == mine
    for _ in range(halvings):
        like_low = ((label(origin + middle * cell) == mine) == low_is_mine)[:, None]
        low, high = np.where(like_low, middle, low), np.where(like_low, high, middle)
        middle = (low + high) / 2
    paths = np.split(middle, np.cumsum([len(path) for _, path in traced])[:-1])
    return joined([origin + (_squared(path) if square else path) * cell for path in paths])


def _squared(path: Floats) -> Floats:
    """An edge that crosses a horizontal grid line is vertical there, so it leaves that crossing vertically."""
    start, end = path[:-1], path[1:]
    corners = np.where(start[:, 1:] % 1 == 0, np.c_[start[:, 0], end[:, 1]], np.c_[end[:, 0], start[:, 1]])
    full = np.r_[np.stack([start, corners], axis=1).reshape(-1, 2), path[-1:]]
    full = full[np.r_[True, np.diff(full, axis=0).any(axis=1)]]
    return np.asarray(full[np.r_[True, (full[2:] != full[:-2]).all(axis=1), True]] if len(full) > 2 else full)


def box_edges(bounds: Bounds, cuts: list[Floats], label: Labeller) -> Floats:
    """The exact path between regions, for a model that can change only at these cuts of each axis."""
    x, y = (np.unique(np.r_[ends, np.clip(cut, *ends)]) for ends, cut in zip(bounds, cuts, strict=True))
    across, up = np.meshgrid((x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2, indexing="ij")
    cells = label(np.c_[across.ravel(), up.ravel()]).reshape(across.shape)
    return np.concatenate([_walls(cells, x, y), _walls(cells.T, y, x)[:, ::-1]])


def _walls(cells: Ints, x: Floats, y: Floats) -> Floats:
    """One vertical segment for each run of cells that differ from their neighbours to the right."""
    change = np.diff(np.pad(cells[1:] != cells[:-1], ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (column, first), (_, last) = np.nonzero(change == 1), np.nonzero(change == -1)
    gap = np.full(len(column), np.nan)
    return np.asarray(np.c_[x[column + 1], y[first], x[column + 1], y[last], gap, gap].reshape(-1, 2))
