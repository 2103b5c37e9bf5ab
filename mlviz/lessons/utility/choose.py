"""The Choose k view: utility against k, with and without the 1/k."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import range_of
from mlviz.figures.blocks import Block, Column, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import curve, labels
from mlviz.figures.palette import ALERT, INK
from mlviz.figures.words import count, fixed, num
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import CLEAR_EDITS, DATA, NEW_SAMPLE
from mlviz.lessons.core.script import data_lines, report, script, source_of, table_lines
from mlviz.lessons.utility.best import best_of
from mlviz.lessons.utility.cards import formula
from mlviz.lessons.utility.numeric import MAX_POINTS, binned_plane, fits_of, gains_of, kmeans_for_each_k
from mlviz.lessons.utility.piles import against_classes, deck, laid_out
from mlviz.lessons.utility.settings import MAX_K, Settings
from mlviz.unsupervised.partitions import best_partitions
from mlviz.unsupervised.utility import binned, category_utility, coded

CAPTION = "Drag along a curve to choose k."


def _against_k(title: str, values: Floats, k: int, first: int = 1, peak: bool = False) -> Chart:
    """`values` begin at k = `first`. The chosen k is a handle, so choosing redraws no curve."""
    ks = np.arange(first, first + len(values))
    marks = [curve(ks, values, INK, width=2, mode="lines+markers", marker={"size": 6})]
    low, high = range_of(np.r_[0, values])
    if peak and values.any():
        high += 0.3 * (high - low)
        above = values.max() + 0.1 * (high - low)
        marks.append(labels([ks[values.argmax()]], [above], ["peak"], ALERT, "top center"))
    handles = []
    if k >= first:
        handles.append(Handle("k", k, values[k - first], f"k on {title}", along="x", anywhere=True, nudge=1))
    across = Axis("clusters k", (0.5, MAX_K + 0.5), ticks={j: str(j) for j in range(1, MAX_K + 1)})
    about = f"{title} against k: {', '.join(map(num, values))}."
    return Chart(marks, across, Axis("", (low, high)), about, title=title, handles=handles)


def _utility(gains: Floats, k: int) -> tuple[Row, list[Block], dict[str, Any]]:
    """The two curves, the top of the readout and the facts, for either kind of data."""
    utilities = (gains / np.arange(1, len(gains) + 1)).round(10)  # so that the first of equal peaks wins
    peak = int(utilities.argmax()) + 1
    curves = Row(
        [_against_k("Category utility", utilities, k, peak=True), _against_k("Without the 1/k", gains, k)]
    )
    stats = {
        "utility CU": fixed(utilities[k - 1]),
        "without $1/k$": fixed(gains[k - 1]),
        "peak at $k$": str(peak),
    }
    return curves, [formula(gains[k - 1], k), Stats(stats)], {"utilities": utilities, "peak": peak, "k": k}


def _capped(asked: int, k: int) -> list[Block]:
    return [Text(f"This data allows no more than {count(k, 'cluster')}.", "muted")] if asked > k else []


def _draw_table(s: Settings) -> Scene:
    data = s.items()
    items = coded(data.table)
    best = best_of(items.has)
    k = min(s.k, len(best.gains))
    curves, readout, facts = _utility(best.gains[:MAX_K], k)
    partition = best.partitions[k - 1]
    readout += [
        Text(
            "Without the $1/k$, splitting a cluster cannot lower the score. "
            "With it, a further cluster pays only if it adds more than the present utility."
        ),
        Text(
            "Each point is the exact best of all partitions into $k$ clusters."
            if best.exact
            else "Each point is the best that improving moves found from several starts. A better one may exist.",
            "muted",
        ),
        *_capped(s.k, k),
        *against_classes(data, items, partition),
    ]
    return Scene(
        Column([curves, laid_out(deck(data), partition, movable=False)], (1, 1)),
        readout,
        caption=f"{CAPTION} The cards show its best partition{'' if best.exact else ' found'}.",
        facts=facts | {"sizes": np.bincount(partition).tolist()},
        data=data,
        rows=lambda: data.frame(cluster=partition + 1),
    )


def _draw_numbers(s: Settings) -> Scene:
    data = s.dataset(MAX_POINTS, equal=True)
    fits = fits_of(data.X)
    k = min(s.k, len(fits.inertias))
    curves, readout, facts = _utility(gains_of(data.X, s.bins), k)
    partition = fits.partitions[k - 1]
    others = [
        _against_k("Inertia", fits.inertias, k),
        _against_k("Silhouette", fits.silhouettes, k, first=2, peak=True),
    ]
    shape = {
        "inertia": num(fits.inertias[k - 1]),
        "silhouette": fixed(fits.silhouettes[k - 2]) if k > 1 else "–",
    }
    if len(fits.silhouettes):
        facts["silhouette_peak"] = int(fits.silhouettes.argmax()) + 2
        shape["its peak at $k$"] = str(facts["silhouette_peak"])
    readout += [
        Stats(shape),
        Text(
            "All four curves judge the same k-means partitions. Utility sees only which bin each value is in; "
            "inertia and silhouette see distances."
        ),
        Text("Utility scores one feature at a time, and its peak can move with the number of bins.", "muted"),
        *_capped(s.k, k),
    ]
    return Scene(
        Column([curves, Row([binned_plane(data, partition, s.bins), Column(others)], (1.3, 1))], (1, 1.9)),
        readout,
        caption=f"{CAPTION} The grid shows the bins.",
        facts=facts | {"inertias": fits.inertias, "silhouettes": fits.silhouettes},
        data=data,
        rows=lambda: data.frame(
            **dict(zip(("bin across", "bin up"), binned(data.X, s.bins).T + 1, strict=True)),
            cluster=partition + 1,
        ),
    )


def draw(s: Settings) -> Scene:
    return _draw_numbers(s) if s.numeric else _draw_table(s)


def code(s: Settings) -> str:
    scored = "utilities = [category_utility(table, labels) for labels in partitions]\n" + report(
        utilities="utilities", peak="np.round(utilities, 10).argmax() + 1"
    )
    if not s.numeric:
        return script(
            source_of(category_utility, best_partitions),
            table_lines(s.items()),
            f"partitions = best_partitions(coded(table).has, most={MAX_K})\n{scored}",
        )
    return script(
        source_of(category_utility, binned, kmeans_for_each_k),
        data_lines(s.dataset(MAX_POINTS), labels=False),
        f"fits = kmeans_for_each_k(X, most={MAX_K})\npartitions = [fit.labels for fit in fits]\n"
        f"table = binned(X, bins={s.bins})\n{scored}",
        "from sklearn.metrics import silhouette_score\n"
        "silhouettes = [silhouette_score(X, c) if len(set(c)) < len(X) else 0 for c in partitions[1:]]\n"
        + report(inertias="[fit.inertia for fit in fits]", silhouettes="silhouettes"),
    )


VIEW = View(
    "choose",
    "Choose k",
    draw,
    code,
    ("kind", "table", *DATA, "k", "bins"),
    more=(
        "n",
        "noise",
        "classes",
        "standardize",
        NEW_SAMPLE,
        replace(CLEAR_EDITS, when=lambda s: s.numeric and bool(s.edits)),
    ),
)
