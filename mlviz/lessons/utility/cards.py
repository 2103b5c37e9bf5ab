"""The Cards view: move a card, and every term of category utility follows."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.blocks import Block, Cell, Changes, Column, Formula, Stats, Table, Text, aligned
from mlviz.figures.palette import color
from mlviz.figures.words import fixed, plain
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of, table_lines
from mlviz.lessons.utility.piles import cluster_name, deck, laid_out, moved
from mlviz.lessons.utility.settings import MAX_PILES, Settings
from mlviz.unsupervised.partitions import move_scores
from mlviz.unsupervised.utility import Coded, Terms, coded, utility_terms

ATTRIBUTE_ROWS, VALUE_ROWS, CLUSTER_COLUMNS = 5, 6, 4  # as many as fit


def _largest(sizes: Floats, room: int) -> tuple[list[int], list[int]]:
    """The entries that get a row of their own, in order, and the rest, which share the last row."""
    ranked = np.argsort(-sizes, kind="stable").tolist()
    kept = len(ranked) if len(ranked) <= room else room - 1
    return sorted(ranked[:kept]), ranked[kept:]


def _gains(terms: Terms, names: list[str], used: list[int], attribute: int, cluster: int) -> Table:
    weighted = terms.weights @ terms.gains
    shown, rest = _largest(np.where(np.arange(len(names)) == attribute, np.inf, weighted), ATTRIBUTE_ROWS)
    rows: list[list[str | Cell]] = []
    for a in shown:
        cells = [
            Cell(
                fixed(gain),
                tone="bad" if gain < -5e-4 else "plain",
                fill=color(label, 0.5 * gain) if gain > 5e-4 else "",
                chosen=(a, m) == (attribute, cluster),
                sets={"attribute": f"a{a + 1}", "cluster": label},
                label=f"Gain on {names[a]} in cluster {label + 1}: {fixed(gain)}",
            )
            for m, (label, gain) in enumerate(zip(used, terms.gains[:, a].tolist(), strict=True))
        ]
        rows.append([plain(names[a]), *cells, fixed(weighted[a])])
    if rest:
        others = terms.gains[:, rest].sum(axis=1)
        rows.append([f"{len(rest)} others", *map(fixed, others), fixed(weighted[rest].sum())])
    totals = [Cell(fixed(total), tone="heading") for total in (*terms.gains.sum(axis=1), terms.gain)]
    rows += [["sum $G_j$", *totals], ["$P(C_j)$", *map(fixed, terms.weights), ""]]
    return Table(["gain on", *map(cluster_name, used), "weighted"], rows)


def _values(items: Coded, terms: Terms, name: str, used: list[int], attribute: int, cluster: int) -> Table:
    """One attribute's value probabilities, overall and in the clusters around the chosen one."""
    values = np.flatnonzero(items.attribute == attribute)
    first = max(0, min(cluster - 1, len(used) - CLUSTER_COLUMNS))
    clusters = list(range(len(used)))[first : first + CLUSTER_COLUMNS]
    P = np.vstack([terms.overall, terms.within[clusters]])[:, values].T
    shown, rest = _largest(P[:, 0], VALUE_ROWS)

    def row(head: str, shares: Floats) -> list[str | Cell]:
        fills = ["", *(color(used[m], 0.5 * p) for m, p in zip(clusters, shares[1:], strict=True))]
        return [head, *(Cell(f"{p:.2f}", fill=fill) for p, fill in zip(shares, fills, strict=True))]

    rows = [row(plain(items.values[values[v]]), P[v]) for v in shown]
    rows += [row(f"{len(rest)} others", P[rest].sum(axis=0))] if rest else []
    squares = zip([-1, *clusters], (P**2).sum(axis=0), strict=True)
    rows.append([r"$\sum P^2$", *(Cell(fixed(p), tone="heading", chosen=m == cluster) for m, p in squares)])
    return Table(
        ["", "all", *(cluster_name(used[m]) for m in clusters)], rows, f"Probabilities of {plain(name)}"
    )


def formula(gain: float, k: int) -> Formula:
    return aligned(
        r"\mathrm{CU} &= \frac{1}{k} \sum_j P(C_j)\, G_j",
        rf"&= \tfrac{{1}}{{{k}}} \times {fixed(gain)} = {fixed(gain / k)}",
    )


def draw(s: Settings) -> Scene:
    data = s.items()
    items, labels = coded(data.table), s.arrangement(data)
    terms, used = utility_terms(items, labels), np.unique(labels).tolist()
    names = [str(name) for name in data.table.columns]
    attribute, cluster = int(s.attribute[1:]) - 1, used.index(s.cluster) if s.cluster in used else 0
    blind = float((terms.overall[items.attribute == attribute] ** 2).sum())
    gain = terms.gains[cluster, attribute]
    readout: list[Block] = [
        formula(terms.gain, len(used)),
        Stats(
            {"utility CU": fixed(terms.utility), "without $1/k$": fixed(terms.gain), "$k$": str(len(used))}
        ),
        _values(items, terms, names[attribute], used, attribute, cluster),
        Text(
            f"Guess each {plain(names[attribute])} value as often as it occurs, and you are right with "
            f"probability {fixed(blind)}. Knowing that the item is in {cluster_name(used[cluster])} makes that "
            f"{fixed(blind + gain)}: a gain of **{fixed(gain)}**."
        ),
    ]
    return Scene(
        Column([laid_out(deck(data), labels), _gains(terms, names, used, attribute, cluster)]),
        readout,
        caption="Drag a card, or tap it and then a pile. Press a gain to look inside it.",
        facts={"utility": terms.utility, "gain": terms.gain, "k": len(used), "gains": terms.gains},
        data=data,
        rows=lambda: data.frame(cluster=labels + 1),
    )


def drag(s: Settings, name: str, item: float, pile: float) -> Changes:
    return {"piles": moved(s.arrangement(s.items()), int(item), int(pile))}


def add_cluster(s: Settings) -> Changes:
    """It begins with the card that does best on its own."""
    data = s.items()
    labels = s.arrangement(data)
    _, packed, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    alone = move_scores(coded(data.table).has, packed, len(sizes) + 1)[:, -1]
    return {"piles": moved(labels, int(np.where(sizes[packed] > 1, alone, -1).argmax()), MAX_PILES)}


def remove_cluster(s: Settings) -> Changes:
    """The smallest one goes. Its cards join, one by one, the cluster where they gain most."""
    data = s.items()
    has = coded(data.table).has
    used, packed, sizes = np.unique(s.arrangement(data), return_inverse=True, return_counts=True)
    going = len(sizes) - 1 - int(sizes[::-1].argmin())
    for item in np.flatnonzero(packed == going):
        scores = move_scores(has, packed, len(used), divide=False)[item]
        scores[going] = -1
        packed[item] = scores.argmax()
    return {"piles": tuple(used[packed].tolist())}


def code(s: Settings) -> str:
    data = s.items()
    return script(
        source_of(utility_terms, coded),
        table_lines(data) + "\n" + array("labels", s.arrangement(data)),
        "terms = utility_terms(coded(table), labels)\n"
        + report(utility="terms.utility", gain="terms.gain", gains="terms.gains"),
    )


VIEW = View(
    "cards",
    "Cards",
    draw,
    code,
    (
        "table",
        "sort",
        "attribute",
        Action("Add a cluster", add_cluster),
        Action("Remove a cluster", remove_cluster),
        Action("Put the cards back", lambda s: {"piles": ()}, when=lambda s: bool(s.piles)),
    ),
    on_drag=drag,
)
