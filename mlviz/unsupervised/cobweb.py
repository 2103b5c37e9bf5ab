"""COBWEB (Fisher, 1987): a tree of clusters that grows one item at a time, guided by category utility."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints

OPERATORS = ("join", "new", "merge", "split")  # of equal scores, the first wins


@dataclass(frozen=True, eq=False)
class Node:
    items: tuple[int, ...]
    counts: Floats  # (V,) how many of its items have each value
    children: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Decision:
    depth: int  # 0 at the root
    scores: dict[str, float]  # the utility of the node's children after each operator that applies
    chosen: str


@dataclass(frozen=True, eq=False)
class Growth:
    item: int
    tree: Node  # with the item in it
    decisions: tuple[Decision, ...]


def parent_of(children: Sequence[Node]) -> Node:
    items = tuple(item for child in children for item in child.items)
    return Node(items, np.sum([child.counts for child in children], axis=0), tuple(children))


def utilities(clusters: Sequence[Node], leaf: Node) -> Floats:
    """The category utility if the leaf joins each cluster in turn and, last, if it stays alone."""
    counts = np.array([*(cluster.counts for cluster in clusters), 0 * leaf.counts])
    sizes = np.array([*(len(cluster.items) for cluster in clusters), 0])
    n = sizes.sum() + 1
    without = (counts**2).sum(axis=1) / np.maximum(sizes, 1)
    joined = ((counts + leaf.counts) ** 2).sum(axis=1) / (sizes + 1)
    gain = (without.sum() - without + joined) / n - (((counts.sum(axis=0) + leaf.counts) / n) ** 2).sum()
    return np.asarray((gain / (len(clusters) + (sizes == 0))).round(12) + 0.0)


def insert(node: Node, leaf: Node, decisions: list[Decision], depth: int = 0) -> Node:
    """A new tree with the leaf's item below this node. Each choice on the way is added to `decisions`."""
    if not node.children:
        if np.array_equal(node.counts, len(node.items) * leaf.counts):  # identical items share a leaf
            return Node(node.items + leaf.items, node.counts + leaf.counts)
        return parent_of([node, leaf])

    children = list(node.children)
    *joining, alone = utilities(children, leaf).tolist()
    best, second = np.argsort(np.negative(joining), kind="stable")[:2].tolist()
    # What each operator makes of the children, and which of them then takes the item.
    plans, scores = {"join": (children, best)}, {"join": joining[best], "new": alone}
    if len(children) > 2:
        low, high = sorted((best, second))
        merged = [*children[:high], *children[high + 1 :]]
        merged[low] = parent_of([children[low], children[high]])
        plans["merge"], scores["merge"] = (merged, low), float(utilities(merged, leaf)[low])
    promoted = [*children[:best], *children[best].children, *children[best + 1 :]]
    if children[best].children:
        scores["split"] = float(utilities(promoted, leaf)[:-1].max())

    chosen = max(scores, key=lambda operator: scores[operator])
    decisions.append(Decision(depth, scores, chosen))
    if chosen == "new":
        return parent_of([*children, leaf])
    if chosen == "split":
        return insert(parent_of(promoted), leaf, decisions, depth)
    children, host = plans[chosen]
    children[host] = insert(children[host], leaf, decisions, depth + 1)
    return parent_of(children)


def cobweb_steps(has: Floats, order: Iterable[int]) -> tuple[Growth, ...]:
    """The tree after each item of `order`. Trees share the branches that did not change."""
    steps: list[Growth] = []
    for item in map(int, order):
        leaf = Node((item,), has[item])
        decisions: list[Decision] = []
        tree = insert(steps[-1].tree, leaf, decisions) if steps else leaf
        steps.append(Growth(item, tree, tuple(decisions)))
    return tuple(steps)


def top_labels(tree: Node, n: int) -> Ints:
    """Which child of the root holds each of n items; −1 for an item that has not arrived."""
    labels = np.full(n, -1)
    for label, child in enumerate(tree.children or [tree]):
        labels[list(child.items)] = label
    return labels
