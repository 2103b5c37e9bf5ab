"""The Richness view: name a partition, and get distances that produce it."""

import numpy as np

from mlviz.figures.blocks import (
    Bar,
    Bars,
    Block,
    Card,
    Cards,
    Changes,
    Column,
    Pile,
    Row,
    Stats,
    Text,
    aligned,
)
from mlviz.figures.palette import FAINT, color
from mlviz.figures.words import count
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import report, script
from mlviz.lessons.kleinberg import panels
from mlviz.lessons.kleinberg.settings import LETTERS, METHOD, MOST, Settings
from mlviz.unsupervised.axioms import can_reach, distances_for, reachable_count
from mlviz.unsupervised.kleinberg import Method, Partition, all_partitions, cluster, partition_of


def target_of(s: Settings) -> Partition:
    return partition_of(s.target[: s.size])


def _cards(target: Partition) -> Cards:
    piles = [
        Pile(f"Target cluster {j + 1}", color(j), [Card(LETTERS.index(letter), letter) for letter in group])
        for j, group in enumerate(panels.groups(target))
    ]
    return Cards("target", piles + [Pile("A new cluster", FAINT, [])] * (len(piles) < len(target)))


def _verdict(s: Settings, wanted: int, reached: bool) -> Text:
    if reached and s.method == "fraction" and wanted == 1:
        return Text("**Reached.** One long pair sets the scale, and the other points bridge it.", "good")
    if reached:
        return Text("**Reached:** near within the target's clusters, far between them.", "good")
    if s.chosen.fixes_k:
        why = f"This method always returns {count(s.k, 'cluster')}, and the target has {wanted}."
    else:
        why = "A lone pair is its own largest distance, so no fraction of that joins it."
    return Text(f"**No distances can do it.** {why}", "bad")


def _reach(method: Method, n: int) -> Bars:
    """How many partitions have each number of clusters, and whether the method can return them."""
    ways, bars = np.bincount(all_partitions(n).max(axis=1)).tolist(), []
    for k, each in enumerate(ways, 1):
        sign, shade = ("✓", color(2)) if can_reach(method, n, k) else ("✗", FAINT)
        bars.append(Bar(count(k, "cluster"), each / max(ways), f"{each:,} {sign}", shade))
    return Bars(bars)


def draw(s: Settings) -> Scene:
    target, method, n = target_of(s), s.chosen, s.size
    D = distances_for(target, method)
    found = cluster(D, method)
    reached, reachable = found.labels == target, reachable_count(method, n)
    total = len(all_partitions(n))
    title = "Distances that give it" if reached else "The natural attempt"
    table = Column([Text(title, "heading"), panels.table(D, target)])
    below = Row([table, panels.picture("What the method returns", n, found)])
    readout: list[Block] = [
        Text("**Richness:** every partition is $f(d)$ for some distances $d$."),
        aligned(rf"\text{{target}} &= {panels.braced(target)}", f"f(d) &= {panels.braced(found.labels)}"),
        _verdict(s, max(target) + 1, reached),
        Stats({"partitions": f"{total:,}", "within reach": f"{reachable:,}"}),
        _reach(method, n),
    ]
    return Scene(
        Column([_cards(target), below], (1, 1.2)),
        readout,
        caption="Move the cards to choose a target. The method's own setting stays fixed: only distances may change.",
        facts={"found": found.labels, "reached": reached, "reachable": reachable, "total": total},
        rows=lambda: panels.pair_rows(distance=D),
    )


def drag(s: Settings, name: str, item: float, pile: float) -> Changes:
    target = [*target_of(s), *s.target[s.size :]]
    target[int(item) % s.size] = int(pile)
    return {"target": tuple(target)}


def code(s: Settings) -> str:
    return script(
        *panels.method_source(s.chosen, distances_for, reachable_count),
        f"target = {target_of(s)}\nD = distances_for(target, method)\n"
        + report(
            found="cluster(D, method).labels",
            reachable="reachable_count(method, len(target))",
            total="len(all_partitions(len(target)))",
        ),
    )


TOGETHER = Action("All together", lambda s: {"target": (0,) * MOST})
APART = Action("All apart", lambda s: {"target": tuple(range(MOST))})
VIEW = View(
    "richness",
    "Richness",
    draw,
    code,
    (*METHOD, "size", TOGETHER, APART),
    opens_with={"method": "count"},
    on_drag=drag,
)
