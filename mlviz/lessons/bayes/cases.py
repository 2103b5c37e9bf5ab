"""A table of categories as codes, and the case that naive Bayes is asked about."""

from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.data.categories import categories
from mlviz.data.dataset import Categories
from mlviz.data.upload import Upload
from mlviz.lessons.bayes.settings import MAX_ATTRIBUTES, Settings
from mlviz.lessons.core.settings import chosen_table
from mlviz.probability.bayes import beliefs
from mlviz.probability.naive_bayes import NaiveBayes, fit_naive_bayes

MAX_ROWS = 2000
TEXTBOOK_DAY = ("sunny", "cool", "high", "true")


@dataclass(frozen=True)
class Coded:
    data: Categories
    attributes: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]  # of each attribute, sorted
    classes: tuple[str, ...]
    X: Ints
    y: Ints


def _coded(data: Categories) -> Coded:
    if not data.labels:
        raise BadInput("Naive Bayes learns from known classes. Choose a class column for your table.")
    data = data.narrowed(MAX_ATTRIBUTES)
    columns = [np.unique(column.to_numpy(object), return_inverse=True) for _, column in data.table.items()]
    classes, y = np.unique(np.array(data.labels, dtype=object), return_inverse=True)
    values = tuple(tuple(names) for names, _ in columns)
    X = np.column_stack([codes for _, codes in columns])
    return Coded(data, tuple(map(str, data.table.columns)), values, tuple(classes), X, y)


@cache
def _bundled(name: str) -> Coded:
    return _coded(categories(name))


# Weak keys: a visitor's rows go when their upload does.
_uploaded: WeakKeyDictionary[Upload, Coded] = WeakKeyDictionary()


def coded(s: Settings) -> Coded:
    if s.table != "upload" or s.upload is None:
        return _bundled(s.table)
    if s.upload not in _uploaded:
        _uploaded[s.upload] = _coded(chosen_table(s, s.table, MAX_ROWS))
    return _uploaded[s.upload]


def case_of(s: Settings, table: Coded) -> tuple[Ints, int | None]:
    """The code of each attribute's value, and the row that they come from, if they do."""
    if len(s.case) == len(table.values):
        return np.array(s.case) % [len(values) for values in table.values], None
    if s.table == "weather" and not s.row:
        return np.array([each.index(v) for each, v in zip(table.values, TEXTBOOK_DAY, strict=True)]), None
    row = max(s.row - 1, 0) % len(table.y)
    return table.X[row], row


@dataclass(frozen=True)
class Worked:
    table: Coded
    model: NaiveBayes
    case: Ints
    row: int | None
    factors: Floats  # (d + 1, K): the prior, then each P(x_j | y)
    beliefs: Floats  # (d + 1, K), NaN once every class is ruled out
    other_alpha: int  # to compare with: Laplace's smoothing if there is none, and otherwise none
    other_beliefs: Floats

    def value(self, j: int) -> str:
        return self.table.values[j][int(self.case[j])]


def worked(s: Settings) -> Worked:
    table = coded(s)
    model = fit_naive_bayes(table.X, table.y, s.alpha, s.uniform)
    case, row = case_of(s, table)
    factors = model.factors(case)
    other_alpha = 0 if s.alpha else 1
    other = beliefs(model.prior, fit_naive_bayes(table.X, table.y, other_alpha).factors(case))
    every = np.vstack([model.prior, factors])
    return Worked(table, model, case, row, every, beliefs(model.prior, factors), other_alpha, other)
