"""Real numeric data that ships with mlviz or with scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from mlviz.data.dataset import Dataset, bounds_of

FILES = Path(__file__).parent / "files"


def _dataset(X: Any, y: Any, features: Any, classes: Any, credit: str, dtype: type = float) -> Dataset:
    X, y = np.array(X, dtype=dtype), np.array(y, dtype=np.intp)
    X.flags.writeable = y.flags.writeable = False  # all visitors share them
    names = tuple(str(name).replace("_", " ") for name in features)
    return Dataset(X, y, names, tuple(map(str, classes)), np.arange(len(X)), bounds_of(X), credit)


@cache
def iris() -> Dataset:
    raw = datasets.load_iris()
    credit = "Iris: measured by Anderson, published by Fisher (1936); scikit-learn's copy."
    return _dataset(raw.data, raw.target, raw.feature_names, raw.target_names, credit)


@cache
def wine() -> Dataset:
    raw = datasets.load_wine()
    credit = "Wine: Forina and others, UCI repository; scikit-learn's copy."
    return _dataset(raw.data, raw.target, raw.feature_names, [f"cultivar {k}" for k in (1, 2, 3)], credit)


@cache
def cancer() -> Dataset:
    raw = datasets.load_breast_cancer()
    credit = "Breast cancer Wisconsin (diagnostic): Wolberg, Street and Mangasarian; scikit-learn's copy."
    return _dataset(raw.data, raw.target, raw.feature_names, raw.target_names, credit)


@cache
def penguins() -> Dataset:
    table = pd.read_csv(FILES / "penguins.csv")
    complete = table.dropna()
    y, classes = pd.factorize(complete["species"], sort=True)
    credit = (
        "Palmer penguins (CC0): Gorman and Palmer Station LTER; Horst, Hill and Gorman. "
        f"{len(table) - len(complete)} of the {len(table)} birds were not measured and are left out."
    )
    return _dataset(complete.iloc[:, 1:], y, table.columns[1:], classes, credit)


@cache
def digits() -> Dataset:
    """8x8 pictures, row by row, with ink from 0 to 1."""
    raw = datasets.load_digits()
    credit = "Handwritten digits: Alpaydin and Kaynak, UCI repository; scikit-learn's copy."
    return _dataset(raw.data / 16, raw.target, raw.feature_names, raw.target_names, credit)


@cache
def fashion() -> Dataset:
    """28x28 pictures, row by row, with ink from 0 to 255 in single bytes, to spare memory."""
    with np.load(FILES / "fashion.npz") as raw:
        X, y = raw["images"], raw["labels"]
    features = [f"pixel {row} {column}" for row in range(28) for column in range(28)]
    classes = "T-shirt,trouser,pullover,dress,coat,sandal,shirt,sneaker,bag,ankle boot".split(",")  # noqa: SIM905
    credit = "Fashion-MNIST (MIT licence, © 2017 Zalando SE): the first 200 test pictures of each class."
    return _dataset(X, y, features, classes, credit, np.uint8)


@dataclass(frozen=True)
class Bundled:
    label: str
    load: Callable[[], Dataset]
    opens_on: tuple[int, int]  # the two features shown first


BUNDLED = {
    "iris": Bundled("Iris", iris, (2, 3)),
    "penguins": Bundled("Penguins", penguins, (0, 1)),
    "wine": Bundled("Wine", wine, (0, 6)),
    "cancer": Bundled("Breast cancer", cancer, (0, 1)),
}
