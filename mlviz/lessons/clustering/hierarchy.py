"""The Hierarchy view: a cluster is a branch of a tree, and the cut decides which."""

from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Changes, Column, Formula, Stats, Text
from mlviz.figures.chart import plane
from mlviz.figures.handles import probe_handle
from mlviz.figures.marks import points, rings, segments
from mlviz.figures.palette import ALERT, COLORS, MUTED
from mlviz.figures.words import count, num, tex
from mlviz.lessons.clustering.dendrogram import Layout, dendrogram, layout_of
from mlviz.lessons.clustering.settings import MAX_LEAVES, Settings, probe_after, short
from mlviz.lessons.clustering.shades import recycled
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.core.steps import tapering
from mlviz.unsupervised.hierarchy import cut, divisive

# What a height is: on the axis, as a formula, and in a sentence.
HEIGHTS = {
    "single": (
        "nearest pair",
        r"\min_{a \in A,\, b \in B} \|a - b\|",
        "Two clusters are as near as their nearest points. This follows any shape, and any stray bridge.",
    ),
    "complete": (
        "farthest pair",
        r"\max_{a \in A,\, b \in B} \|a - b\|",
        "Two clusters are as far as their farthest points. This keeps clusters compact, and cuts long ones.",
    ),
    "average": (
        "mean distance",
        r"\operatorname*{mean}_{a \in A,\, b \in B} \|a - b\|",
        "Two clusters are as far apart as their points are on average: a middle way between single and complete.",
    ),
    "ward": (
        "Ward's distance",
        r"\sqrt{\tfrac{2|A||B|}{|A|+|B|}}\, \|\mu_A - \mu_B\|",
        "Each merge adds as little as it can to the inertia of k-means, so clusters come out round.",
    ),
    "divisive": (
        "diameter",
        r"\max_{a, b \in A \cup B} \|a - b\|",
        "The widest cluster splits: its most remote point leaves, and those nearer to the leavers follow.",
    ),
}


def _counts(s: Settings, n: int) -> list[int]:
    """The number of clusters at each step. A long history skips among the many small clusters."""
    k = min(s.groups, n)
    if s.linkage == "divisive":
        return tapering(range(1, k + 1), 100)
    return tapering(range(k, n + 1), 100)[::-1]


def _caption(s: Settings, k: int, last: bool, started: bool) -> str:
    if last:
        return f"**The cut** leaves {count(k, 'cluster')}. Drag it, or press play to see the tree being made."
    if s.linkage == "divisive":
        start, later = "**Start:** all points together.", "**Split:** the widest cluster breaks in two."
    else:
        start, later = "**Start:** every point alone.", "**Merge:** the two nearest clusters become one."
    return later if started else start


def _sizes(sizes: list[int]) -> str:
    if len(sizes) > len(COLORS):
        return f"The largest has {count(max(sizes), 'point')}. Lone points are grey, and colours repeat."
    return "Sizes: " + ", ".join(f"[[{j}]]{size}" for j, size in enumerate(sizes)) + "."


def _gaps(layout: Layout, k: int) -> Bars:
    """For 2 to 6 clusters. The top merge has no gap above it."""
    gaps = np.diff(np.r_[0, layout.tree[:, 2]])[::-1][:5].tolist()
    tallest = max(gaps) or 1
    bars = [
        Bar(f"k = {j}", gap / tallest, num(gap, 2), ALERT if j == k else MUTED)
        for j, gap in enumerate(gaps, 2)
    ]
    return Bars(bars)


