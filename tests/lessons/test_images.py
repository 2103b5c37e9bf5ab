"""Drawn digits are recognised, cells open their own pictures, and fits are small and shared."""

import pickle

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from mlviz import work
from mlviz.data.ink import from_hex, to_hex
from mlviz.figures.blocks import Gallery, Table
from mlviz.lessons.core import state
from mlviz.lessons.images import LESSON, fits, pen
from mlviz.lessons.images.experiments import FAR
from mlviz.lessons.images.settings import MODELS, TRAININGS
from mlviz.lessons.images.tiles import picture
from mlviz.supervised.pixels import centred, reduced
from tests.handwriting import varied
from tests.helpers import blocks, charts, mark, printed, scene, sent, visited


@pytest.fixture(scope="module")
def handwriting():
    rng, y = np.random.default_rng(7), np.repeat(np.arange(10), 12)
    drawings = [from_hex(to_hex(pen.inked(varied(digit, rng)))) for digit in y]
    return np.concatenate([reduced(centred(each)) for each in drawings]).astype(np.float32), y


@pytest.mark.parametrize("model", MODELS)
def test_digits_of_any_size_and_place_are_recognised(handwriting, model):
    X, y = handwriting
    right = fits.fitted("digits", "plain", model).scores(X).argmax(axis=1) == y
    assert right.mean() >= (0.85 if model == "bayes" else 0.92)


@pytest.mark.parametrize("sample", range(10))
def test_each_starting_digit_is_recognised(sample):
    assert scene(LESSON, view="draw", sample=sample).facts["answer"] == sample


def test_ordinary_digits_are_not_nonsense(handwriting):
    split = fits.split_of("digits", "plain")
    assert max(np.linalg.norm(split.X - x, axis=1).min() for x in [*split.X_test, *handwriting[0]]) < FAR


@pytest.mark.parametrize("ink", ["0" * 48**2, "f" * 48**2, "f" + "0" * (48**2 - 1), "f" * 28**2])
@pytest.mark.parametrize("pictures", ["digits", "clothing"])
def test_blank_full_and_mismatched_drawings(pictures, ink):
    s = state.start(LESSON, {"pictures": pictures, "ink": ink, "everyone": True})
    assert sent(LESSON, s)["frame"]["stage"]["kind"] == "Column"


def test_a_cell_opens_exactly_its_pictures():
    values = {"view": "mistakes", "pictures": "clothing", "model": "softmax"}
    split, opening = fits.split_of("clothing", "plain"), scene(LESSON, **values)
    said = fits.fitted("clothing", "plain", "softmax").estimator.predict(split.X_test)
    table = next(block for block in blocks(opening) if isinstance(block, Table))
    counts = [[int(cell.text.replace("·", "0")) for cell in row[1:]] for row in table.rows]
    assert counts == confusion_matrix(split.y_test, said).tolist()

    opened = scene(LESSON, **values, **table.rows[6][1].sets)
    gallery = next(block for block in blocks(opened) if isinstance(block, Gallery))
    expected = {picture(x) for x in split.X_test[(split.y_test == 6) & (said == 0)]}
    assert {tile.picture for tile in gallery.tiles} == expected
    assert not scene(LESSON, **values, cell=(1, 9)).facts["shown"].size


def test_the_curve_passes_through_the_number_on_screen():
    visit = visited(LESSON, ["drag", "level", -1.8, 0.5], view="brittle", model="knn")
    drawn = LESSON.view("brittle").draw(visit.settings)
    line = mark(charts(drawn)[0], "k-NN")
    assert visit.settings.shift == -2
    assert line["y"][line["x"] == -2] == drawn.facts["accuracy"] < line["y"][line["x"] == 0]


@pytest.mark.parametrize("model", ["bayes", "softmax", "knn", "svm"])
def test_scrambling_changes_no_answer(model):
    plain, scrambled = (fits.answers("digits", each, model, "shift", 0) for each in ("plain", "scrambled"))
    np.testing.assert_array_equal(plain, scrambled)


def test_training_on_sideways_shifts_does_not_cure_a_vertical_one():
    values = {"view": "brittle", "model": "svm", "training": "shifted", "shift": 1}
    across, down = (scene(LESSON, **values, harm=harm).facts["accuracy"] for harm in ("shift", "down"))
    assert across > 0.93 and down < 0.8


@pytest.mark.parametrize("experiment", [each.id for each in LESSON.experiments])
def test_an_experiment_survives_a_change_of_model(experiment):
    revealed = state.reveal(LESSON, state.begin(LESSON, experiment))
    for model in ("softmax", "knn"):
        s = state.change(LESSON, revealed, {"model": model})
        facts = LESSON.view(s.view).draw(s).facts
        explained = sent(LESSON, s)["experiment"]["explanation"]
        assert bool(explained) == LESSON.experiment(experiment).claim(s, facts)


def test_a_fit_reports_progress_once():
    heard = []
    token = work.listener.set(lambda done, doing: heard.append(done))
    try:
        fits.fitted.__wrapped__("digits", "plain", "network")
        assert len(heard) > 5 and heard == sorted(heard)
        assert fits.fitted("digits", "plain", "network") is fits.fitted("digits", "plain", "network")
    finally:
        work.listener.reset(token)


def test_all_fits_together_are_small():
    cases = [(pictures, training) for pictures in ("digits", "clothing") for training in TRAININGS]
    splits = [fits.split_of(*case) for case in cases]
    # k-NN holds its split's own array, which is counted once.
    kept = [fits.fitted(*case, model).estimator for case in cases for model in MODELS]
    assert len(pickle.dumps([splits, kept])) < 50e6


@pytest.mark.parametrize("model", MODELS)
def test_each_models_script_prints_what_is_on_screen(model):
    for values in ({"view": "learned", "training": "shifted"}, {"view": "brittle", "harm": "noise"}):
        s = state.start(LESSON, {"model": model, **values})
        facts = LESSON.view(s.view).draw(s).facts
        numbers = printed(LESSON.view(s.view).script(s))
        assert len(numbers) >= 2
        assert numbers == pytest.approx({name: facts[name] for name in numbers})


def test_the_script_of_a_painted_garment_carries_its_pictures():
    s = state.start(LESSON, {"pictures": "clothing", "model": "svm", "training": "scrambled"})
    script = LESSON.view("draw").script(s)
    assert max(map(len, script.split("\n"))) < 130
    np.testing.assert_allclose(printed(script)["scores"], LESSON.view("draw").draw(s).facts["scores"])
