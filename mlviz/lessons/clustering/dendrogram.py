"""A tree laid out for drawing, both as a dendrogram and as links between the points."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.arrays import Floats, Ints
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import dots, rule, stroke
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.words import num
from mlviz.lessons.clustering.shades import recycled
from mlviz.unsupervised.hierarchy import build_tree
from mlviz.work import remember


@dataclass(frozen=True, eq=False)
class Layout:
    tree: Floats
    members: list[list[int]]  # of each node
    places: Floats  # (2n − 1, 2) of each node on the dendrogram
    parents: list[int]  # of each node but the root
    arches: Floats  # (n − 1, 5, 2) each merge's four corners and a gap
    links: Ints  # (n − 1, 2) the nearest two points across each merge

    @property
    def top(self) -> float:
        return 1.15 * float(self.tree[-1, 2]) or 1.0

    def gap(self, k: int) -> tuple[float, float]:
        """The heights between which a cut leaves k clusters."""
        heights = np.r_[0, self.tree[:, 2], self.top]
        return float(heights[-k - 1]), float(heights[-k])


@remember(6)
def layout_of(X: Floats, method: str) -> Layout:
    tree, n, D = build_tree(X, method), len(X), cdist(X, X)
    children = tree[:, :2].astype(int)
    members, parents, links = [[i] for i in range(n)], [0] * (2 * n - 2), []
    for t, (a, b) in enumerate(children.tolist()):
        i, j = divmod(int(D[members[a]][:, members[b]].argmin()), len(members[b]))
        links.append((members[a][i], members[b][j]))
        members.append(members[a] + members[b])
        parents[a] = parents[b] = n + t
    across = np.argsort(members[-1]).tolist()
    for a, b in children.tolist():
        across.append((across[a] + across[b]) / 2)
    places = np.c_[across, np.r_[np.zeros(n), tree[:, 2]]]
    left, right = places[children[:, 0]], places[children[:, 1]]
    corners = [left, np.c_[left[:, 0], tree[:, 2]], np.c_[right[:, 0], tree[:, 2]], right, left * np.nan]
    return Layout(tree, members, places, parents, np.stack(corners, axis=1), np.array(links))


def _ancestry(layout: Layout, leaf: int, height: float) -> Mark:
    """From a leaf up to the cut."""
    nodes = [leaf]
    while nodes[-1] < len(layout.parents) and layout.places[layout.parents[nodes[-1]], 1] <= height:
        nodes.append(layout.parents[nodes[-1]])
    path = np.r_[layout.places[nodes], [[layout.places[nodes[-1], 0], height]]]
    return stroke(path, INK, width=2.5, line={"shape": "vh"})


def dendrogram(layout: Layout, labels: Ints, k: int, height: float, leaf: int, title: str) -> Chart:
    """`labels` has one entry per node. Branches below the cut take their cluster's colour."""
    n = len(layout.tree) + 1
    shades, merged = recycled(labels), np.arange(n - 1) < n - k
    marks = [stroke(layout.arches[~merged].reshape(-1, 2), MUTED, width=1.3)]
    for j in np.unique(shades[n:][merged]).tolist():
        marks.append(stroke(layout.arches[merged & (shades[n:] == j)].reshape(-1, 2), color(j), width=1.8))
    for j in np.unique(shades[:n]).tolist() if n <= 100 else ():
        ink = color(j) if j >= 0 else MUTED
        marks.append(dots(layout.places[:n][shades[:n] == j], ink, symbol(max(j, 0)), 7))
    marks += [_ancestry(layout, leaf, height), rule(y=height, color=ALERT, width=2, dash="dash")]
    handle = Handle("cut", 1.015 * n, height, "The cut", color=ALERT, along="y", anywhere=True)
    across = Axis("", (-0.5 - 0.01 * n, 1.04 * n), ticks={})
    up = Axis(title, (-0.04 * layout.top, layout.top))
    return Chart(marks, across, up, f"A dendrogram, cut at {num(height)} into {k}.", handles=[handle])
