"""The lesson shows what the four methods compute."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from mlviz.data.dataset import Bounds
from mlviz.lessons.core import render, state
from mlviz.lessons.core.settings import specs
from mlviz.lessons.kleinberg import LESSON
from mlviz.lessons.kleinberg.cases import ARGUMENTS, FAILURES, case_of
from mlviz.lessons.kleinberg.panels import letter_places
from mlviz.lessons.kleinberg.settings import AXIOMS, METHODS
from tests.helpers import after, charts, scene, sent, visited


@pytest.mark.parametrize(("method", "axiom"), list(product(METHODS, AXIOMS)))
def test_each_cell_agrees_with_its_case_and_with_the_view_by_hand(method, axiom):
    holds, cell = axiom in ARGUMENTS[method], {"view": "scorecard", "method": method, "axiom": axiom}
    assert holds != (axiom in FAILURES[method])
    assert scene(LESSON, **cell).facts["met"] == holds
    assert len(sent(LESSON, state.start(LESSON, cell), all_steps=True)["reel"]["frames"]) == 3
    facts = after(LESSON, ["set", dict(case_of(method, axiom).by_hand)], **cell).facts
    assert facts.get("same", facts.get("reached")) == holds
    assert not facts.get("illegal")


def test_each_method_escapes_the_proof_by_an_axiom_that_it_lacks():
    lost = [scene(LESSON, view="proof", suspect=method).facts["gives_up"] for method in METHODS]
    assert lost == ["richness", "scale invariance", "consistency", "richness"]


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (["drag", "after-0", 3, 0], "ab grew within a cluster"),
        (["drag", "after-1", 1, 0], "ac shrank between clusters"),
        (["drag", "move-ef", 0.5, 0], "shrank between clusters"),
    ],
)
def test_an_illegal_move_is_named(operation, words):
    shown = after(LESSON, operation, view="consistency")
    assert shown.facts["illegal"]
    assert any(words in getattr(block, "text", "") for block in shown.readout)


def test_a_cluster_moves_rigidly_to_the_pointer():
    shown = after(LESSON, ["drag", "move-ef", 3.1234567, -0.5], view="consistency", shrink=1, stretch=1)
    handle = charts(shown)[1].handles[2]
    assert (handle.x, handle.y) == pytest.approx((3.1234567, -0.5))
    assert shown.facts["illegal"] == 0


def test_retyping_the_shown_distance_is_no_change():
    shown = after(LESSON, ["drag", "after-1", 2.26, 0], view="consistency", shrink=1, stretch=1)
    assert shown.facts["illegal"] == 0


def test_a_typed_distance_is_used_and_must_be_positive():
    assert after(LESSON, ["drag", "before-1", 0.5, 0], view="scale").facts["before"] == (0, 0, 0, 0, 1, 1)
    visit = visited(LESSON, ["drag", "before-1", 0, 0], view="scale")
    assert "positive" in visit.notice
    assert not visit.settings.before


def test_typing_a_scaled_distance_sets_alpha():
    visit = visited(LESSON, ["drag", "scaled-1", 6, 0], view="scale", before=(1, 2, 3))
    assert visit.settings.alpha == 3


def test_a_card_in_a_new_pile_puts_the_target_out_of_reach():
    assert scene(LESSON, view="richness").facts["reached"]
    assert not after(LESSON, ["drag", "target", 0, 3], view="richness").facts["reached"]


@pytest.mark.parametrize(
    "values", [{"data": "cancer"}, {"data": "penguins", "y": "body-mass"}, {"data": "moons"}]
)
def test_r_and_its_slider_follow_the_units(values):
    visit = visited(LESSON, ["set", values], view="scale")
    shown = render.scene_of(LESSON, visit.settings)
    control = specs(LESSON.settings)["r"].control(visit.settings)
    assert max(shown.facts["before"]) == 2
    assert control["low"] < visit.settings.r < pdist(shown.data.X).max() < control["high"]
    assert state.change(LESSON, visit.settings, {"data": "pairs"}).r == 1.3


def test_real_data_opens_on_more_than_one_cluster():
    assert max(scene(LESSON, view="consistency", data="iris", size=8).facts["before"]) == 2


def test_letters_of_close_points_stay_apart():
    X = 0.01 * np.random.default_rng(0).normal(size=(8, 2))
    bounds = Bounds((-5, 5), (-5, 5))
    assert pdist(letter_places(X, bounds)).min() > 0.5
    assert letter_places(X[:3] + 4.9, bounds).max() < 5


def test_large_data_is_a_stated_sample():
    data = scene(LESSON, data="iris", size=7).data
    assert len(data.X) == 7
    assert "7 of 150" in data.notes[0]
