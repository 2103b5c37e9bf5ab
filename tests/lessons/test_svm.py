import re

import numpy as np
import pytest

from mlviz.lessons.core import render, state, wire
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.svm import LESSON
from mlviz.lessons.svm.lift import LIFTS
from tests.helpers import charts, mark, places, printed, scene

PICTURES = [
    {"view": "margin"},
    {"view": "margin", "kernel": "poly"},
    {"view": "margin", "kernel": "rbf"},
    {"view": "line"},
    {"view": "dual"},
    {"view": "kernel"},
    {"view": "kernel", "show": "similarity"},
]


def fitted(**values):
    s = state.start(LESSON, values)
    return s.fit(s.problem(s.dataset()))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_contours_are_the_model_s(kernel):
    chart, model = charts(scene(LESSON, data="moons", kernel=kernel))[0], fitted(data="moons", kernel=kernel)
    assert model.decision(places(mark(chart, "f = 0"))) == pytest.approx(0, abs=0.03)
    assert np.abs(model.decision(places(mark(chart, "f = ±1")))) == pytest.approx(1, abs=0.03)


def test_rings_are_the_support_vectors_and_slack_ends_on_an_edge():
    chart, model = charts(scene(LESSON, noise=0.8))[0], fitted(noise=0.8)
    assert np.array_equal(places(mark(chart, "support vector")), model.X[model.support])
    ends = places(mark(chart, "slack"))[1::2]
    assert model.decision(ends) == pytest.approx(model.signs[model.slack > 0])


def test_an_unringed_point_moves_nothing_until_it_reaches_the_band():
    model = fitted()
    row = int(model.margins.argmax())

    def norm_with_point_at(margin):
        x = model.X[row] + (margin - model.margins[row]) * model.signs[row] * model.w / model.norm**2
        return scene(LESSON, edits=[(row, *x, 0)]).facts["norm"]

    assert norm_with_point_at(1.01) == pytest.approx(model.norm, rel=1e-9)
    assert norm_with_point_at(0.5) != pytest.approx(model.norm, rel=1e-4)


def test_no_hard_margin_is_said_in_words_with_a_way_out():
    refusal = scene(LESSON, data="moons", margin="hard")
    assert refusal.refused and "no hard margin" in refusal.readout[0].text
    assert not scene(LESSON, data="moons", **refusal.readout[1].buttons["Use a soft margin"]).refused


def test_scaling_changes_only_the_functional_margin():
    one, five = (scene(LESSON, view="line", scale=scale) for scale in (1, 5))
    assert five.facts["functional"] == pytest.approx(5 * one.facts["functional"])
    assert five.facts["geometric"] == pytest.approx(one.facts["geometric"])
    button = five.readout[-1].buttons["Scale the functional margin to 1"]
    assert scene(LESSON, view="line", **button).facts["functional"] == pytest.approx(1)


def test_your_line_by_hand_in_either_order():
    points = {"view": "line", "data": "blank", "edits": "-1_-1_0_0~-2_3_0_1"}
    for line in [(0, 0, 0, 1), (0, 1, 0, 0)]:
        facts = scene(LESSON, line=line, scale=3, **points).facts
        assert (facts["functional"], facts["geometric"], facts["best"]) == pytest.approx((3, 1, 2))


def test_no_line_beats_the_optimum():
    for line in np.random.default_rng(0).uniform(-2, 2, (20, 4)).tolist():
        facts = scene(LESSON, view="line", line=line).facts
        assert facts["geometric"] <= facts["best"]
        assert scene(LESSON, view="line", line=line, noise=1).facts["cost"] >= fitted(n=40, noise=1).primal


def test_a_handle_moves_alone_and_a_point_moves_neither():
    visit = Visit(LESSON, state.start(LESSON, {"view": "line"}))
    first, second = charts(render.scene_of(LESSON, visit.settings))[0].handles
    visit.apply([["move", 0, -3.0, 2.0], ["drag", second.name, 1.0, 2.0]])
    assert visit.settings.line == (first.x, first.y, 1, 2)


@pytest.mark.parametrize("values", [{}, {"margin": "hard", "noise": 0.2}, {"kernel": "rbf", "C": 100}])
def test_objectives_touch_and_never_cross(values):
    drawn = scene(LESSON, view="dual", **values)
    primal, dual = (places(each)[:, 1] for each in charts(drawn)[2].marks[:2])
    assert primal.min() == pytest.approx(dual.max()) == drawn.facts["primal"]
    assert drawn.facts["zero"] + drawn.facts["free"] + drawn.facts["capped"] == 40


