"""For each method, a sample on which it agrees best with the classes, and one on which it fails."""

from dataclasses import fields
from typing import Any

from mlviz.figures.blocks import Cell, Changes, Table
from mlviz.lessons.clustering.settings import METHODS, Settings

# A case sets all of these, so that nothing left over from before can change its outcome.
_DATA = ("n", "noise", "seed", "standardize", "edits")
_OPTIONS = ("m", "linkage", "minpts", "cutoff", "kernel", "covariance")
_DEFAULTS = {each.name: each.default for each in fields(Settings) if each.name in _DATA + _OPTIONS}


def _case(data: str, k: int, eps: float, **more: Any) -> Changes:
    """`eps` is about the best that DBSCAN can do there, to be fair to it. 0 is the usual radius."""
    return _DEFAULTS | {"data": data, "classes": k, "k": k, "eps": eps} | more


OVERLAP = _case("blobs", 3, 0.45, noise=0.55, seed=2)
FOUR = _case("blobs", 4, 0.4, noise=0.45)
IRIS = _case("iris", 3, 0.15, x="petal-length", y="petal-width", standardize=True, cutoff=0.6)
MOONS = _case("moons", 2, 0.0, n=300, noise=0.22)
BLURRED = _case("moons", 2, 0.4, n=300, noise=0.27, seed=3, cutoff=0.45)
UNEQUAL = _case("unequal", 3, 0.35, noise=0.35, seed=2)
CIGARS = _case("stretched", 3, 0.3, seed=2)
CIRCLES = _case("circles", 2, 0.6, n=300, noise=0.2, linkage="single")
SPIRALS = _case("spirals", 2, 0.8, noise=0.15, linkage="single")

WINS = {
    "kmeans": ("3 blobs", OVERLAP),
    "fuzzy": ("4 blobs", FOUR),
    "tree": ("iris", IRIS),
    "dbscan": ("moons", MOONS),
    "peaks": ("noisy moons", BLURRED),
    "mixture": ("unequal", UNEQUAL),
}
FAILS = {
    "kmeans": ("moons", MOONS),
    "fuzzy": ("stretched", CIGARS),
    "tree": ("stretched", CIGARS),
    "dbscan": ("4 blobs", FOUR),
    "peaks": ("circles", CIRCLES),
    "mixture": ("spirals", SPIRALS),
}


def cases_table(s: Settings) -> Table:
    def cell(method: str, verb: str, label: str, case: Changes) -> Cell:
        return Cell(label, sets=case, chosen=s.has(case), label=f"{method} {verb} {label}")

    rows: list[list[str | Cell]] = [
        [method, cell(method, "wins on", *WINS[name]), cell(method, "fails on", *FAILS[name])]
        for name, method in METHODS.items()
    ]
    return Table(["Try a case", "wins on", "fails on"], rows)
