"""The feature learning lesson draws what it computed."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from mlviz.lessons.core import render, state
from mlviz.lessons.features import LESSON
from mlviz.lessons.features.embedding import proportions
from mlviz.lessons.features.pictures import all_patches, pasted, picture
from tests.helpers import after, blocks, charts, mark, scene


def buttons(shown):
    return next(block for block in blocks(shown) if hasattr(block, "buttons")).buttons


@pytest.mark.parametrize("data", ["cloud", "iris", "penguins"])
def test_the_buttons_turn_the_line_to_each_component(data):
    opening = scene(LESSON, data=data)
    kept = [
        after(LESSON, ["set", dict(changes)], data=data).facts["kept"]
        for changes in buttons(opening).values()
    ]
    assert kept == pytest.approx(PCA().fit(opening.data.X).explained_variance_)


def test_no_button_gives_the_challenge_away():
    shown = render.scene_of(LESSON, state.begin(LESSON, "separate"))
    assert list(buttons(shown)) == ["Turn to PC 1"]


def test_the_line_follows_a_drag():
    X = scene(LESSON).data.X
    shown = after(LESSON, ["drag", "angle", X[:, 0].mean() + 2, X[:, 1].mean()])
    assert (shown.facts["kept"], shown.facts["lost"]) == pytest.approx(X.var(axis=0, ddof=1))


def test_the_scree_plot_is_that_of_standardised_wine():
    shown = scene(LESSON, view="pca")
    running = PCA().fit(StandardScaler().fit_transform(load_wine().data)).explained_variance_ratio_.cumsum()
    np.testing.assert_allclose(mark(charts(shown)[-1], "running total")["y"], running)
    assert (shown.facts["k"], shown.facts["share"]) == (5, pytest.approx(running[4]))


@pytest.mark.parametrize(("name", "rank"), [("checks", 2), ("temple", 160)])
def test_a_picture_is_exact_at_its_rank_and_not_before(name, rank):
    assert scene(LESSON, view="svd", picture=name, rank=rank).facts == {"error": 0, "rank": rank}
    assert scene(LESSON, view="svd", picture=name, rank=rank - 1).facts["error"] > 0


def test_proportions_by_hand():
    X = np.array([[-1.0], [1], [7], [13], [39], [41]])
    assert proportions(X, np.repeat([0, 1, 2], 2)) == (3, 4)
    assert proportions(X, np.zeros(6, dtype=int)) == (0, 0)


def test_a_high_perplexity_brings_the_gaps_back():
    low, high = (scene(LESSON, view="tsne", data="gaps", perplexity=p).facts["shown"][1] for p in (10, 100))
    assert low < 2 < 4 < high


def test_the_opening_autoencoder_clearly_beats_pca():
    shown = scene(LESSON, view="autoencoder")
    assert shown.facts["loss"] < 0.8 * shown.facts["pca_loss"]
    assert mark(charts(shown)[-1], "test")["y"][-1] == pytest.approx(shown.facts["loss"])


@pytest.mark.parametrize("network", ["linear", "plain", "denoising"])
def test_the_trained_codes_fill_their_map(network):
    shown = scene(LESSON, view="autoencoder", network=network)
    codes = shown.rows()[["code 1", "code 2"]].to_numpy()
    chart = charts(shown)[0]
    assert (np.ptp(codes, axis=0) / np.ptp([chart.x.range, chart.y.range], axis=1)).max() > 0.7
    assert "Off the map" not in shown.caption


def test_the_probe_follows_a_drag():
    (probe,) = charts(after(LESSON, ["drag", "probe", 0.5, -0.25], view="autoencoder"))[0].handles
    assert (probe.x, probe.y) == (0.5, -0.25)


@pytest.mark.parametrize("subject", ["digits", "flower"])
def test_each_atom_lowers_the_error(subject):
    reel = render.draw(LESSON, state.start(LESSON, {"view": "sparse", "subject": subject}))
    assert (np.diff([reel.at(k).facts["error"] for k in range(reel.count)]) < 0).all()


def test_squares_paste_back_into_the_picture():
    np.testing.assert_array_equal(pasted(all_patches(picture("temple"))), picture("temple"))


def test_tsne_waits_for_the_end_of_a_drag_that_changes_its_data():
    s = state.start(LESSON, {"view": "tsne", "data": "blobs", "n": 41})
    during = render.scene_of(LESSON, replace(s, draft=True))
    released = render.scene_of(LESSON, s)
    assert not during.facts
    assert during.data.X.shape == released.data.X.shape
    assert render.scene_of(LESSON, replace(s, draft=True)).facts == released.facts
