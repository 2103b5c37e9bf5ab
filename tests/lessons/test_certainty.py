"""A probability that only rounds to 0 or 1 is never written as 0% or 100%."""

import pytest

from mlviz.figures.blocks import Bars
from mlviz.lessons.course import load
from tests.helpers import first, scene

FAR_APART = {"data": "blobs", "classes": 2, "noise": 0.05}


def percentages(lesson, **values):
    bars = first(Bars, scene(load(lesson), **FAR_APART | values)).bars
    return sorted(bar.value.split(" → ")[-1] for bar in bars)


@pytest.mark.parametrize(
    ("lesson", "values"),
    [
        ("boundaries", {"model": "qda"}),
        ("densities", {"view": "two", "probe": (-3.0, -3.0)}),
        ("clustering", {"view": "probability", "k": 2, "step": 999}),
    ],
)
def test_a_gaussian_model_is_never_certain(lesson, values):
    assert percentages(lesson, **values) == ["<0.1%", ">99.9%"]


def test_a_vote_can_be_unanimous():
    assert percentages("boundaries", model="knn", k=1) == ["0.0%", "100.0%"]


def test_a_single_source_is_certain():
    assert percentages("clustering", view="probability", k=1) == ["100.0%"]