def _scene(s: Settings, data: Dataset, layout: Layout, counts: list[int], index: int) -> Scene:
    n, k, last = len(data.X), counts[index], index == len(counts) - 1
    nodes = cut(layout.tree, k)
    labels, sizes = nodes[:n], np.bincount(nodes[:n])
    shades = np.where(sizes[nodes] > 1, nodes, -1) if k > len(COLORS) else nodes
    low, high = layout.gap(k)
    height = s.cut[0] if s.cut and low <= s.cut[0] <= high else (low + high) / 2
    leaf = int(cdist([s.probe_in(data)], data.X).argmin())

    # The merge that the formula measures: the latest one, or the latest undone by a split.
    downward = s.linkage == "divisive"
    latest = int(np.clip(n - k - 1 + downward, 0, n - 2))
    links = layout.links[: n - k]
    marks = [
        segments(data.X[links[:, 0]], data.X[links[:, 1]], MUTED, "nearest pair of a merge", width=1.2),
        *points(data, recycled(shades[:n])),
    ]
    if index and not last:
        marks.append(rings(data.X[layout.members[n + latest]], color=ALERT))
    # The probe snaps to a point, so a small step of an arrow key would bring it back to the same one.
    probe = replace(probe_handle(data.X[leaf]), nudge=float(np.ptp(data.bounds.y)) / 8)
    axis, formula, sentence = HEIGHTS[s.linkage]
    stage = [
        plane(data, marks, f"{n} points in {count(k, 'cluster')}.", equal=True, handles=[probe], brushes=()),
        dendrogram(layout, shades, k, height, leaf, axis),
    ]
    which = ("Latest " if k != (1 if downward else n) else "First ") + ("split" if downward else "merge")
    upcoming = "none" if k == (n if downward else 1) else num(low if downward else high)
    readout: list[Block] = [
        Text(f"{'Divisive' if downward else 'Agglomerative'}: branches of a tree", "heading"),
        Text(sentence),
        Text(which, "heading"),
        Formula(rf"{formula} = {tex(layout.tree[latest, 2])}"),
        Stats({"clusters": str(k), "cut at": num(height), "next at": upcoming}),
        Text(_sizes(sizes.tolist())),
        Text("The gap in height that gives each k", "heading"),
        _gaps(layout, k),
        Text("A tall gap suggests a natural k. Drag the probe to trace a point's way up the tree.", "muted"),
    ]
    return Scene(
        Column(stage, (3, 2)),
        readout,
        caption=_caption(s, k, last, index > 0),
        facts={"sizes": sorted(sizes.tolist()), "height": layout.tree[latest, 2], "latest": latest, "k": k},
        data=data,
        rows=lambda: data.frame(cluster=labels + 1),
    )


def draw(s: Settings) -> Reel:
    data = s.cloud(MAX_LEAVES)
    data = replace(data, bounds=data.bounds.widened(2.3))
    layout, counts = layout_of(data.X, s.linkage), _counts(s, len(data.X))
    return Reel(len(counts), lambda index: _scene(s, data, layout, counts, index), seconds=0.3)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    if name != "cut":
        return probe_after(name, x, y)
    heights = layout_of(s.cloud(MAX_LEAVES).X, s.linkage).tree[:, 2]
    return {"groups": min(1 + int((heights > y).sum()), MAX_LEAVES), "cut": short(y), "step": -1}


def code(s: Settings) -> str:
    reel = draw(s)
    facts = reel.at(reel.index(s.step)).facts
    build = (
        "tree = divisive(X)"
        if s.linkage == "divisive"
        else f'from scipy.cluster.hierarchy import linkage\ntree = linkage(X, "{s.linkage}")'
    )
    return script(
        source_of(divisive, cut) if s.linkage == "divisive" else source_of(cut),
        data_lines(s.cloud(MAX_LEAVES), labels=False),
        f"{build}\nlabels = cut(tree, {facts['k']})[: len(X)]\n"
        + report(sizes="np.sort(np.bincount(labels))", height=f"tree[{facts['latest']}, 2]"),
    )


VIEW = View(
    "hierarchy",
    "Hierarchy",
    draw,
    code,
    (*DATA, "linkage", "groups"),
    more=MORE_DATA,
    opens_with={"n": 60},
    on_drag=drag,
)
