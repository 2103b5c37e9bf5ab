"""A partition as cards in piles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.arrays import Ints
from mlviz.data.dataset import Categories
from mlviz.figures.blocks import Block, Card, Cards, Cell, Pile, Table, Text
from mlviz.figures.palette import MUTED, color
from mlviz.figures.words import count, cut, fixed, pct, plain
from mlviz.lessons.utility.settings import MAX_PILES
from mlviz.unsupervised.utility import Coded, utility_terms

DETAILED_UP_TO = 24  # cards; more of them leave room for their names alone
CLASS_ROWS = 4  # as many as fit


def cluster_name(label: int) -> str:
    return f"[[{label}]]{label + 1}"


def deck(data: Categories) -> list[Card]:
    if len(data.names) > DETAILED_UP_TO:
        return [Card(i, plain(name)) for i, name in enumerate(data.names)]
    rows = zip(data.names, data.table.to_numpy(), strict=True)
    return [Card(i, plain(name), plain(", ".join(row))) for i, (name, row) in enumerate(rows)]


def laid_out(cards: Sequence[Card], labels: Ints, chosen: int = -1, movable: bool = True) -> Cards:
    """Cards that can be moved come with an empty pile, where a new cluster begins."""
    piles = []
    for label in np.unique(labels).tolist():
        mine = [cards[i] for i in np.flatnonzero(labels == label).tolist()]
        mine = [replace(card, chosen=True) if card.item == chosen else card for card in mine]
        piles.append(Pile(cluster_name(label), color(label), mine, count(len(mine), "item")))
    if movable and len(piles) < MAX_PILES:
        piles.append(Pile("New cluster", MUTED, [], "Drop a card here"))
    return Cards("card" if movable else "", piles)


def against_classes(data: Categories, items: Coded, labels: Ints) -> list[Block]:
    """The commonest known class of the largest clusters, and the classes' own utility. −1 is left out."""
    if not data.labels:
        return []
    seen = labels >= 0
    used, sizes = np.unique(labels[seen], return_counts=True)
    rows: list[list[str | Cell]] = []
    for label in sorted(used[np.argsort(-sizes, kind="stable")[:CLASS_ROWS]].tolist()):
        found = Counter(data.labels[i] for i in np.flatnonzero(labels == label).tolist())
        name, most = found.most_common(1)[0]
        share = pct(most / found.total(), 0)
        rows.append([cluster_name(label), str(found.total()), f"{share} {plain(cut(name, 14))}"])
    known = utility_terms(replace(items, has=items.has[seen]), np.array(data.labels)[seen])
    classes = count(len(known.weights), "known class", "known classes")
    return [
        Table(["largest" if len(used) > CLASS_ROWS else "cluster", "items", "commonest class"], rows),
        Text(f"The {classes}, as clusters: CU = {fixed(known.utility)}."),
    ]


def moved(labels: Ints, item: int, pile: int) -> tuple[int, ...]:
    """The labels after a card is dropped on the pile at this position. A new pile takes the first free number."""
    used, after = np.unique(labels).tolist(), labels.tolist()
    if 0 <= item < len(after) and pile >= 0:
        if pile < len(used):
            after[item] = used[pile]
        elif after.count(after[item]) > 1:
            after[item] = min(set(range(MAX_PILES)) - set(used), default=after[item])
    return tuple(after)
