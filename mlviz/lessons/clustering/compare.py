"""The Compare view: six methods on the same points, and three scores that need not agree."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.data.dataset import Bounds, Dataset, range_of
from mlviz.figures.blocks import Block, Cell, Table, Text
from mlviz.figures.chart import Chart
from mlviz.figures.palette import color
from mlviz.figures.sheet import Panel, sheet
from mlviz.figures.words import count, fixed, plain
from mlviz.lessons.clustering.cases import cases_table
from mlviz.lessons.clustering.density import AT_KNEE
from mlviz.lessons.clustering.methods import best_fuzzy, best_kmeans, best_mixture, peaks_of, tree_of
from mlviz.lessons.clustering.settings import MAX_LEAVES, METHODS, Settings
from mlviz.lessons.clustering.shades import recycled
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, literal, report, script, source_of
from mlviz.unsupervised.dbscan import dbscan
from mlviz.unsupervised.hierarchy import cut
from mlviz.unsupervised.kmeans import check_k
from mlviz.unsupervised.partitions import in_order
from mlviz.unsupervised.peaks import density_peaks
from mlviz.unsupervised.scores import adjusted_rand, silhouette
from mlviz.unsupervised.utility import binned, category_utility
from mlviz.work import remember

BINS = 4  # per feature, for category utility
SCORES = {"silhouette": "Silh.", "utility": "CU", "rand": "ARI"}
CALLS = {
    "kmeans": "best_kmeans(X, k).labels",
    "fuzzy": "best_fuzzy(X, k, m={s.m}).labels",
    "tree": 'cut(tree_of(X, "{s.linkage}"), k)[: len(X)]',
    "dbscan": "dbscan(X, eps={eps}, min_points={s.minpts}).labels",
    "peaks": 'density_peaks(X, k, cutoff={cutoff}, kernel="{s.kernel}").labels',
    "mixture": 'best_mixture(X, k, "{s.covariance}").labels',
}


@dataclass(frozen=True, eq=False)
class Entry:
    labels: Ints
    scores: dict[str, float]  # those that are defined
    fault: str = ""  # why it has no answer


@remember(32)
def _scores(X: Floats, y: Ints, found: Ints) -> dict[str, float]:
    scores = {"utility": category_utility(binned(X, BINS), found)}
    if 1 < len(np.unique(found)) < len(X):
        scores["silhouette"] = silhouette(X, found)
    if np.ptp(y):
        scores["rand"] = adjusted_rand(y, found)
    return scores


def _fuzzy(X: Floats, s: Settings) -> Ints:
    if not (fit := best_fuzzy(X, s.k, s.m)).converged:
        raise BadInput("not converged")
    return fit.labels


def _mixture(X: Floats, s: Settings) -> Ints:
    if not np.ptp(X, axis=0).any() or (fit := best_mixture(X, s.k, s.covariance)).collapsed.any():
        raise BadInput("collapsed")
    if not fit.converged:
        raise BadInput("not converged")
    return fit.labels


FITS: dict[str, Callable[[Floats, Settings], Ints]] = {
    "kmeans": lambda X, s: best_kmeans(X, s.k).labels,
    "fuzzy": _fuzzy,
    "tree": lambda X, s: cut(tree_of(X, s.linkage), s.k)[: len(X)],
    "dbscan": lambda X, s: dbscan(X, s.dbscan_radius(), s.minpts).labels,
    "peaks": lambda X, s: peaks_of(X, s.k, s.peak_radius(), s.kernel).labels,
    "mixture": _mixture,
}


def _entry(name: str, data: Dataset, s: Settings) -> Entry:
    try:
        found = FITS[name](data.X, s)
    except BadInput as cause:
        return Entry(np.zeros(len(data.X), dtype=np.intp), {}, str(cause))
    return Entry(found, _scores(data.X, data.y, found))


def _shades(entry: Entry) -> Ints:
    """Clusters numbered by their first rows, so that equal answers look equal. Grey is −1."""
    if entry.fault:
        return entry.labels - 1
    clustered, shades = entry.labels >= 0, entry.labels.copy()
    shades[clustered] = in_order(shades[clustered])
    return recycled(shades)


def _title(name: str, entry: Entry, s: Settings) -> str:
    detail = {"tree": s.linkage, "dbscan": count(int(entry.labels.max()) + 1, "cluster")}.get(name, "")
    return ": ".join(filter(None, [METHODS[name], entry.fault or detail]))


def _panels(data: Dataset, entries: dict[str, Entry], s: Settings) -> Chart:
    snug = Bounds(range_of(data.X[:, 0], 0.05), range_of(data.X[:, 1], 0.05)).widened()
    panels = [Panel(_title(name, entry, s), groups=_shades(entry)) for name, entry in entries.items()]
    return sheet(replace(data, bounds=snug), panels)


def _table(scores: dict[str, dict[str, float]]) -> Table:
    """The best of each column is marked, as far as two decimals can tell."""

    def cell(column: dict[str, float], name: str) -> Cell:
        if name not in column:
            return Cell("–", tone="muted")
        text = fixed(column[name], 2)
        best = round(column[name], 2) == round(max(column.values()), 2)
        return Cell(f"**{text}**", fill=color(2, 0.2)) if best else Cell(text)

    rows: list[list[str | Cell]] = [
        [label, *(cell(column, name) for column in scores.values())] for name, label in METHODS.items()
    ]
    return Table(["Higher is better", *SCORES.values()], rows)


def _entries(s: Settings) -> tuple[Dataset, dict[str, Entry]]:
    data = s.cloud(MAX_LEAVES)
    check_k(s.k, len(data.X))
    if len(data.X) < 2:
        raise BadInput("A comparison needs at least two points.")
    return data, {name: _entry(name, data, s) for name in METHODS}


def draw(s: Settings) -> Scene:
    data, entries = _entries(s)
    scores = {
        score: {name: entry.scores[score] for name, entry in entries.items() if score in entry.scores}
        for score in SCORES
    }
    known = "agreement with the known classes" if scores["rand"] else "it needs known classes"
    readout: list[Block] = [
        _table(scores),
        Text(
            "**Silhouette:** compact and apart. **Category utility:** features are easy to guess. "
            f"**Adjusted Rand index:** {known}. DBSCAN's noise (×) counts as one more cluster.",
            "muted",
        ),
        cases_table(s),
        Text("By ARI. A new sample may change the winner.", "muted"),
    ]
    return Scene(
        _panels(data, entries, s),
        readout,
        caption=f"Across: {plain(data.features[0])}. Up: {plain(data.features[1])}.",
        facts={"scores": scores} | {score: list(column.values()) for score, column in scores.items()},
        data=data,
        rows=lambda: data.frame(
            **{METHODS[name]: entry.labels + 1 for name, entry in entries.items() if not entry.fault}
        ),
    )


def code(s: Settings) -> str:
    data, entries = _entries(s)
    values = {"s": s, "eps": s.dbscan_radius(), "cutoff": s.peak_radius()}
    calls = "".join(
        f'    "{name}": {CALLS[name].format(**values)},\n' for name in CALLS if not entries[name].fault
    )
    scores = {
        "silhouette": "[silhouette_score(X, c) for c in found.values() if 1 < len(set(c)) < len(X)]",
        "utility": f"[category_utility(binned(X, {BINS}), c) for c in found.values()]",
    } | ({"rand": "[adjusted_rand_score(y, c) for c in found.values()]"} if np.ptp(data.y) else {})
    return script(
        source_of(best_fuzzy, best_mixture, tree_of, cut, dbscan, density_peaks, category_utility, binned),
        data_lines(data),
        f"{literal('k', s.k)}\nfound = {{\n{calls}}}",
        "from sklearn.metrics import adjusted_rand_score, silhouette_score\nprint(list(found))\n"
        + report(**scores),
    )


VIEW = View(
    "compare",
    "Compare",
    draw,
    code,
    (*DATA, "k", "linkage", "eps", AT_KNEE),
    more=("minpts", "cutoff", "kernel", "m", "covariance", *MORE_DATA),
    opens_with={"data": "moons", "classes": 2, "k": 2, "n": 300, "noise": 0.22},
)
