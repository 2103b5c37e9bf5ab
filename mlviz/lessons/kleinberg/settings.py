"""The settings of the lesson on Kleinberg's theorem."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from scipy.spatial.distance import pdist, squareform

from mlviz.arrays import LARGEST, BadInput, Floats, significant
from mlviz.data.dataset import Bounds, Dataset
from mlviz.data.edits import on_canvas
from mlviz.lessons.core.lesson import Action
from mlviz.lessons.core.points import CLEAR_EDITS, NEW_SAMPLE, PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, slider, whole
from mlviz.lessons.core.specs import Options
from mlviz.unsupervised.kleinberg import Method, Rule, single_linkage

LETTERS = "abcdefgh"
MOST = len(LETTERS)
TABLE_LENGTHS = (0, *(n * (n - 1) // 2 for n in range(2, MOST + 1)))
PAIRS = ((-2.2, -0.7), (-1.5, -1.3), (-0.6, 0.9), (0.3, 1.3), (1.5, -0.8), (2.1, -0.2))
SQUARE = Bounds((-3.6, 3.6), (-3.6, 3.6))
METHODS = {
    "count": "Linkage to k clusters",
    "distance": "Linkage to distance r",
    "fraction": "Linkage to fraction β",
    "kmeans": "Optimal k-means",
}
AXIOMS = {
    "scale": "Scale invariance",
    "rich": "Richness",
    "consistent": "Consistency",
    "k-rich": "k-richness",
}
_POINTS = (*PLANE, "seed", "noise", "classes", "n", "size", "edits")
_CLUSTERS = (*_POINTS, "before", "method", "k", "r", "beta")
PAIRS_R, PAIRS_BETA = 1.3, 0.45  # each joins the three pairs, and no more


def _suited(s: "Settings") -> tuple[float, float]:
    """An r and a β for this data: a little beyond the link that leaves three clusters."""
    with suppress(BadInput):
        d = pdist(s.dataset().X)
        if s.data != "pairs" and len(d) > 3 and d.min() > 0:
            short, long = (single_linkage(squareform(d), k).level for k in (3, 2))
            r = min(1.3 * short, (short + long) / 2)
            return significant(r), float(np.clip(round(r / d.max(), 2), 0.05, 0.95))
    return PAIRS_R, PAIRS_BETA


def _decades(s: "Settings") -> dict[str, float]:
    """Any distance is allowed, and its slider spans four decades about the size of the data."""
    size = 1.0
    with suppress(BadInput):
        size = max(s.before or [np.ptp(s.dataset().bounds.x)])
    power = np.floor(np.log10(size or 1))
    low, high = (float(f"1e{power + side:.0f}") for side in (-2, 2))
    return {"low": min(low, s.r), "high": max(high, s.r)}


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    size: int = whole(
        "Points",
        6,
        2,
        MOST,
        when=lambda s: s.view == "richness" or s.data not in ("pairs", "blank"),
        help="A handful, so that every distance can be shown and every partition tried.",
    )
    method: str = choice(
        "Method",
        "distance",
        METHODS,
        help="Single linkage joins the closest pairs first, and has three ways to stop. "
        "Optimal k-means tries every partition.",
    )
    k: int = whole(
        "Clusters k",
        3,
        1,
        MOST,
        when=lambda s: s.chosen.fixes_k,
        help="The method returns exactly this many.",
    )
    r: float = slider(
        "Distance r",
        PAIRS_R,
        1 / LARGEST,
        LARGEST,
        log=True,
        slider=_decades,
        pick=lambda s: _suited(s)[0],
        reset_by=PLANE,
        when=lambda s: s.method == "distance",
        help="Pairs at most this far apart are joined. It is in the data's own units.",
    )
    beta: float = slider(
        "Fraction β",
        PAIRS_BETA,
        0.05,
        0.95,
        step=0.01,
        pick=lambda s: _suited(s)[1],
        reset_by=PLANE,
        when=lambda s: s.method == "fraction",
        help="Pairs at most this share of the largest distance apart are joined.",
    )
    alpha: float = slider("Scale α", 2, 0.1, 10, log=True, help="Every distance is multiplied by this.")
    shrink: float = slider(
        "Shrink within", 0.6, 0.05, 1, step=0.01, help="Distances inside each cluster are multiplied by this."
    )
    stretch: float = slider(
        "Stretch between",
        1.5,
        1,
        4,
        step=0.01,
        help="Multiplies the distances between the clusters' centres or, in a typed table, between their points.",
    )
    grab: str = choice(
        "Drag",
        "clusters",
        {"clusters": "Clusters", "points": "Points"},
        when=lambda s: not (s.before or s.after),
        help="On the right, move a whole cluster or one point.",
    )
    # Tables are listed pair by pair: ab, ac, ..., bc, ... In `after`, 0 stands for a pair that was not typed.
    before: tuple[float, ...] = numbers((), TABLE_LENGTHS, low=1 / LARGEST, reset_by=_POINTS)
    after: tuple[float, ...] = numbers((), TABLE_LENGTHS, low=0, reset_by=_CLUSTERS)
    moves: tuple[float, ...] = numbers((), range(0, 2 * MOST + 1, 2), reset_by=_CLUSTERS)
    target: tuple[int, ...] = numbers((0, 1, 0, 2, 1, 0, 2, 1), (MOST,), low=0, high=MOST, whole=True)
    axiom: str = choice("Axiom", "consistent", AXIOMS, help="Or press a cell of the table.")
    suspect: str = choice(
        "Run the proof on",
        "perfect",
        {"perfect": "A perfect method"} | METHODS,
        help="A real method must break one step of the proof. See which.",
    )

    @property
    def chosen(self) -> Method:
        value = {"distance": self.r, "fraction": self.beta}.get(self.method, self.k)
        return Method(cast(Rule, self.method), value)

    def sources(self) -> Options:
        return {"pairs": "Three pairs", **super().sources()}

    def source(self, ids: list[str]) -> Dataset:
        if self.data != "pairs":
            return super().source(ids)
        return on_canvas(SQUARE, np.array(PAIRS), np.zeros(len(PAIRS), np.intp), 1, "Six made-up points.")

    def dataset(self, limit: int = MOST, equal: bool = False) -> Dataset:
        """A handful of distinct points, on square bounds: each picture has half the stage."""
        data = super().dataset(limit if self.data == "pairs" else min(limit, self.size), equal)
        first = np.sort(np.unique(data.X, axis=0, return_index=True)[1])
        if len(first) < len(data.X):
            data = data.take(first).noting("Points that coincide count once: distances must be positive.")
        return replace(data.unlabelled(), bounds=data.bounds.widened(1))

    def distances(self) -> tuple[Floats, Dataset | None]:
        """The table, and the points that it comes from unless it was typed."""
        if self.before:
            return squareform(self.before), None
        data = self.dataset()
        if len(data.X) < 2:
            raise BadInput("Clustering needs at least two different points: add some.")
        if len(data.X) > MOST:
            raise BadInput(
                f"This lesson shows every distance, so it takes {MOST} points at most: erase some."
            )
        return squareform(pdist(data.X)), data


def typed(value: float) -> float:
    if not 1 / LARGEST <= value <= LARGEST:
        raise BadInput(f"a distance must be positive, from {1 / LARGEST:g} to {LARGEST:g}.")
    return value


def retyped(D: Floats, pair: int, value: float) -> tuple[float, ...]:
    """The table as it is shown, with one new entry."""
    return tuple(
        typed(value) if index == pair else significant(each) for index, each in enumerate(squareform(D))
    )


METHOD = ("method", "k", "r", "beta")
TO_POINTS = Action("Back to the points", lambda s: {"before": ()}, when=lambda s: bool(s.before))
MORE = ("x", "y", "size", "standardize", NEW_SAMPLE, CLEAR_EDITS)
