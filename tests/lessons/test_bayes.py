"""What the lesson on Bayes' theorem draws is what it computed."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlviz.figures.blocks import Cell, Formula, Table
from mlviz.lessons.bayes import LESSON, joint
from mlviz.lessons.bayes.wording import chance
from mlviz.lessons.core import render, state
from tests.helpers import awkward_uploads, charts, first, mark, scene, sent, visited


def test_loads_without_scikit_learn():
    code = "import sys, mlviz.lessons.bayes; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_head_counts_add_up_and_give_the_percentage_in_the_formula():
    rng = np.random.default_rng(0)
    for _ in range(200):
        people, prior = int(rng.choice([100, 1000, 10000])), float(f"{10 ** rng.uniform(-4, 0):.3g}")
        rates = {"sensitivity": rng.integers(1, 101) / 100, "fpr": rng.integers(0, 1001) / 1000}
        shown = scene(LESSON, people=people, prior=prior, **rates)
        rows = first(Table, shown).rows
        counts = np.array([[float(cell.text.replace(",", "")) for cell in row[1:]] for row in rows])
        assert_allclose(counts[:2].sum(axis=0), counts[2])
        assert_allclose(counts[:, :2].sum(axis=1), counts[:, 2])
        assert counts[2, 2] == people
        by_count = chance(counts[0, 0] / counts[2, 0])
        assert by_count == chance(shown.facts["posterior"])
        assert by_count.replace("%", r"\%") in first(Formula, shown).tex
        assert counts[0, 0] / counts[0, 2] == pytest.approx(rates["sensitivity"], abs=5.1e-5)


@pytest.mark.parametrize(("among", "frame"), [("positive", "all 98.1 positive"), ("ill", "all 10 ill")])
def test_the_frame_holds_the_denominator(among, frame):
    assert charts(scene(LESSON, among=among))[0].marks[-1]["text"] == [frame]


def test_a_test_that_is_never_positive_has_no_posterior():
    shown = scene(LESSON, sensitivity=0, fpr=0)
    assert "undefined" in first(Formula, shown).tex
    assert "Nobody tests positive" in shown.caption


@pytest.mark.parametrize("given", ["x", "y"])
def test_a_tile_has_the_area_of_its_probability(given):
    chart = charts(scene(LESSON, view="joint", given=given))[0]
    for name, row in (("healthy", [0.57, 0.17, 0.06]), ("ill", [0.03, 0.08, 0.09])):
        x, y = (mark(chart, name)[axis].reshape(3, 6)[:, :4] for axis in "xy")
        assert_allclose(np.ptp(x, axis=1) * np.ptp(y, axis=1), row)


def test_a_typed_cell_keeps_its_value_and_the_sum():
    table = joint.current(visited(LESSON, ["drag", "cell-1-2", 0.5, 0], view="joint").settings).table
    assert table[1, 2] == pytest.approx(0.5)
    assert table[0, 0] / table[1, 0] == pytest.approx(0.57 / 0.03)
    assert "between 0 and 1" in visited(LESSON, ["drag", "cell-0-0", 7, 0], view="joint").notice


def test_a_strip_moves_the_marginal_and_not_the_conditionals():
    moved = joint.current(visited(LESSON, ["drag", "strip-1", 0.3, 1], view="joint").settings)
    assert_allclose(moved.p_x, [0.3, 0.55, 0.15])
    assert_allclose(moved.y_given_x[1], [0.05, 0.32, 0.6])


def test_independence_is_reached_by_dragging_and_not_by_the_slider():
    def solved(s):
        return LESSON.experiment("independence").claim(s, render.scene_of(LESSON, s).facts)

    assert solved(
        visited(LESSON, *(["drag", f"cut-{i}-1", 0, 0.802] for i in range(3)), view="joint").settings
    )
    assert not solved(state.start(LESSON, {"view": "joint", "dependence": 0}))


def test_a_second_positive_counts_only_if_it_is_news():
    fresh = scene(LESSON, view="evidence", results="pp")
    assert_allclose(mark(charts(fresh)[0], "belief")["y"], [0.01, 0.0917, 0.5025], atol=5e-5)
    echo = scene(LESSON, view="evidence", results="pp", correlation=1)
    assert_allclose(echo.facts["beliefs"], [0.01, 0.0917, 0.0917], atol=5e-5)


def test_the_series_stops_before_an_impossible_result():
    assert "Test 3 cannot happen" in scene(LESSON, view="evidence", results="ppn", correlation=1).caption


def test_costs_move_the_decision_and_not_the_belief():
    low, high = (scene(LESSON, view="evidence", results="p", cost=cost).facts for cost in (9, 10))
    assert (low["decision"], high["decision"]) == ("wait", "treat")
    assert_allclose(low["beliefs"], high["beliefs"])
    assert visited(LESSON, ["drag", "cost", 0, 0.25], view="evidence").settings.cost == 3


def test_near_certainty_is_not_shown_as_certainty():
    assert r">99.99\%" in first(Formula, scene(LESSON, view="evidence", results="p" * 12, fpr=0.001)).tex


def test_the_textbook_day():
    shown = scene(LESSON, view="naive")
    assert shown.facts["posterior"][0] == pytest.approx(0.795, abs=5e-4)
    assert [row[2].text for row in first(Table, shown).rows] == ["5/14", "3/5", "1/5", "4/5", "3/5"]


def test_pressing_a_value_changes_the_case():
    button = first(Table, scene(LESSON, view="naive")).rows[1][1]
    assert isinstance(button, Cell)
    assert scene(LESSON, view="naive", **button.sets).facts["posterior"][0] == 0  # overcast
    assert scene(LESSON, view="naive", alpha=1, **button.sets).facts["posterior"][0] > 0.2


def test_a_case_that_every_class_rules_out_says_so():
    case = [1] * 16  # with feathers and milk
    assert "0/0" in scene(LESSON, view="naive", table="zoo", case=case).readout[0].text
    smoothed = scene(LESSON, view="naive", table="zoo", case=case, alpha=1)
    assert smoothed.facts["posterior"].sum() == pytest.approx(1)


def test_an_uploaded_table_needs_classes():
    upload = awkward_uploads()["gaps"]
    shown = scene(LESSON, upload, view="naive", table="upload")
    assert_allclose(shown.rows().iloc[0, -3:].to_numpy(float), shown.facts["posterior"])
    refused = scene(LESSON, replace(upload, label=None), view="naive", table="upload")
    assert "class column" in refused.readout[0].text


def test_the_slider_that_would_solve_the_challenge_is_put_away():
    def controls(s):
        return [control["name"] for control in sent(LESSON, s)["controls"]]

    assert "dependence" in controls(state.start(LESSON, {"view": "joint"}))
    assert "dependence" not in controls(state.begin(LESSON, "independence"))
