"""COBWEB's tree as a chart: the root on the left, and a row for each leaf."""

from collections import deque

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Categories
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.marks import dots, joined, labels, rings, stroke
from mlviz.figures.palette import INK, MUTED, color, symbol
from mlviz.figures.words import count, cut
from mlviz.unsupervised.cobweb import Growth, Node
from mlviz.unsupervised.utility import Coded

ROWS, DEPTH = 18, 4  # as much of a tree as can be read
TRAIT_ROOM = 84  # characters, across all the levels


def _opened(tree: Node, levels: int) -> dict[Node, int]:
    """The depth of each node whose children show, level by level while there is room."""
    opened, rows, waiting = dict[Node, int](), 1, deque([(tree, 0)])
    while waiting:
        node, depth = waiting.popleft()
        if node.children and depth < levels and (node is tree or rows + len(node.children) - 1 <= ROWS):
            opened[node] = depth
            rows += len(node.children) - 1
            waiting.extend((child, depth + 1) for child in node.children)
    return opened


def levels_of(tree: Node) -> int:
    """How deep this tree is drawn. The last tree of a history sets it for all, so that nothing jumps."""
    return max([2, *(depth + 1 for depth in _opened(tree, DEPTH).values())])


def _trait(node: Node, parent: Node, data: Categories, items: Coded, longest: int) -> str:
    """The value that adds most to the node's gain over its parent."""
    gains = (node.counts / len(node.items)) ** 2 - (parent.counts / len(parent.items)) ** 2
    v = int(gains.argmax())
    value = cut(items.values[v], 9)
    return f"{cut(str(data.table.columns[items.attribute[v]]), longest - len(value) - 2)}: {value}"


def _members(node: Node, data: Categories, newest: int) -> str:
    first = sorted(node.items, key=lambda item: item != newest)[:2]
    if len(node.items) > 2:
        return f"{cut(data.names[first[0]], 16)} + {len(node.items) - 1}"
    return ", ".join(cut(data.names[item], 14) for item in first)


def tree_chart(growth: Growth, data: Categories, items: Coded, levels: int) -> Chart:
    """Each cluster under the root has its own colour and marker. The newest item's path is bold."""
    opened = _opened(growth.tree, levels)
    places: dict[Node, tuple[float, float]] = {}
    branch: dict[Node, int] = {}
    edges: list[tuple[Node, Node]] = []
    tips: list[Node] = []

    def place(node: Node, depth: int, top: int) -> None:
        children = node.children if node in opened else ()
        for i, child in enumerate(children):
            edges.append((node, child))
            place(child, depth + 1, top if depth else i)
        if not children:
            tips.append(node)
        y = (places[children[0]][1] + places[children[-1]][1]) / 2 if children else -len(tips)
        places[node], branch[node] = (depth, y), top

    def elbows(pairs: list[tuple[Node, Node]], shade: str, width: float) -> Mark:
        ends = [(places[parent], places[child]) for parent, child in pairs]
        path = joined([np.array([a, (a[0], b[1]), b], dtype=float) for a, b in ends])
        return stroke(path, shade, width=width)

    def at(nodes: list[Node]) -> Floats:
        return np.array([places[node] for node in nodes], dtype=float).reshape(-1, 2)

    place(growth.tree, 0, -1)
    path = [edge for edge in edges if growth.item in edge[1].items]
    marks = [elbows(edges, MUTED, 1.2), elbows(path, INK, 3)]
    for top in sorted(set(branch.values())):
        nodes = [node for node in places if branch[node] == top]
        size = 10 + 12 * np.sqrt(np.array([len(node.items) - 1 for node in nodes]) / len(data.names))
        hover = [count(len(node.items), "item") for node in nodes]
        look = (color(top), symbol(top)) if top >= 0 else (INK, "circle")
        marks.append(dots(at(nodes), *look, size, hovertext=hover))
    groups = [(parent, child) for parent, child in edges if len(child.items) > 1]
    traits = [_trait(child, parent, data, items, TRAIT_ROOM // levels) for parent, child in groups]
    members = [_members(node, data, growth.item) for node in tips]
    forks, ends = at([child for _, child in groups]), at(tips)
    marks += [
        rings(at([node for node in tips if growth.item in node.items]), size=24),
        labels(forks[:, 0] - 0.022 * levels, forks[:, 1] + 0.1, traits, MUTED, "top left", 13),
        labels(ends[:, 0] + 0.03 * levels, ends[:, 1], members, INK, "middle right", 15),
    ]
    # The rows keep their height, and the root its place, as the tree grows.
    rows = max(len(tips), min(len(data.names), ROWS))
    middle = -(len(tips) + 1) / 2
    up = Axis(range=(middle - rows / 2 - 0.2, middle + rows / 2 + 0.4), hidden=True)
    about = f"A tree of {count(len(growth.tree.items), 'item')}, with {max(len(growth.tree.children), 1)} clusters at its top."
    across = Axis(range=(-0.04 * levels, 1.34 * levels), hidden=True)
    return Chart(marks, across, up, about, phone_height=28)
