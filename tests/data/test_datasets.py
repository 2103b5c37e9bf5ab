"""Generated and bundled data, samples and edits."""

import numpy as np
import pytest

from mlviz.data import edits
from mlviz.data.bundled import BUNDLED, fashion
from mlviz.data.categories import categories
from mlviz.data.dataset import stratified
from mlviz.data.generators import GENERATORS, generate, true_posterior


@pytest.mark.parametrize("name", GENERATORS)
def test_a_larger_sample_keeps_its_first_points(name):
    small, large = generate(name, 30, 0.3, 3, 7), generate(name, 90, 0.3, 3, 7)
    assert np.array_equal(small.X, large.X[:30])
    assert set(small.y) == {0, 1, 2}
    assert not np.array_equal(small.X, generate(name, 30, 0.3, 3, 8).X)


@pytest.mark.parametrize("name", GENERATORS)
def test_the_true_posterior_is_calibrated(name):
    """Under the true model, the mean confidence equals the accuracy."""
    data = generate(name, 4000, 0.7, 3, 0)
    posterior = true_posterior(name, data.X, 0.7, 3)
    assert (posterior.argmax(axis=1) == data.y).mean() == pytest.approx(
        posterior.max(axis=1).mean(), abs=0.02
    )


def test_bundled_sizes():
    shapes = {name: each.load().X.shape for name, each in BUNDLED.items()}
    assert shapes == {"iris": (150, 4), "penguins": (342, 4), "wine": (178, 13), "cancer": (569, 30)}
    assert np.bincount(fashion().y).tolist() == [200] * 10
    assert [categories(name).table.shape for name in ("weather", "zoo", "votes")] == [
        (14, 4),
        (101, 16),
        (435, 16),
    ]


def test_a_sample_keeps_proportions_and_rare_classes():
    y = np.repeat([0, 1, 2], [7000, 2999, 1])
    assert np.bincount(y[stratified(y, 100)]) == pytest.approx([70, 30, 1], abs=1)
    assert 2 in y[stratified(y, 100)]


def test_edits():
    data = generate("blobs", 4, 0.1, 2, 0)
    drawing = edits.erased(edits.moved(edits.added((), 9, 9, 2), edits.Edit(1, 0.5, 0.25, 0)), 0)
    result = edits.edited(data, drawing)
    assert result.rows.tolist() == [1, 2, 3, -1]
    assert result.y.tolist() == [1, 0, 1, 2], "a moved point keeps its class"
    assert result.X[0].tolist() == [0.5, 0.25]
    assert result.bounds.x[0] == data.bounds.x[0] and result.bounds.x[1] > 9
