"""The pictures, split once, and the models, each fitted once for all visitors."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data import bundled
from mlviz.data.dataset import Dataset
from mlviz.lessons.images.settings import MODELS, TRAININGS
from mlviz.supervised import pixel_models
from mlviz.supervised.evaluation import held_out, rank_in_class
from mlviz.supervised.pixel_models import Model
from mlviz.supervised.pixels import noisy, shifted
from mlviz.work import progress, remember

FITS = {
    "bayes": pixel_models.fit_bayes,
    "softmax": pixel_models.fit_softmax,
    "knn": pixel_models.fit_knn,
    "svm": pixel_models.fit_rbf_svm,
    "forest": pixel_models.fit_forest,
    "network": pixel_models.fit_network,
}


@dataclass(frozen=True, eq=False)
class Split:
    X: Floats  # the training pictures, as the models get them
    y: Ints
    X_test: Floats  # the held-out pictures, as they were taken
    y_test: Ints
    order: Ints  # of the pixels

    def seen(self, pictures: Floats) -> Floats:
        """Pictures as the models get them."""
        return np.ascontiguousarray(pictures[:, self.order], dtype=np.float32)


def split_up(X: Floats, y: Ints, training: str) -> Split:
    """Every fourth picture of each class is held out. Ink is scaled to run from 0 to 1."""
    test, rng = held_out(rank_in_class(y), 0.25), np.random.default_rng(0)
    train, d = X[~test], X.shape[1]
    if training == "shifted":
        reach = 1 if d == 64 else 3
        train = shifted(train, rng.integers(-reach, reach + 1, len(train)))
    order = rng.permutation(d) if training == "scrambled" else np.arange(d)
    train, held = (
        np.divide(part, X.max(), dtype=np.float32, order="C") for part in (train[:, order], X[test])
    )
    return Split(train, y[~test], held, y[test], order)


def spoiled(X: Floats, harm: str, level: float) -> Floats:
    return noisy(X, level) if harm == "noise" else shifted(X, round(level), down=harm == "down")


def dataset(pictures: str) -> Dataset:
    return bundled.digits() if pictures == "digits" else bundled.fashion()


@remember(2 * len(TRAININGS))
def split_of(pictures: str, training: str) -> Split:
    data = dataset(pictures)
    return split_up(data.X, data.y, training)


@remember(2 * len(TRAININGS) * len(MODELS))
def fitted(pictures: str, training: str, model: str) -> Model:
    progress(0, f"{MODELS[model]}: learning from the {pictures}")
    split = split_of(pictures, training)
    return FITS[model](split.X, split.y)


@remember(2 * len(TRAININGS) * len(MODELS))
def held_out_scores(pictures: str, training: str, model: str) -> Floats:
    split = split_of(pictures, training)
    return fitted(pictures, training, model).scores(split.seen(split.X_test))


@remember(1)
def disturbed(pictures: str, training: str, harm: str, level: float) -> Floats:
    split = split_of(pictures, training)
    return split.seen(spoiled(split.X_test, harm, level))


@remember(1000)
def answers(pictures: str, training: str, model: str, harm: str, level: float) -> Ints:
    """The class given to each held-out picture, in a byte."""
    scores = fitted(pictures, training, model).scores(disturbed(pictures, training, harm, level))
    return np.asarray(scores.argmax(axis=1), dtype=np.int8)


def accuracy(pictures: str, training: str, model: str, harm: str = "shift", level: float = 0) -> float:
    said = answers(pictures, training, model, harm, level)
    return float(np.mean(said == split_of(pictures, training).y_test))
