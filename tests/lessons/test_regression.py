"""The regression lesson draws what it computes."""

import numpy as np
import pandas as pd
import pytest

from mlviz.data.upload import Upload
from mlviz.lessons.core import render, state
from mlviz.lessons.regression import LESSON
from tests.helpers import after, awkward_uploads, charts, mark, scene, sent


@pytest.mark.parametrize("loss", ["squared", "huber"])
def test_the_mean_area_drawn_is_the_loss(loss):
    shown = scene(LESSON, loss=loss, data="outlier")
    squares = shown.stage.marks[0]
    x, y = (squares[axis].reshape(12, -1)[:, :-1] for axis in "xy")
    areas = np.abs((x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1)) / 2
    assert shown.stage.equal
    assert areas.mean() == pytest.approx(shown.facts["loss"])


def test_dragging_one_end_leaves_the_other_and_raises_the_loss():
    left, right = scene(LESSON).stage.handles
    shown = after(LESSON, ["drag", "left", left.x, 2.0])
    assert [handle.y for handle in shown.stage.handles] == pytest.approx([2, right.y])
    assert shown.facts["loss"] > shown.facts["least"]


def test_least_loss_is_greatest_likelihood():
    best = scene(LESSON, density=True).facts
    assert best["log_likelihood"] == pytest.approx(-6 * np.log(2 * np.pi * np.e * best["loss"]))
    assert scene(LESSON, density=True, line=(0.5, 0.5)).facts["log_likelihood"] < best["log_likelihood"]


@pytest.mark.parametrize("method", ["batch", "momentum"])
def test_descent_ends_on_the_line_of_the_fit_view(method):
    shown = scene(LESSON, view="descend", method=method, steps=240)
    assert shown.facts["theta"] == pytest.approx(scene(LESSON).facts["theta"], abs=1e-4)


def test_standardising_rounds_the_valley_and_keeps_the_line():
    shown = scene(LESSON, view="descend", data="diabetes", rescale=True)
    assert shown.facts["ratio"] == pytest.approx(1)
    expected = mark(scene(LESSON, data="diabetes").stage, "model f(x)")["y"]
    np.testing.assert_allclose(mark(charts(shown)[1], "this step")["y"], expected, rtol=1e-5)


def test_a_contour_has_one_loss():
    shown = scene(LESSON, view="descend")
    ring, (x, y) = mark(charts(shown)[0], "equal loss"), shown.data.X.T
    losses = ((y - ring["x"][:121, None] - ring["y"][:121, None] * x) ** 2).mean(axis=1)
    np.testing.assert_allclose(losses, losses[0])


def test_divergence_is_explained_and_a_safe_rate_cures_it():
    values = {"view": "descend", "data": "diabetes", "rate": 0.14}
    assert "Diverging" in scene(LESSON, **values).readout[-1].text
    cured = after(LESSON, ["press", "Choose a safe rate"], **values).facts
    assert cured["loss"] < cured["first"]


@pytest.mark.parametrize("method", ["batch", "stochastic", "momentum"])
@pytest.mark.parametrize("data", ["diabetes", "penguins", "upload"])
def test_descent_opens_stable_on_raw_data(data, method):
    s = state.start(LESSON, {"view": "descend", "rate": 2, "method": method}, awkward_uploads()["huge"])
    s = state.change(LESSON, s, {"data": data})
    facts = render.scene_of(LESSON, s).facts
    slider = next(each for each in sent(LESSON, s)["controls"] if each["name"] == "rate")
    assert facts["loss"] < facts["first"]
    assert slider["low"] < slider["value"] < facts["limit"] < slider["high"]


def test_hubers_delta_is_in_standard_deviations_whatever_the_units():
    raw, scaled = (scene(LESSON, data="penguins", loss="huber", standardize=each) for each in (False, True))
    assert scaled.facts["loss"] == pytest.approx(raw.facts["loss"] / raw.data.X[:, 1].var())


def test_the_highest_degree_passes_through_every_point():
    shown = scene(LESSON, view="complexity", n=25, degree=24)
    drawn, (x, y) = mark(charts(shown)[0], "degree 24"), shown.data.X.T
    assert shown.facts["train"] == 0
    np.testing.assert_allclose(np.interp(x, drawn["x"], drawn["y"]), y, atol=1e-6)


def test_an_open_question_hides_the_higher_degrees():
    shown = render.scene_of(LESSON, state.begin(LESSON, "perfect"))
    assert len(mark(charts(shown)[1], "test")["y"]) == 4


@pytest.mark.parametrize(("penalty", "order"), [("lasso", 1), ("ridge", 2)])
def test_the_contour_touches_the_budget_at_the_answer(penalty, order):
    shown = scene(LESSON, view="constrain", penalty=penalty, budget=0.6)
    marks = [mark(shown.stage, name) for name in ("equal loss", "allowed")]
    ring, rim = (np.c_[each["x"], each["y"]] for each in marks)
    t = np.linalg.norm(shown.facts["w"], order)
    np.testing.assert_allclose(np.linalg.norm(rim, order, axis=1), t)
    assert t * (1 - 1e-9) <= np.linalg.norm(ring, order, axis=1).min() < 1.002 * t


@pytest.mark.parametrize("target", ["price", None])
def test_a_table_without_classes_predicts_its_target_or_any_feature(target):
    size, age = np.random.default_rng(0).normal(size=(2, 40))
    frame = pd.DataFrame({"size": size, "age": age, "price": 5 + 3 * size})
    upload = Upload("homes.csv", frame, tuple(name for name in frame if name != target), target=target)
    assert scene(LESSON, upload, data="upload").facts["theta"] == pytest.approx([5, 3])
    assert scene(LESSON, upload, data="upload", y="c2").data.features == ("size", "age")
    assert scene(LESSON, upload, data="upload", view="paths").facts["zeros"] == 1


def test_the_update_rule_carries_the_settings():
    rule = scene(LESSON, view="descend", method="momentum", beta=0.7, rate=0.123).readout[1].tex
    assert r"\leftarrow 0.7\,v - 0.123\," in rule
