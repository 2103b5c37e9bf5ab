"""The COBWEB view: a tree grows item by item, and each operator shows its score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.arrays import Ints
from mlviz.figures.blocks import Block, Cell, Stats, Table, Text
from mlviz.figures.words import fixed, plain
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of, table_lines
from mlviz.lessons.core.steps import evenly
from mlviz.lessons.utility.cards import formula
from mlviz.lessons.utility.piles import against_classes
from mlviz.lessons.utility.settings import SHUFFLE, Settings
from mlviz.lessons.utility.tree import levels_of, tree_chart
from mlviz.unsupervised.cobweb import OPERATORS, Decision, cobweb_steps, top_labels
from mlviz.unsupervised.utility import category_utility, coded, utility_terms
from mlviz.work import remember

MAX_STEPS, DECISION_ROWS = 110, 4
_DONE = {
    "join": "it **joins** the cluster where utility is highest",
    "new": "it starts a **new** cluster",
    "merge": "its two best hosts **merge**, and it joins them",
    "split": "its best host is **split**, and it chooses again",
}

_steps = remember(4)(cobweb_steps)


def _order(s: Settings, n: int) -> Ints:
    return s.shuffled(n) if s.order == "shuffled" else np.arange(n)


def _operators(decisions: Sequence[Decision], name: str) -> Table:
    rows: list[list[str | Cell]] = []
    for each in decisions[:DECISION_ROWS]:
        cells = [
            Cell(fixed(each.scores[operator]), chosen=operator == each.chosen)
            if operator in each.scores
            else Cell("–", tone="muted")
            for operator in OPERATORS
        ]
        rows.append([str(each.depth or "root"), *cells])
    first = f": first {DECISION_ROWS} of {len(decisions)}" if len(decisions) > DECISION_ROWS else ""
    return Table(["level", *OPERATORS], rows, f"Scores for {name}{first}")


def draw(s: Settings) -> Reel:
    data = s.items()
    items, n = coded(data.table), len(data.names)
    steps = evenly(_steps(items.has, _order(s, n)), MAX_STEPS)
    levels = levels_of(steps[-1].tree)

    def at(step: int) -> Scene:
        growth = steps[step]
        labels, name = top_labels(growth.tree, n), plain(data.names[growth.item])
        seen = labels >= 0
        terms = utility_terms(replace(items, has=items.has[seen]), labels[seen])
        k, arrived = len(terms.weights), int(seen.sum())
        readout: list[Block] = [
            formula(terms.gain, k),
            Stats({"top level's CU": fixed(terms.utility), "$k$": str(k), "items": str(arrived)}),
        ]
        if growth.decisions:
            done = f"at the root, {_DONE[growth.decisions[0].chosen]}"
            readout += [
                _operators(growth.decisions, name),
                Text("The highest utility wins. A dash: the operator does not apply."),
            ]
        else:
            done = "there is nothing to choose between yet"
        readout.append(Text("A branch is named after the value that most sets it apart.", "muted"))
        readout += against_classes(data, items, labels)
        return Scene(
            tree_chart(growth, data, items, levels),
            readout,
            caption=f"**{name}** arrives: {done}.",
            facts={
                "utility": terms.utility,
                "sizes": np.bincount(labels[seen]).tolist(),
                "done": arrived == n,
            },
            data=data,
            rows=lambda: data.frame(cluster=np.where(seen, (labels + 1).astype(str), "")),
        )

    return Reel(len(steps), at, seconds=1.3 if n <= 24 else 0.4)


def code(s: Settings) -> str:
    data = s.items()
    step = s.current(evenly(range(len(data.names)), MAX_STEPS))
    return script(
        source_of(category_utility, cobweb_steps, top_labels),
        table_lines(data) + "\n" + array("order", _order(s, len(data.names))),
        f"tree = cobweb_steps(coded(table).has, order)[{step}].tree\n"
        "labels = top_labels(tree, len(table))\nseen = labels >= 0\n"
        + report(utility="category_utility(table[seen], labels[seen])", sizes="np.bincount(labels[seen])"),
    )


VIEW = View("cobweb", "COBWEB", draw, code, ("table", "order", SHUFFLE))
