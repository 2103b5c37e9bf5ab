"""The line between the regions of several classes."""

import numpy as np
import pytest

from mlviz.data.dataset import Bounds
from mlviz.figures.field import Grid, boundary

GRID = Grid(Bounds((-1.0, 1.0), (-1.0, 1.0)), 20, 16)
X, Y = GRID.points.T


def traced(*scores):
    line = boundary(GRID, np.column_stack(scores))
    return np.c_[line["x"], line["y"]]


def length(path):
    return np.nansum(np.hypot(*np.diff(path, axis=0).T))


def test_three_edges_are_drawn_once_and_meet_in_a_point():
    path = traced(X - 0.13, Y + 0.21, 0 * X)
    assert length(path) == pytest.approx(1.13 + 0.79 + 0.87 * np.sqrt(2))
    assert np.isnan(path[:, 0]).sum() == 3  # unbroken, so that dashes run along them
    assert np.isclose(path, [0.13, -0.21]).all(axis=1).sum() == 3


def test_a_region_thinner_than_a_cell_keeps_both_edges():
    assert length(traced(X - 0.01, -X - 0.01, 0 * X)) == pytest.approx(4)


def test_a_class_that_never_leads_adds_nothing():
    assert length(traced(X, -X, Y - 5)) == pytest.approx(2)
    assert not len(traced(X + 5, X, Y))


@pytest.mark.parametrize("classes", [2, 4, 10])
def test_the_two_best_scores_tie_all_along_the_line(classes):
    centers = np.random.default_rng(classes).uniform(-1, 1, (classes, 2))

    def scores(points):
        return points @ centers.T - (centers**2).sum(axis=1) / 2

    path = traced(*scores(GRID.points).T)
    ranked = np.sort(scores(path[~np.isnan(path[:, 0])]), axis=1)
    assert len(ranked)
    np.testing.assert_allclose(ranked[:, -1], ranked[:, -2], atol=1e-12)
