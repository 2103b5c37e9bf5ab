"""What the lesson on clustering families draws is what was computed."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from mlviz.lessons.clustering import LESSON, cases, soft
from mlviz.lessons.clustering.settings import LINKAGES, METHODS
from mlviz.lessons.core import render, state
from mlviz.lessons.core.visit import Visit
from tests.helpers import awkward_uploads, blocks, charts, mark, printed, scene, sent, visited


def dragged(view, name, x, y, **values):
    visit = visited(LESSON, ["drag", name, x, y], view=view, **values)
    return visit.settings, render.scene_of(LESSON, visit.settings)


def frames(**values):
    reel = render.draw(LESSON, state.start(LESSON, values))
    return [reel.at(index) for index in range(reel.count)]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_wins_one_case_and_fails_another(method):
    won = scene(LESSON, view="compare", **cases.WINS[method][1]).facts["scores"]["rand"]
    assert won.pop(method) > max(0.7, max(won.values()) + 0.01)
    lost = scene(LESSON, view="compare", **cases.FAILS[method][1]).facts["scores"]["rand"]
    assert lost[method] < min(0.4, max(lost.values()) - 0.4)


def test_compare_scores_neither_a_collapsed_fit_nor_unknown_classes():
    drawn = scene(LESSON, view="compare", data="blank", edits="-1_0_0_0~-2_1_1_0~-3_2_0_0")
    assert "mixture" not in drawn.facts["scores"]["utility"]
    assert "Mixture: collapsed" in charts(drawn)[0].description
    assert not drawn.facts["rand"]


def test_real_data_opens_with_a_cluster_for_each_class():
    moons = state.start(LESSON, {"view": "compare"})
    assert [state.change(LESSON, moons, {"data": data}).k for data in ("iris", "circles")] == [3, 2]


def test_colours_blend_by_membership():
    data = scene(LESSON).data.take(np.arange(2))
    (drawn,) = soft.blended(data, np.array([[1, 0], [0.5, 0.5]]))
    assert drawn["marker"]["color"].tolist() == ["#1580c4", "#7e9062"]


@pytest.mark.parametrize("view", ["distance", "probability"])
def test_a_dragged_centre_restarts_from_the_centres_on_screen(view):
    before = charts(scene(LESSON, view=view))[0].handles
    s, after = dragged(view, "1", 3.0, 2.0)
    places = [(handle.x, handle.y) for handle in charts(after)[0].handles[:3]]
    assert s.step == 0
    np.testing.assert_allclose(places, [(before[0].x, before[0].y), (3, 2), (before[2].x, before[2].y)])


def test_em_plays_e_and_m_in_turn_and_never_falls():
    played = frames(view="probability")
    assert [each.caption[2] for each in played[:4]] == list("EMEM")
    assert (np.diff([each.facts["log_likelihood"] for each in played]) >= 0).all()


@pytest.mark.parametrize("centre", "01")
def test_a_centre_dragged_to_the_stray_point_collapses_and_is_explained(centre):
    visit = Visit(LESSON, state.begin(LESSON, "collapse"))
    visit.apply([["drag", centre, -2.7, 2.0], ["set", {"step": -1}]])
    assert sent(LESSON, visit.settings)["experiment"]["explanation"]
    drawn = render.scene_of(LESSON, visit.settings)
    assert any("collapsed onto 1 point" in getattr(block, "text", "") for block in blocks(drawn))
    assert charts(drawn)[0].marks[-1]["x"] == pytest.approx([-2.8])


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_cut_crosses_one_branch_per_cluster(linkage):
    _, drawn = dragged("hierarchy", "cut", 0, 0.7, linkage=linkage)
    tree = charts(drawn)[1]
    uncut = tree.marks[0]["y"]
    assert tree.handles[0].y == 0.7
    assert ((uncut[:-1] - 0.7) * (uncut[1:] - 0.7) < 0).sum() == drawn.rows()["cluster"].nunique() > 2


@pytest.mark.parametrize(("linkage", "first"), [("ward", 60), ("divisive", 1)])
def test_trees_play_towards_the_cut(linkage, first):
    counts = [each.facts["k"] for each in frames(view="hierarchy", linkage=linkage)]
    assert (counts[0], counts[-1]) == (first, 3)
    assert set(np.abs(np.diff(counts))) == {1}


def test_dbscan_grows_to_scikit_learns_answer():
    played = frames(view="density")
    X = played[-1].data.X
    oracle = DBSCAN(0.35, min_samples=5).fit_predict(X)
    assert played[0].facts["left"] == len(X)
    assert (np.diff([each.facts["left"] for each in played]) <= 0).all()
    np.testing.assert_array_equal(played[-1].rows()["cluster"], oracle + 1)
    np.testing.assert_array_equal(mark(charts(played[-1])[0], "noise")["x"], X[oracle < 0, 0])


def test_points_under_the_line_are_the_core_points():
    s, drawn = dragged("density", "eps", 0, 0.2)
    assert s.eps == 0.2
    assert (charts(drawn)[1].marks[0]["y"] <= 0.2).sum() == drawn.facts["core"]


@pytest.mark.parametrize(("rho", "delta"), [(20, 0.9), (0, 0.7), (99, 99)])
def test_centres_are_the_points_in_the_dragged_box(rho, delta):
    s, drawn = dragged("peaks", "pick", rho, delta)
    rows = drawn.rows()
    inside = rows[(rows["rho"] >= s.pick[0]) & (rows["delta"] >= s.pick[1])]
    assert sorted(inside["cluster"]) == sorted(set(rows["cluster"])) == list(range(1, s.k + 1))


def test_a_box_can_pick_what_the_largest_products_would_not():
    s, drawn = dragged("peaks", "pick", 0, 0.7)
    assert drawn.facts["weakest"] < drawn.facts["rest"]
    assert not state.change(LESSON, s, {"k": 2}).pick


@pytest.mark.parametrize("data", ["iris", "penguins", "huge", "tiny", "duplicates"])
def test_the_radii_open_at_values_that_suit_the_data(data):
    table = awkward_uploads().get(data)
    s = state.start(LESSON, {"view": "density", "eps": 5, "cutoff": 1e-9}, table)
    s = state.change(LESSON, s, {"data": "upload" if table else data})
    drawn = render.scene_of(LESSON, s)
    assert drawn.facts["left"] < 0.25 * len(drawn.data.X)
    for view, name in (("density", "eps"), ("peaks", "cutoff")):
        controls = sent(LESSON, state.change(LESSON, s, {"view": view}))["controls"]
        slider = next(each for each in controls if each["name"] == name)
        assert slider["low"] < slider["value"] < np.ptp(drawn.data.X, axis=0).max() / 2 < slider["high"]


@pytest.mark.parametrize(
    "values",
    [
        {"view": "distance", "step": 3, "m": 3},
        {"view": "hierarchy", "linkage": "divisive", "step": 1},
        {"view": "density", "step": 7},
        {"view": "peaks", "kernel": "count"},
        {"view": "peaks", "pick": (0, 0.7)},
        {"view": "density", "data": "iris"},
        {"view": "probability", "k": 6, "step": 70, "covariance": "diagonal"},
    ],
    ids=lambda values: values["view"],
)
def test_scripts_follow_the_step_and_the_options(values):
    s = state.start(LESSON, values)
    facts = render.scene_of(LESSON, s).facts
    numbers = printed(LESSON.view(s.view).script(s))
    assert numbers
    for name, value in numbers.items():
        np.testing.assert_allclose(value, facts[name], atol=1e-9)


@pytest.mark.parametrize("view", ["distance", "hierarchy", "density", "probability"])
def test_long_histories_are_thinned(view):
    s = state.start(LESSON, {"view": view, "data": "uniform", "n": 600, "k": 10, "minpts": 1, "eps": 0.05})
    assert sent(LESSON, s)["reel"]["count"] <= 120
