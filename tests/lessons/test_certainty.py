"""A probability that only rounds to 0 or 1 is never written as 0% or 100%."""

import pytest

from mlviz.figures.blocks import Bars, Formula
from mlviz.lessons.course import load
from tests.helpers import blocks, first, scene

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


def test_a_probe_on_a_fuzzy_centre_is_certain():
    on_centre = {"view": "distance", "k": 2, "step": 0, "centers": (0.0, 0.0, 1.0, 1.0), "probe": (0.0, 0.0)}
    assert percentages("clustering", **on_centre) == ["0.0%", "100.0%"]


@pytest.mark.parametrize(
    ("lesson", "values", "ending"),
    [("boundaries", {"model": "qda"}, r"} >99.9\%"), ("densities", {"view": "one"}, "} > 0.999")],
)
def test_a_formula_ends_in_a_bound(lesson, values, ending):
    shown = scene(load(lesson), **FAR_APART | values)
    assert any(ending in block.tex for block in blocks(shown) if isinstance(block, Formula))
