from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from mlviz.data.bundled import iris
from mlviz.lessons.core import state
from mlviz.lessons.densities import LESSON, model, two_features
from mlviz.lessons.densities.panels import histogram, regions
from mlviz.lessons.densities.worlds import GAUSSIAN_BAYES_ERROR, best_labels, world
from tests.helpers import charts, mark, scene, visited


def test_opens_on_iris_with_bayes_theorem_at_the_probe():
    facts = scene(LESSON, probe=(5.0,), priors=(0.2, 0.7, 0.1)).facts
    lengths = iris().X[:, 2].reshape(3, 50)
    joint = norm.pdf(5, lengths.mean(axis=1), lengths.std(axis=1, ddof=1)) * [0.2, 0.7, 0.1]
    assert facts["evidence"] == pytest.approx(joint.sum())
    assert_allclose(facts["posterior"], joint / joint.sum())


@pytest.mark.parametrize("kind", ["full", "shared", "kernel"])
def test_the_drawn_evidence_has_area_one_on_its_own_axis(kind):
    chart = charts(scene(LESSON, model=kind))[1]
    ticks = [(place, float(text)) for place, text in chart.y.ticks.items()]
    second = [i for i, (_, value) in enumerate(ticks) if value == 0][1]
    (base, _), (place, value) = ticks[second : second + 2]
    line = mark(chart, "p(x)")
    area = np.trapezoid((line["y"][:-1] - base) * value / (place - base), line["x"][:-1])
    assert area == pytest.approx(1, abs=2e-3)


def test_histogram_of_rounded_values_has_area_one_and_no_false_gaps():
    x, heights = histogram(np.repeat(np.arange(30) / 10, 4), span=5)
    assert np.trapezoid(heights, x) == pytest.approx(1)
    assert np.ptp(heights[:-2]) == pytest.approx(0)


def test_regions_end_where_the_scores_cross():
    x = np.linspace(0, 1, 5)
    assert_allclose(regions(x, np.c_[0 * x + 0.3, x]), [(0, 0.3, 0), (0.3, 1, 1)])


@pytest.mark.parametrize(
    ("name", "x", "priors"),
    [
        ("divider-0", 0.9, (0.9, 0.01, 0.09)),
        ("divider-0", 1, (0.98, 0.01, 0.01)),
        ("divider-1", 0, (0.01, 0.01, 0.98)),
    ],
)
def test_a_divider_pushes_its_neighbours(name, x, priors):
    assert visited(LESSON, ["drag", name, x, 0]).settings.priors == priors


def test_knobs_set_means_and_widths():
    assert visited(LESSON, ["drag", "mean_a", -1.52, 0], view="hand").settings.mean_a == -1.5
    assert visited(LESSON, ["drag", "sd_b", 4, 0], view="hand").settings.sd_b == 2


def test_the_shaded_area_is_the_bayes_error():
    drawn = scene(LESSON, view="hand", sd_b=2, mean_b=0)
    chart = charts(drawn)[0]
    place = {text: at for at, text in reversed(chart.y.ticks.items())}
    shade, per_unit = mark(chart, "Bayes error"), (place["0.4"] - place["0.2"]) / 0.2
    area = np.trapezoid((shade["y"][:-1] - place["0"]) / per_unit, shade["x"][:-1])
    assert area == pytest.approx(drawn.facts["error"], rel=1e-3)
    assert_allclose(mark(chart, "threshold")["x"][[0, 3]], [-1.360, 1.360], atol=5e-4)


@pytest.mark.parametrize("sd", [0.3, 0.45, 0.85, 0.9])
def test_a_narrow_density_is_drawn_to_its_peak(sd):
    chart = charts(scene(LESSON, view="hand", sd_a=sd))[0]
    (zero, _), (one, label) = list(chart.y.ticks.items())[:2]
    peak = max(
        np.nanmax(each["y"], initial=0) for each in chart.marks if each.get("line", {}).get("dash") == "dot"
    )
    assert peak < chart.y.range[1]
    assert (peak - zero) / (one - zero) * float(label) == pytest.approx(1 / (sd * np.sqrt(2 * np.pi)))


def test_new_points_follow_the_model_and_not_the_data():
    s = state.start(LESSON, {"view": "two", "model": "diagonal", "new": 600, "priors": (0.05, 0.05, 0.9)})
    data = s.dataset()
    real, new = data.X[data.y == 2], two_features.invented(s, model.fit(s, data))[2]
    assert len(new) == pytest.approx(540, abs=25)
    assert_allclose(new.std(axis=0), real.std(axis=0), rtol=0.1)
    assert abs(np.corrcoef(new.T)[0, 1]) < 0.15 < 0.6 < np.corrcoef(real.T)[0, 1]


def test_lda_learns_sooner_if_its_assumption_holds_and_stays_wrong_if_not():
    holds, fails = (
        scene(LESSON, view="versus", data=name).facts["test_errors"] for name in ("gaussian", "subgroup")
    )
    assert (holds[1:4, 0] < holds[1:4, 1]).all()
    assert_allclose(holds[-1], GAUSSIAN_BAYES_ERROR, atol=0.01)
    assert fails[-1, 0] > 2 * fails[-1, 1]


def test_a_drag_shows_only_learning_curves_that_are_already_known():
    s = state.start(LESSON, {"view": "versus", "data": "iris", "edits": ((0, 2.0, 0.7, 0),)})
    draw = LESSON.view("versus").draw
    shown = ["test_errors" in draw(replace(s, draft=draft)).facts for draft in (True, False, True)]
    assert shown == [False, True, True]


def test_the_stated_bayes_error_is_the_populations():
    data = world("gaussian", 100_000, 0)
    assert np.mean(best_labels("gaussian", data.X) != data.y) == pytest.approx(GAUSSIAN_BAYES_ERROR, abs=2e-3)
