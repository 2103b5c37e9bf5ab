"""What is drawn is what was computed."""

from dataclasses import replace

import numpy as np
import pytest

from mlviz.data.generators import CANVAS
from mlviz.figures.edges import box_edges, sharp_edges
from mlviz.figures.field import Grid
from mlviz.lessons.boundaries import LESSON, evaluate
from mlviz.lessons.boundaries.models import MODELS
from mlviz.lessons.boundaries.picture import fitted, regions
from mlviz.lessons.core import render, state
from tests.helpers import awkward_uploads, charts, mark, places, printed, scene


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "values",
    [
        {"view": "boundary", "data": "penguins", "scale": True, "stretch": 3, "degree": 2, "priors": "equal"},
        {"view": "boundary", "data": "iris"},
        {"view": "evaluate", "n": 150, "keep": 0.4, "threshold": 0.31, "cut": -0.4},
        {"view": "tune", "n": 50, "trees": 3},
    ],
    ids=["preprocessed", "iris", "evaluate", "tune"],
)
def test_every_models_script_prints_its_numbers(model, values):
    s = state.start(LESSON, {**values, "model": model})
    facts = render.scene_of(LESSON, s).facts
    for name, value in printed(LESSON.view(s.view).script(s)).items():
        np.testing.assert_allclose(value, facts[name], rtol=1e-4, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("name", MODELS)
def test_the_prediction_changes_at_the_line(name):
    s = state.start(LESSON, {"model": name, "classes": 3, "scale": True, "stretch": 5})
    data, test = s.split()
    model = fitted(data, test, s.recipe())
    path = places(regions(model, data.bounds)[1])
    around = np.array([model.predict(path + 0.012 * (np.array(step) - 1)) for step in np.ndindex(3, 3)])
    # Within a pixel. A forest can turn several times in one cell of the grid, and is drawn turning once.
    assert (np.ptp(around, axis=0) > 0).mean() > (0.85 if name == "forest" else 0.95)


def test_edges_of_a_box():
    def inside(X):
        return 1 * (np.abs(X) < [1.234, 0.567]).all(axis=1)

    grid = Grid(CANVAS)
    traced = sharp_edges(grid, inside(grid.points), inside, 10, square=True)
    exact = box_edges(CANVAS, [np.array([-1.234, 1.234, 3]), np.array([-0.567, 0.567])], inside)
    for path in (traced, exact):
        assert np.nansum(np.hypot(*np.diff(path, axis=0).T)) == pytest.approx(4 * (1.234 + 0.567), abs=1e-3)


def test_a_test_point_never_reaches_the_fit():
    s = state.start(LESSON, {"model": "logistic", "scale": True})
    data, test = s.split()
    row = int(np.flatnonzero(test)[0])
    moved = state.change(LESSON, s, {"edits": ((row, 3.9, 2.9, int(data.y[row])),)})
    assert (render.scene_of(LESSON, moved).facts["probe"] == render.scene_of(LESSON, s).facts["probe"]).all()


@pytest.mark.parametrize("source", ["moons", "iris"])
def test_edits_leave_the_split_alone(source):
    _, before = state.start(LESSON, {"data": source}).split()
    _, after = state.start(LESSON, {"data": source, "edits": "0_0_0_-1~-1_1_1_0"}).split()
    assert after.tolist() == [*before[1:], False]


def test_the_neighbourhood_holds_k_training_points():
    s = state.start(LESSON, {"k": 9, "stretch": 4, "probe": (0, 0)})
    reach = np.abs(places(mark(charts(render.scene_of(LESSON, s))[0], "neighbourhood"))).max(axis=0)
    data, test = s.split()
    assert (np.hypot(*(data.X[~test] / reach).T) < 1 + 1e-9).sum() == 9


def test_the_leaf_holds_the_points_that_vote():
    s = state.start(LESSON, {"model": "tree", "depth": 2, "scale": True, "stretch": 7})
    shown = render.scene_of(LESSON, s)
    box = places(mark(charts(shown)[0], "the probe's leaf"))
    data, test = s.split()
    y = data.y[~test & ((box.min(axis=0) < data.X) & (box.max(axis=0) >= data.X)).all(axis=1)]
    np.testing.assert_allclose(np.bincount(y, minlength=2) / len(y), shown.facts["probe"])


def test_the_optimal_boundary_of_two_equal_blobs_is_their_bisector():
    path = places(mark(charts(scene(LESSON, data="blobs", optimal=True))[0], "Bayes-optimal"))
    np.testing.assert_allclose(path @ [1.25 * np.cos(3.6), np.sin(3.6)], 0, atol=1e-6)


@pytest.mark.parametrize("model", ["logistic", "knn", "svm"])
def test_dragging_along_the_roc_curve_lands_on_it(model):
    s = state.start(LESSON, {"view": "evaluate", "model": model})
    line = places(charts(render.scene_of(LESSON, s))[1].marks[-1])
    for x, y in line[1:-1][:: len(line) // 5]:
        moved = state.change(LESSON, s, evaluate.on_drag(s, "roc", x, y))
        handle = charts(render.scene_of(LESSON, moved))[1].handles[0]
        assert (handle.x, handle.y) == pytest.approx((x, y))


def words(drawn):
    return " ".join(getattr(block, "text", "") for block in drawn.readout)


def test_a_network_says_how_long_it_trained():
    short, full = (scene(LESSON, model="network", steps=steps) for steps in (3, 1000))
    assert "stopped after 3 steps" in words(short)
    assert "stopped" not in words(full)
    assert short.facts["train"] < full.facts["train"]
    assert charts(scene(LESSON, view="compare", steps=3))[0].description.endswith("Network, cut short.")


@pytest.mark.parametrize("table", ["tiny", "far from zero"])
def test_a_tree_says_when_it_cannot_see_a_feature(table):
    upload = awkward_uploads()[table]
    assert "32-bit" in words(scene(LESSON, upload, data="upload", model="tree"))
    assert "32-bit" not in words(scene(LESSON, upload, data="upload", model="tree", scale=True))


def test_a_drag_shows_true_numbers_or_none():
    s = state.start(LESSON, {"view": "compare", "seed": 77})
    during, after = (render.scene_of(LESSON, replace(s, draft=draft)).facts for draft in (True, False))
    assert len(during) == 7
    assert during.items() <= after.items()


def test_the_curve_waits_only_for_a_drag_that_changes_it():
    s = state.start(LESSON, {"view": "tune", "seed": 78})
    assert not render.scene_of(LESSON, replace(s, draft=True)).facts
    curve = render.scene_of(LESSON, s).facts["validation"]
    assert (render.scene_of(LESSON, replace(s, draft=True, k=9)).facts["validation"] == curve).all()


@pytest.mark.parametrize("view", LESSON.views, ids=lambda view: view.id)
def test_an_added_point_can_be_grabbed_in_every_view(view):
    planes = [chart for chart in charts(scene(LESSON, view=view.id, edits="-1_1_1_0")) if chart.editable]
    assert planes
    for chart in planes:
        assert any(-1 in each["meta"]["rows"] for each in chart.marks if "meta" in each)


def test_compare_agrees_with_the_main_view():
    together = scene(LESSON, view="compare").facts
    assert together == {name: scene(LESSON, model=name).facts["test"] for name in MODELS}


@pytest.mark.parametrize(
    ("challenge", "trick"),
    [
        ("xor", {"model": "knn"}),
        ("xor", {"data": "blobs", "degree": 2}),
        ("catch", {"threshold": 0}),
        ("catch", {"keep": 1}),
    ],
)
def test_tricks_solve_no_challenge(challenge, trick):
    s = state.change(LESSON, state.begin(LESSON, challenge), trick)
    assert not LESSON.experiment(challenge).claim(s, render.scene_of(LESSON, s).facts)
