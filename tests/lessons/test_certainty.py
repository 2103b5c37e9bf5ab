"""A probability or density that only rounds to 0 or 1 is never written or compared as if it were."""

import re
from decimal import Decimal

import numpy as np
import pytest

from mlviz.figures.blocks import Bars, Formula, Stats
from mlviz.figures.words import num_exp, tex_exp
from mlviz.lessons.core import render, state
from mlviz.lessons.course import load
from tests.helpers import blocks, first, printed, scene, upload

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


@pytest.mark.parametrize("model", ["qda", "lda", "naive", "logistic", "network"])
@pytest.mark.parametrize(("threshold", "counts"), [(0, [[60, 0], [60, 0]]), (1, [[0, 60], [0, 60]])])
def test_the_ends_of_the_threshold_flag_all_or_none(model, threshold, counts):
    lesson = load("boundaries")
    s = state.start(lesson, FAR_APART | {"view": "evaluate", "model": model, "threshold": threshold})
    assert render.scene_of(lesson, s).facts["confusion"].tolist() == counts
    assert np.array_equal(printed(lesson.view(s.view).script(s))["confusion"], counts)


def test_the_roc_ranks_points_whose_probabilities_round_to_1():
    # Two tight classes, and a test point of the first that lies deep in the second, short of all its points.
    y = np.arange(200) % 2
    X = np.random.default_rng(0).normal(0, 0.01, (200, 2)) + y[:, None]
    lesson, values = (
        load("boundaries"),
        {"view": "evaluate", "data": "upload", "model": "lda", "positive": "1"},
    )
    _, test = state.start(lesson, values, upload(X, y)).split(thin=True)
    X[np.flatnonzero(test & (y == 0))[0]] = 0.8
    s = state.start(lesson, values, upload(X, y))
    facts = render.scene_of(lesson, s).facts
    assert facts["confusion"][1, 0] == 1
    assert facts["auc"] == pytest.approx(1, abs=1e-12)
    assert printed(lesson.view(s.view).script(s))["auc"] == 1


def test_an_imperfect_area_does_not_read_1():
    shown = scene(load("boundaries"), view="evaluate", data="blobs", C=1000, noise=0.4, n=1000)
    assert 0.9995 < shown.facts["auc"] < 1
    assert ">0.999" in str(first(Stats, shown))


@pytest.mark.parametrize(
    ("lesson", "values"),
    [
        ("boundaries", FAR_APART | {"model": "lda", "probe": (0.0, 0.0)}),
        ("boundaries", FAR_APART | {"model": "qda", "probe": (0.0, 2.5)}),
        (
            "densities",
            {"data": "iris", "x": "petal-length", "model": "kernel", "bandwidth": 0.05, "probe": (2.45,)},
        ),
    ],
)
def test_a_quotient_of_tiny_densities_gives_the_posterior(lesson, values):
    shown = scene(load(lesson), **values)
    formula = next(block.tex for block in blocks(shown) if r"\cdot" in getattr(block, "tex", ""))
    density, evidence = (
        Decimal(f"{m}e{p}") for m, p in re.findall(r"([\d.]+)\{\\times\}10\^\{(-\d+)", formula)
    )
    prior = Decimal(re.search(r"0\.\d{3}", formula)[0])
    posterior = max(shown.facts["probe" if lesson == "boundaries" else "posterior"])
    assert evidence < Decimal("1e-100")
    assert float(prior * density / evidence) == pytest.approx(posterior, rel=0.015)


def test_a_density_is_written_from_its_logarithm():
    # 1000 / ln 10 = 434.294, and 10^0.706 = 5.08.
    logs = (0, -np.inf, -1000, 1000, -1e9)
    assert [num_exp(log) for log in logs] == ["1.00", "0", "5.08×10⁻⁴³⁵", "1.97×10⁴³⁴", "<10⁻⁹⁹⁹⁹"]
    assert [tex_exp(log) for log in (-1000, -30000)] == [r"5.08{\times}10^{-435}", "e^{-30000}"]
