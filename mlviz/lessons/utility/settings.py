"""The settings of the utility lesson."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from mlviz.arrays import Ints
from mlviz.data.categories import categories
from mlviz.data.dataset import Categories
from mlviz.lessons.core.lesson import Action
from mlviz.lessons.core.points import PointSettings
from mlviz.lessons.core.settings import (
    SEEDS,
    choice,
    chosen_table,
    declare,
    numbers,
    random_seed,
    specs,
    table_choice,
    toggle,
    whole,
)
from mlviz.lessons.core.specs import Options

MAX_K = 10
MAX_PILES = 20  # as many as an attribute may have values
MAX_ITEMS = 200  # of an upload
MAX_ATTRIBUTES = 40


def _attributes(s: "Settings") -> Options:
    if s.table == "upload" and s.upload:
        names = s.upload.categorical[:MAX_ATTRIBUTES]
    else:
        names = tuple(categories(s.table).table.columns)
    return {f"a{i + 1}": name for i, name in enumerate(names)}


def _sorts(s: "Settings") -> Options:
    upload = s.upload if s.table == "upload" else None
    known = {"known": "Known class"} if upload is None or upload.label else {}
    few = len(upload.frame if upload else categories(s.table).table) <= MAX_PILES
    return {**_attributes(s), **known, "one": "All in one", **({"each": "One each"} if few else {})}


def _kinds(s: "Settings") -> Options:
    """An upload of numbers alone opens on them."""
    if s.data == "upload" and s.upload and not s.upload.categorical:
        return {"numbers": "Numbers"}
    return {"words": "Categories", "numbers": "Numbers"}


def _for_numbers(name: str) -> Any:
    """An inherited setting, whose control shows only while numbers are being clustered."""
    spec = specs(PointSettings)[name]
    shown = replace(spec, when=lambda s: s.numeric and (spec.when is None or spec.when(s)))
    return declare(getattr(PointSettings, name), shown)


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    data: str = _for_numbers("data")
    n: int = _for_numbers("n")
    noise: float = _for_numbers("noise")
    classes: int = _for_numbers("classes")
    x: str = _for_numbers("x")
    y: str = _for_numbers("y")
    standardize: bool = _for_numbers("standardize")

    kind: str = choice(
        "Items described by",
        "words",
        _kinds,
        help="Category utility needs categories, so numbers are first put into bins.",
    )
    table: str = table_choice("fruit", when=lambda s: not s.numeric)
    sort: str = choice(
        "Sort the cards by",
        "a2",
        _sorts,
        reset_by=("table",),
        help="A partition to start from. You can then move any card.",
    )
    piles: tuple[int, ...] = numbers(
        (), range(1000), low=0, high=MAX_PILES - 1, whole=True, reset_by=("table", "sort")
    )
    attribute: str = choice(
        "Look inside",
        "a1",
        _attributes,
        reset_by=("table",),
        help="The attribute whose value probabilities the readout shows.",
    )
    cluster: int = whole("Cluster", 0, 0, MAX_PILES - 1, reset_by=("table", "sort"))
    start: str = choice(
        "Start from",
        "random",
        {"random": "Random deal", "cards": "Your cards"},
        help="Cards dealt at random into equal piles, or as you left them.",
    )
    k: int = whole(
        "Clusters k",
        3,
        1,
        MAX_K,
        when=lambda s: s.view != "search" or s.start == "random",
        help="How many clusters to deal the cards into, or to show.",
    )
    divide: bool = toggle("Divide by k", True, help="Without the 1/k, a further cluster costs nothing.")
    order: str = choice(
        "Items arrive",
        "shuffled",
        {"listed": "As listed", "shuffled": "Shuffled"},
        help="COBWEB sees each item once, so the order can change its tree.",
    )
    deal: int = random_seed(5)
    bins: int = whole(
        "Bins per feature",
        5,
        1,
        20,
        when=lambda s: s.numeric,
        help="Each feature's range is cut into this many bins of equal width.",
    )

    @property
    def numeric(self) -> bool:
        return self.view == "choose" and self.kind == "numbers"

    @property
    def sampled(self) -> bool:
        return self.numeric and self.generated

    def items(self) -> Categories:
        return chosen_table(self, self.table, MAX_ITEMS).narrowed(MAX_ATTRIBUTES)

    def arrangement(self, data: Categories) -> Ints:
        """Each card's pile. Numbers may be skipped, so that a pile keeps its colour when another goes."""
        n = len(data.names)
        if len(self.piles) == n:
            return np.array(self.piles)
        if self.sort in ("one", "each"):
            return np.arange(n) * (self.sort == "each")
        column = data.labels if self.sort == "known" else data.table.iloc[:, int(self.sort[1:]) - 1]
        return np.asarray(np.minimum(pd.factorize(np.asarray(column))[0], MAX_PILES - 1))

    def shuffled(self, n: int) -> Ints:
        return np.random.default_rng(self.deal).permutation(n)


SHUFFLE = Action(
    "Shuffle again", lambda s: {"deal": (s.deal + 1) % SEEDS, "start": "random", "order": "shuffled"}
)
