"""The k-means lesson draws what it computed."""

from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

from mlviz.figures.palette import color
from mlviz.lessons.core import render, state
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.kmeans import LESSON, steps
from mlviz.lessons.kmeans.cells import SIDE, cell, cells
from mlviz.lessons.kmeans.classes import partners
from mlviz.unsupervised.kmeans import assign
from tests.helpers import blocks, charts, mark, scene


def centers_on(scene):
    return np.array([(handle.x, handle.y) for handle in charts(scene)[0].handles])


def applied(s, *operations):
    visit = Visit(LESSON, s)
    visit.apply(operations)
    assert not visit.notice
    return visit.settings


def test_the_opening_run_has_far_to_go_and_gets_there():
    reel = render.draw(LESSON, state.start(LESSON))
    first, last = reel.at(0).facts, reel.at(reel.count - 1).facts
    assert reel.count >= 11
    assert first["inertia"] > 10 * last["inertia"]
    assert last["inertia"] == pytest.approx(scene(LESSON, view="restarts").facts["best"])


@pytest.mark.parametrize("data", ["blobs", "iris", "penguins"])
@pytest.mark.parametrize("step", [0, 1, 2, -1])
def test_inertia_is_that_of_the_points_and_centres_on_stage(data, step):
    shown = scene(LESSON, data=data, step=step)
    labels = shown.rows()["cluster"].to_numpy() - 1
    assert shown.facts["inertia"] == pytest.approx(((shown.data.X - centers_on(shown)[labels]) ** 2).sum())


def test_cells_tile_the_plane_with_nearest_points():
    centers, total = np.random.default_rng(0).random((7, 2)), 0
    for j in range(7):
        corners = np.array(cell(centers, j, ((0, 1), (0, 1))))
        assert (assign(0.999 * corners + 0.001 * centers[j], centers) == j).all()
        x, y = corners.T
        total += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
    assert total == pytest.approx(1)


def test_each_tint_covers_its_own_cell():
    centers, bounds = np.array([[0.0, 10], [4, 10], [2, 14]]), ((-1, 5), (8, 16))
    svg = ElementTree.fromstring(b64decode(cells(centers, bounds)[0]["item"]["source"].split(",")[1]))
    for j, polygon in enumerate(svg):
        shares = np.array(polygon.get("points").split(), float).reshape(-1, 2)[:-1] / SIDE
        np.testing.assert_allclose([-1, 16] + shares * [6, -8], cell(centers, j, bounds), atol=1e-3)
        assert polygon.get("fill") == color(j, 0.11)
    assert len(svg) == 3


def test_a_drag_restarts_from_the_centres_on_stage():
    s = state.start(LESSON, {"step": 3})
    expected = centers_on(render.scene_of(LESSON, s))
    expected[1] = 3, 2
    np.testing.assert_allclose(
        centers_on(render.scene_of(LESSON, applied(s, ["drag", "1", 3, 2]))), expected, atol=1e-4
    )


def test_a_long_history_is_cut_but_keeps_its_end(monkeypatch):
    whole = scene(LESSON).facts
    monkeypatch.setattr(steps, "MAX_STEPS", 8)
    assert render.draw(LESSON, state.start(LESSON)).count <= 8
    assert scene(LESSON).facts == whole


@pytest.mark.parametrize(("name", "rank"), [("Random", 36), ("k-means++", 38), ("Random", 50)])
def test_a_picked_run_replays_to_the_same_end(name, rank):
    s = state.start(LESSON, {"view": "restarts"})
    inertia = mark(charts(render.scene_of(LESSON, s))[-1], name)["y"][rank - 1]
    s = applied(s, ["drag", "run", rank + 0.2, inertia])
    picked = render.scene_of(LESSON, s)
    assert picked.facts["inertia"] == inertia
    replay = next(block for block in blocks(picked) if hasattr(block, "buttons")).buttons["Replay this run"]
    s = applied(s, ["set", dict(replay)], ["set", {"step": -1}])
    assert (s.view, render.scene_of(LESSON, s).facts["inertia"]) == ("steps", inertia)


def test_plus_plus_reaches_the_best_more_often():
    random, plus = scene(LESSON, view="restarts").facts["hits"]
    assert 0 < random < plus < 50


def test_the_silhouette_finds_the_blobs():
    shown = scene(LESSON, view="choose")
    assert shown.facts["peak"] == 5
    assert shown.facts["silhouette"] == pytest.approx(silhouette_score(shown.data.X, shown.rows()["cluster"]))


def test_iris_on_all_features_against_its_species():
    shown = scene(LESSON, view="classes")
    assert shown.facts["inertia"] == pytest.approx(78.851441426)
    assert shown.facts["matched"] == 134
    assert shown.facts["ari"] == pytest.approx(adjusted_rand_score(shown.data.y, shown.rows()["cluster"]))
    assert len(charts(shown)[0].marks[-1]["x"]) == 16
    assert scene(LESSON, view="classes", standardize=True).facts["ari"] < shown.facts["ari"]


def test_partners_with_more_or_fewer_clusters_than_classes():
    assert partners(np.array([0, 0, 2, 2, 2]), np.array([4, 4, 0, 0, 1])).tolist() == [0, 0, 2, 2, 1]
    assert partners(np.array([0, 1, 1, 2, 2]), np.array([1, 1, 1, 0, 0])).tolist() == [1, 1, 1, 2, 2]


@pytest.mark.parametrize("trick", [{"noise": 0.6}, {"step": 0}, {"centers": (), "start": 0}])
def test_the_challenge_takes_no_short_cut(trick):
    s = state.change(LESSON, state.reveal(LESSON, state.begin(LESSON, "stuck")), trick)
    assert not LESSON.experiment("stuck").claim(s, render.scene_of(LESSON, s).facts)


def test_a_feature_that_drowns_the_others_is_named_with_a_cure():
    *_, said, cure = scene(LESSON, view="choose", data="penguins").readout
    assert "body mass" in said.text
    cured = scene(LESSON, view="choose", data="penguins", **cure.buttons["Standardise the features"])
    assert not any("body mass" in getattr(block, "text", "") for block in cured.readout)


@pytest.mark.parametrize(
    ("data", "k"), [("iris", 3), ("penguins", 3), ("cancer", 2), ("moons", 2), ("stretched", 3)]
)
def test_k_follows_the_data_until_it_is_set(data, k):
    s = applied(state.start(LESSON, {"k": 7}), ["set", {"data": data}])
    assert len(centers_on(render.scene_of(LESSON, s))) == k
    s = applied(s, ["set", {"view": "classes"}])
    assert s.k == k
    assert applied(s, ["set", {"k": 4}], ["set", {"standardize": True}]).k == 4
    assert state.start(LESSON, {"data": data, "k": 5}).k == 5


def test_k_stays_with_its_data_from_view_to_view():
    s = state.start(LESSON, {"view": "classes", "data": "penguins"})
    assert applied(s, ["set", {"view": "steps"}]).k == 3
