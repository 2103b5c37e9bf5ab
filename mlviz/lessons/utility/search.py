"""The Search view: the best move of one card, again and again, beside the best partition of all."""

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Categories
from mlviz.figures.blocks import Block, Buttons, Cell, Changes, Column, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import curve
from mlviz.figures.palette import ALERT, INK
from mlviz.figures.words import count, fixed, num, plain
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of, table_lines
from mlviz.lessons.core.steps import evenly
from mlviz.lessons.utility.best import best_of
from mlviz.lessons.utility.cards import formula
from mlviz.lessons.utility.piles import against_classes, cluster_name, deck, laid_out, moved
from mlviz.lessons.utility.settings import MAX_PILES, SHUFFLE, Settings
from mlviz.unsupervised.partitions import (
    EXACT_UP_TO,
    Move,
    exact_partitions,
    improving_moves,
    move_scores,
    partition_count,
)
from mlviz.unsupervised.utility import coded, utility_terms
from mlviz.work import remember

CARDS_SENT = 15_000  # over all the steps of one history
CANDIDATES = 4

_moves = remember(8)(improving_moves)


def _start(s: Settings, data: Categories) -> Ints:
    return s.shuffled(len(data.names)) % s.k if s.start == "random" else s.arrangement(data)


def _history(s: Settings, data: Categories, has: Floats) -> tuple[tuple[Move, ...], list[int]]:
    """Every move, and those that get a step of their own."""
    moves = _moves(has, _start(s, data), MAX_PILES, s.divide)
    return moves, evenly(range(len(moves)), min(250, CARDS_SENT // len(has)))


def _chart(scores: Floats, index: int, best: float | None, title: str) -> Chart:
    across = (-0.5, max(len(scores) - 0.5, 3))
    mode = "lines+markers" if len(scores) <= 30 else "lines"
    name = "" if best is None else "search"
    marks = [curve(np.arange(index + 1), scores[: index + 1], INK, name, mode=mode, marker={"size": 6})]
    if best is not None:
        marks.append(curve(across, [best, best], ALERT, "best of all", width=1.5, dash="dash"))
    up = Axis(title, (0, 1.1 * max(scores[-1], best or 0) or 1))
    return Chart(
        marks, Axis("move", across), up, f"The score rises from {fixed(scores[0])} to {fixed(scores[-1])}."
    )


def _candidates(s: Settings, data: Categories, has: Floats, move: Move) -> Table:
    """The cards whose best move scores highest, whether or not it helps."""
    scores = move_scores(has, move.labels, MAX_PILES, s.divide)
    sizes = np.bincount(move.labels, minlength=MAX_PILES)
    # Staying put is no move, and neither is going from a pile of one to an empty pile.
    idle = (move.labels[:, None] == np.arange(MAX_PILES)) | np.outer(sizes[move.labels] == 1, sizes == 0)
    scores[idle] = -np.inf
    rows: list[list[str | Cell]] = []
    for item in np.argsort(-scores.max(axis=1), kind="stable")[:CANDIDATES].tolist():
        pile = int(scores[item].argmax())
        if not idle[item, pile]:
            rise = round(float(scores[item, pile]) - move.score, 10)
            change = Cell("+" * (rise > 0) + num(rise, 2), tone="good" if rise > 0 else "muted")
            rows.append([plain(data.names[item]), cluster_name(pile) if sizes[pile] else "new", change])
    return Table(["card", "to", "change"], rows, "The best moves from here")


def _caption(data: Categories, moves: tuple[Move, ...], index: int) -> str:
    move = moves[index]
    if index == len(moves) - 1:
        full = f" within {MAX_PILES} clusters" if len(np.unique(move.labels)) == MAX_PILES else ""
        then = f"It took {count(index, 'move')}. Press play, or move" if index else "Move"
        return f"**Stopped:** no move of one card helps{full}. {then} a card to start again."
    if index == 0:
        return "**Start.** Each step tries every card in every pile, and makes the best move."
    before = moves[index - 1]
    source, target = (cluster_name(int(each.labels[move.item])) for each in (before, move))
    name, rise = plain(data.names[move.item]), num(move.score - before.score, 2)
    return f"**Move {index}:** {name} goes from {source} to {target}, and the score rises by {rise}."


def _verdict(n: int, end: float, best: float | None) -> str:
    if best is None:
        return f"No exact best beyond {EXACT_UP_TO} items. Another start, or another $k$, may end higher."
    among = f"the best of all {count(partition_count(n), 'partition')}"
    if end > best - 1e-9:
        return f"This search ends on {among}."
    return f"This search ends on a **local optimum**, {num(best - end, 2)} short of {among}."


def draw(s: Settings) -> Reel:
    data = s.items()
    items, cards = coded(data.table), deck(data)
    moves, shown = _history(s, data, items.has)
    scores = np.array([move.score for move in moves])
    best, compare = None, list[Block]()
    if len(cards) <= EXACT_UP_TO:
        exact = best_of(items.has)
        by_k = exact.utilities if s.divide else exact.gains
        best, labels = float(by_k.max()), exact.partitions[by_k.argmax()].tolist()
        compare = [Buttons({"Show the best partition": {"start": "cards", "piles": labels, "step": -1}})]

    def at(step: int) -> Scene:
        index = shown[step]
        move = moves[index]
        terms, sizes = utility_terms(items, move.labels), np.unique(move.labels, return_counts=True)[1]
        title = "utility CU" if s.divide else "without 1/k"
        stats = {title: fixed(move.score), **({} if best is None else {"best of all": fixed(best)})}
        readout = [
            formula(terms.gain, len(sizes)),
            Stats(stats | {"$k$": str(len(sizes))}),
            _candidates(s, data, items.has, move),
            Text(_verdict(len(cards), moves[-1].score, best)),
            *(compare or against_classes(data, items, move.labels)),
        ]
        facts = {"score": move.score, "first": moves[0].score, "moves": index, "sizes": sizes.tolist()}
        piles = laid_out(cards, move.labels, move.item if index < len(moves) - 1 else -1)
        return Scene(
            Column([piles, _chart(scores, index, best, title)], (2, 1)),
            readout,
            caption=_caption(data, moves, index),
            facts=facts | {"stopped": index == len(moves) - 1} | ({} if best is None else {"best": best}),
            data=data,
            rows=lambda: data.frame(cluster=move.labels + 1),
        )

    return Reel(len(shown), at, seconds=1.0 if len(shown) <= 20 else 0.2)


def drag(s: Settings, name: str, item: float, pile: float) -> Changes:
    """Start again from the cards on screen, with this one moved."""
    data = s.items()
    moves, shown = _history(s, data, coded(data.table).has)
    labels = moves[s.current(shown)].labels
    return {"start": "cards", "piles": moved(labels, int(item), int(pile)), "step": 0}


def code(s: Settings) -> str:
    data = s.items()
    shown = _history(s, data, coded(data.table).has)[1]
    small = len(data.names) <= EXACT_UP_TO
    measure = "utility" if s.divide else "gain"
    exact = f"by_k = [utility_terms(items, labels).{measure} for labels in exact_partitions(items.has)]\n"
    return script(
        source_of(coded, improving_moves, *((exact_partitions, utility_terms) if small else ())),
        table_lines(data) + "\n" + array("start", _start(s, data)),
        f"items = coded(table)\nmoves = improving_moves(items.has, start, slots={MAX_PILES}, divide={s.divide})\n"
        f"move = moves[{s.current(shown)}]\n"
        + report(score="move.score", sizes="np.unique(move.labels, return_counts=True)[1]"),
        exact + report(best="max(by_k)") if small else "",
    )


VIEW = View("search", "Search", draw, code, ("table", "start", "k", "divide", SHUFFLE), on_drag=drag)