@pytest.mark.parametrize("lift", LIFTS)
def test_the_lifted_boundary_lies_in_the_drawn_plane(lift):
    sheet, _, trace, *_ = charts(scene(LESSON, view="kernel", lift=lift, data="moons"))[1].marks
    corners = places(sheet, "xyz")
    normal = np.linalg.svd(corners - corners[0])[2][-1]
    assert (np.r_[corners, places(trace, "xyz")] - corners[0]) @ normal == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_votes_add_up_to_the_score(kernel):
    facts = scene(LESSON, view="kernel", show="similarity", kernel=kernel, probe=(1, -0.5)).facts
    assert sum(facts["votes"]) + facts["b"] == pytest.approx(facts["score"])


@pytest.mark.parametrize("data", ["iris", "penguins"])
@pytest.mark.parametrize("pair", ["0-1", "0-2", "1-2"])
def test_real_data_is_drawn_and_its_script_agrees(data, pair):
    for values in PICTURES:
        s = state.start(LESSON, {**values, "data": data, "pair": pair})
        drawn = render.scene_of(LESSON, s)
        assert not drawn.refused, values
        for name, value in printed(LESSON.view(s.view).script(s)).items():
            assert value == pytest.approx(drawn.facts[name], rel=1e-4, abs=1e-6), (values, name)


def test_the_opening_script_uses_scikit_learn_alone():
    for values in PICTURES:
        s = state.start(LESSON, values)
        assert "fit_svm" not in LESSON.view(s.view).script(s), values


@pytest.mark.parametrize(
    ("experiment", "trick"),
    [
        ("widest", {"n": 2}),
        ("xor", {"show": "similarity"}),
        ("xor", {"data": "blobs"}),
        ("large-c", {"C": 0.001}),
        ("every-point", {"seed": 2}),
    ],
)
def test_a_claim_does_not_survive_a_change_of_subject(experiment, trick):
    s = state.change(LESSON, state.reveal(LESSON, state.begin(LESSON, experiment)), trick)
    assert not wire.describe(LESSON, s, render.draw(LESSON, s))["experiment"]["explanation"]


@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
def test_a_change_of_c_on_moons_is_a_small_message(C):
    s = state.start(LESSON, {"data": "moons", "kernel": "rbf", "C": C})
    assert len(wire.encode(wire.describe(LESSON, s, render.draw(LESSON, s)))) < 25_000


def test_the_caption_admits_when_an_unringed_point_can_shift_the_band():
    """Both α are at C, so b may be anywhere in a range, and the third point sets one end of it."""
    near, far = (scene(LESSON, data="blank", C=0.1, edits=f"-1_0_0_0~-2_2_0_1~-3_{x}_0_1") for x in (3, 3.5))
    assert near.facts["support"] == far.facts["support"] == 2
    assert near.facts["norm"] == pytest.approx(far.facts["norm"])
    assert near.facts["b"] != pytest.approx(far.facts["b"])
    assert "moves nothing" not in near.caption
    assert "moves nothing" in scene(LESSON).caption


@pytest.mark.parametrize("data", ["blobs", "iris", "penguins"])
def test_the_terms_of_w_add_up_as_printed(data):
    _, *terms, total = scene(LESSON, view="dual", data=data).readout[1].tex.split(r"\\")
    rows = [[float(each) for each in re.findall(r"-?\d+\.\d+", term)] for term in terms]
    added = sum(np.prod(row[:-2]) * np.array(row[-2:]) for row in rows)
    assert added == pytest.approx([float(each) for each in re.findall(r"-?\d+\.\d+", total)], abs=0.02)


@pytest.mark.parametrize("pair", ["0-1", "2-3", "2-5"])
def test_the_lifted_classes_differ_in_marker(pair):
    *_, first, second = charts(scene(LESSON, view="kernel", classes=6, pair=pair))[1].marks
    assert first["marker"]["symbol"] != second["marker"]["symbol"]


@pytest.mark.parametrize(("experiment", "answer"), [("distance", "stays"), ("every-point", "moves nothing")])
def test_the_caption_does_not_answer_an_open_question(experiment, answer):
    s = state.begin(LESSON, experiment)
    assert answer not in render.scene_of(LESSON, s).caption
    assert answer in render.scene_of(LESSON, state.reveal(LESSON, s)).caption
