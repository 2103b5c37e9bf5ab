"""The estimation lesson draws what it computes."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mlviz.data import roles
from mlviz.lessons.core import render, state
from mlviz.lessons.estimation import LESSON
from mlviz.probability.kde import KERNELS
from tests.helpers import after, charts, mark, scene, visited


def area_under(curve):
    return np.trapezoid(curve["y"], curve["x"])


@pytest.mark.parametrize(
    ("values", "name"),
    [
        ({"view": "likelihood", "theta": (5, 1)}, "your distribution"),
        ({"view": "likelihood", "family": "exponential", "data": "waiting"}, "your distribution"),
        ({"view": "prior"}, "prior"),
        ({"view": "prior"}, "likelihood, scaled"),
        ({"view": "prior", "data": "penguins"}, "posterior"),
        ({"view": "histogram", "shift": 0.3}, "histogram"),
        ({"view": "histogram", "data": "iris"}, "histogram"),
        *[({"view": "kde", "kernel": kernel}, "sum of the bumps") for kernel in KERNELS],
        *[({"view": "compare"}, name) for name in ("truth", "Histogram", "KDE")],
    ],
)
def test_drawn_density_has_area_one(values, name):
    assert area_under(mark(charts(scene(LESSON, **values))[0], name)) == pytest.approx(1, abs=0.01)


def test_each_bump_adds_an_equal_area():
    drawn = charts(scene(LESSON, view="kde", step=10))[0]
    assert area_under(mark(drawn, "sum of the bumps")) == pytest.approx(10 / 25, abs=1e-3)
    assert area_under(mark(drawn, "one bump")) == pytest.approx(1 / 25, abs=1e-3)


def test_dragging_the_surface_sets_the_distribution():
    drawn = after(LESSON, ["drag", "theta", 4.5, 1.5])
    assert drawn.facts["log_likelihood"] == pytest.approx(stats.norm.logpdf(drawn.data.X, 4.5, 1.5).sum())


@pytest.mark.parametrize("family", ["gaussian", "exponential", "bernoulli"])
@pytest.mark.parametrize("data", ["coin", "iris"])
def test_jump_reaches_the_maximum(family, data):
    facts = after(LESSON, ["press", "Jump to the maximum"], family=family, data=data).facts
    assert facts["log_likelihood"] == pytest.approx(facts["maximum"])


def test_a_coin_that_shows_one_side_has_its_maximum_at_the_edge():
    facts = after(LESSON, ["press", "Jump to the maximum"], family="bernoulli", data="coin", bias=1).facts
    assert facts["log_likelihood"] == 0
    assert facts["mle"] == 1


@pytest.mark.parametrize("data", ["coin", "bell"])
def test_paths_end_at_the_estimates(data):
    drawn = scene(LESSON, view="prior", data=data, step=7)
    assert mark(charts(drawn)[1], "MAP")["y"][-1] == pytest.approx(drawn.facts["map"])
    assert mark(charts(drawn)[1], "MLE")["y"][-1] == pytest.approx(drawn.data.X[:7].mean())


def test_years_are_cut_at_their_mean():
    upload = roles.propose("years.csv", pd.DataFrame({"year": np.linspace(2007, 2009, 40)}))
    s = state.start(LESSON, {"data": "upload", "family": "bernoulli"}, upload, [])
    assert render.scene_of(LESSON, s).facts["mle"] == 0.5


def test_bins_slide_both_ways():
    assert visited(LESSON, ["drag", "origin", 0.0, 0.0], view="histogram").settings.shift == -0.5


def test_the_maximum_is_hidden_until_the_prediction():
    asked = state.begin(LESSON, "truth")
    assert len(charts(render.scene_of(LESSON, asked))) == 1
    assert mark(charts(render.scene_of(LESSON, state.reveal(LESSON, asked)))[1], "maximum")


def test_cross_validation_beats_both_ends():
    best = after(LESSON, ["press", "h by cross-validation"], view="kde").facts["left_out"]
    assert all(best > scene(LESSON, view="kde", h=h).facts["left_out"] for h in (0.03, 1))


def test_the_right_form_wins_and_the_wrong_one_loses():
    assert scene(LESSON, view="compare", data="bell").facts["errors"].argmin() == 0
    assert scene(LESSON, view="compare", data="humps").facts["errors"].argmax() == 0


@pytest.mark.parametrize("kernel", ["gaussian", "box", "triangle"])
@pytest.mark.parametrize("h", [0.178, 0.25])
@pytest.mark.parametrize(
    ("view", "button"), [("kde", "h by cross-validation"), ("plane", "By cross-validation")]
)
def test_cross_validation_never_lowers_the_score(view, button, h, kernel):
    before = after(LESSON, view=view, kernel=kernel, h=h).facts["left_out"]
    assert after(LESSON, ["press", button], view=view, kernel=kernel, h=h).facts["left_out"] >= before


def test_the_readout_says_what_shapes_the_left_out_score():
    def words(**settings):
        return after(LESSON, **settings).readout[-1].text

    assert "loneliest" in words(view="kde", data="waiting", n=1000, kernel="epanechnikov", h=0.9)
    assert "loneliest" not in words(view="kde", data="waiting", n=1000)
    assert "together" in words(view="plane", data="iris")
    assert "−∞" in words(view="plane", kernel="box", h=0.17)


def test_a_knob_at_the_end_of_the_axis_does_not_narrow_the_bump():
    settings = {"view": "kde", "data": "iris", "x": "petal-width", "h": 3}
    before = after(LESSON, **settings)
    moved = after(LESSON, ["drag", "h", before.stage.x.range[1], 0], **settings)
    assert moved.facts["h"] == before.facts["h"]


def test_the_sum_is_as_tall_as_a_very_narrow_bump():
    marks = after(LESSON, view="kde", n=2, kernel="box", h=0.01).stage.marks
    tops = {mark["name"]: max(mark["y"]) for mark in marks if mark.get("name")}
    assert tops["sum of the bumps"] == pytest.approx(tops["one bump"])
