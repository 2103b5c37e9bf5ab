"""The utility lesson shows what was computed, and its cards go where they are put."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from mlviz.data.categories import categories
from mlviz.data.upload import Upload
from mlviz.figures.blocks import Cards, Table
from mlviz.lessons.core import render, state, uploads
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.utility import LESSON
from mlviz.unsupervised.utility import category_utility
from tests.helpers import after, awkward_uploads, charts, first, scene, sent


def piles(shown):
    return [[card.item for card in pile.cards] for pile in first(Cards, shown).piles]


def utility_of_piles(shown):
    where = {item: pile for pile, items in enumerate(piles(shown)) for item in items}
    return category_utility(shown.data.table, [where[item] for item in range(len(where))])


def number(cell):
    return float(getattr(cell, "text", cell).replace("−", "-"))


@pytest.mark.parametrize("table", ["fruit", "weather", "zoo"])
def test_the_terms_on_screen_add_up_to_the_utility_of_the_piles(table):
    shown = scene(LESSON, table=table, sort="known")
    *attributes, sums, weights = first(Table, shown).rows
    gains = np.array([[number(cell) for cell in row[1:]] for row in attributes])
    G, P = np.array([number(cell) for cell in sums[1:]]), np.array([number(cell) for cell in weights[1:-1]])
    assert gains.sum(axis=0) == pytest.approx(G, abs=0.003)
    assert P @ G[:-1] / len(P) == pytest.approx(utility_of_piles(shown), abs=0.003)
    assert shown.facts["utility"] == pytest.approx(utility_of_piles(shown))


def test_moving_the_grapefruit_finds_the_three_kinds():
    shown = after(LESSON, ["drag", "card", 3, 0])
    assert piles(shown)[0] == [0, 1, 2, 3]
    assert shown.facts["utility"] == pytest.approx(19 / 36)


def test_a_pile_comes_and_goes_and_the_others_keep_their_colours():
    assert piles(after(LESSON, ["drag", "card", 0, 3]))[3:] == [[0], []]
    emptied = after(LESSON, *(["drag", "card", item, 1] for item in (0, 1, 2)))
    assert emptied.facts["k"] == 2
    assert [pile.color for pile in first(Cards, emptied).piles] == [
        pile.color for pile in first(Cards, scene(LESSON)).piles[1:]
    ]


@pytest.mark.parametrize(
    ("button", "sort", "k"),
    [
        ("Add", "known", 4),
        ("Add", "one", 2),
        ("Add", "each", 12),
        ("Remove", "known", 2),
        ("Remove", "one", 1),
    ],
)
def test_clusters_can_be_added_and_removed(button, sort, k):
    assert after(LESSON, ["press", f"{button} a cluster"], sort=sort).facts["k"] == k


def test_a_drop_meant_for_another_table_changes_nothing():
    assert piles(after(LESSON, ["drag", "card", 90, 0])) == piles(scene(LESSON))


def test_search_makes_the_move_that_it_lists_first():
    reel = render.draw(LESSON, state.start(LESSON, {"view": "search", "table": "weather"}))
    steps = [reel.at(step) for step in range(reel.count)]
    for before, now in pairwise(steps):
        assert now.facts["score"] == pytest.approx(utility_of_piles(now))
        rise = number(first(Table, before).rows[0][2])
        assert now.facts["score"] - before.facts["score"] == pytest.approx(rise, rel=0.05)
    assert number(first(Table, steps[-1]).rows[0][2]) <= 0
    best = after(
        LESSON,
        ["set", steps[-1].readout[-1].buttons["Show the best partition"]],
        view="search",
        table="weather",
    )
    assert utility_of_piles(best) == pytest.approx(best.facts["best"])


def test_search_goes_on_from_the_cards_as_they_were_left():
    to_search = ["set", {"view": "search"}], ["set", {"start": "cards", "step": 0}]
    assert piles(after(LESSON, ["drag", "card", 0, 2], *to_search)) == piles(
        after(LESSON, ["drag", "card", 0, 2])
    )


def test_without_the_division_only_identical_items_stay_together():
    shown = scene(LESSON, view="search", divide=False)
    assert shown.facts["score"] == pytest.approx(scene(LESSON, sort="each").facts["gain"])


def test_cobweb_finds_the_three_kinds_before_the_experiment_on_order():
    shown = render.scene_of(LESSON, state.begin(LESSON, "order"))
    assert pd.crosstab(shown.rows()["cluster"], shown.rows()["kind"]).max().tolist() == [4, 4, 4]


def test_utility_finds_two_blobs_before_the_experiment_on_k():
    assert render.scene_of(LESSON, state.begin(LESSON, "true-k")).facts["peak"] == 2


@pytest.mark.parametrize("trick", [["set", {"sort": "known"}], ["press", "Remove a cluster"]])
def test_the_challenge_is_not_solved_by_one_click(trick):
    visit = Visit(LESSON, state.begin(LESSON, "best"))
    visit.apply([trick])
    s = visit.settings
    assert not LESSON.experiment("best").claim(s, render.scene_of(LESSON, s).facts)


@pytest.mark.parametrize("table", ["fruit", "zoo"])
def test_the_curve_passes_through_the_cards_on_show(table):
    shown = after(LESSON, ["drag", "k", 4.2, 0], view="choose", table=table)
    divided, undivided = (chart.marks[0]["y"] for chart in charts(shown))
    assert len(piles(shown)) == 4
    assert divided[3] == pytest.approx(utility_of_piles(shown)) == undivided[3] / 4
    assert len(categories(table).names) == sum(shown.facts["sizes"])


def test_numbers_are_judged_in_the_bins_of_the_data_tab():
    shown = scene(LESSON, view="choose", kind="numbers", data="iris")
    rows = shown.rows()
    utility = category_utility(rows[["bin across", "bin up"]], rows["cluster"])
    assert shown.facts["utilities"][2] == pytest.approx(utility)
    assert (np.diff(shown.facts["inertias"]) < 0).all()


@pytest.mark.parametrize("case", awkward_uploads())
def test_awkward_numbers_give_a_picture(case):
    values = {"view": "choose", "kind": "numbers", "data": "upload", "k": 10}
    s = state.start(LESSON, values, awkward_uploads()[case])
    assert not render.scene_of(LESSON, s).refused
    assert sent(LESSON, s)


def test_no_points_give_a_sentence():
    assert scene(LESSON, view="choose", kind="numbers", data="blank").refused


@pytest.mark.parametrize("view", [view.id for view in LESSON.views])
def test_a_wide_upload_is_cut_with_a_note(view):
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 5, (30, 60))).rename(columns=str)
    shown = scene(LESSON, Upload("wide.csv", frame, tuple(frame.columns)), view=view, table="upload")
    assert shown.data.notes == ("Using the first 40 of 60 attributes.",)


@pytest.mark.parametrize("view", ["search", "cobweb", "choose"])
def test_the_clusters_of_votes_are_compared_with_the_parties(view):
    shown = scene(LESSON, view=view, table="votes", k=2)
    rows = shown.rows()
    counts = pd.crosstab(rows["cluster"], rows["party"])
    *_, table, known = shown.readout
    assert [row[1:] for row in table.rows] == [
        [str(each.sum()), f"{each.max() / each.sum():.0%} {each.idxmax()}"] for _, each in counts.iterrows()
    ]
    assert f"{category_utility(shown.data.table, rows['party']):.3f}" in known.text


def test_an_upload_of_numbers_alone_opens_in_bins():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
    s = uploads.opening(LESSON, Upload("numbers.csv", frame, ("a", "b")))
    assert len(render.scene_of(LESSON, s).rows()["bin across"]) == 40


def test_the_tree_holds_still_and_fits_as_it_grows():
    reel = render.draw(LESSON, state.start(LESSON, {"view": "cobweb", "table": "votes"}))
    trees = [reel.at(step).stage for step in range(0, reel.count, 9)]
    (across,) = {tree.x.range for tree in trees}
    assert max(max(tree.marks[-1]["x"]) for tree in trees) < 0.8 * across[1]
