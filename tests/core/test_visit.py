"""Operations from the browser, views' own defaults, and numbers in words."""

import pytest

from mlviz.figures.words import num, pct, plain, tex
from mlviz.lessons.core import state
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.course import load
from tests.helpers import sent


def visit(lesson="svm", **values):
    return Visit(load(lesson), state.start(load(lesson), values))


def test_a_drag_is_one_step_of_undo():
    one = visit()
    for C in (2, 3, 4):
        one.apply([["set", {"C": C}]], dragging=True)
    one.apply([])
    assert one.settings.C == 4
    one.apply([["undo"]])
    assert (one.settings.C, len(one.past)) == (1, 0)


def test_a_bad_value_changes_nothing_and_says_why():
    one = visit(C=5)
    one.apply([["set", {"C": -1}]])
    assert (one.settings.C, one.notice) == (5, "Not changed: C is outside 0.001 to 1000.")


def test_other_data_drops_the_drawing_and_undo_brings_it_back():
    one = visit()
    one.apply([["add", 1.0, 2.0, 1]])
    drawn = one.settings
    one.apply([["set", {"data": "iris"}]])
    assert (one.settings.edits, one.settings.x) == ((), "petal-length")
    one.apply([["undo"]])
    assert one.settings == drawn


@pytest.mark.parametrize("view", [view.id for view in load("svm").views])
def test_another_view_opens_on_its_own_data_unless_the_user_has_drawn(view):
    untouched, drawn = visit(), visit(edits="-1_0_0_1")
    points = drawn.settings.dataset().X
    for one in (untouched, drawn):
        one.apply([["set", {"view": view}]])
    assert untouched.settings == visit(view=view).settings
    assert (points == drawn.settings.dataset().X).all()


def test_chosen_data_stays_through_a_view_that_opens_on_it():
    one = visit("kmeans")
    for changes in ({"data": "iris"}, {"view": "classes"}, {"view": "steps"}):
        one.apply([["set", changes]])
    assert (one.settings.data, one.settings.k) == ("iris", 3)


def test_a_history_keeps_its_id_from_step_to_step_and_no_other_shares_it():
    def reel_id(**values):
        one = visit("kmeans", k=1, **values)
        return sent(one.lesson, one.settings)["reel"]["id"]

    assert reel_id(centers=(-1, 0), step=1) == reel_id(centers=(-1, 0)) != reel_id(centers=(-2, 0))


def test_numbers_in_words():
    assert [num(x) for x in (0, 1, -0.012345, 99.96, 123456, 1.5e-7, float("inf"))] == [
        "0",
        "1.00",
        "−0.0123",
        "100",
        "123456",
        "1.50×10⁻⁷",
        "∞",
    ]
    assert tex(2e8, sign=True) == r"+2.00{\times}10^{8}"
    assert [pct(x) for x in (0, 1e-9, 0.0917, 1 - 1e-9, 1)] == ["0.0%", "<0.1%", "9.2%", ">99.9%", "100.0%"]
    assert plain("$a*[") == r"\$a\*\["
