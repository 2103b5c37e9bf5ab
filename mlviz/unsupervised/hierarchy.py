"""Trees of nested clusters, built upwards by merging or downwards by splitting.

A tree is SciPy's linkage matrix. Nodes 0 to n − 1 are the points, and row t, which is
(left node, right node, height, size), makes node n + t. Heights never fall from row to row.
"""

import heapq

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist

from mlviz.arrays import BadInput, Bools, Floats, Ints, as_matrix


def splinter(D: Floats) -> Bools:
    """The most remote point leaves. Others follow while they are on average nearer to those who left."""
    n, total = len(D), D.sum(axis=1)
    gone, to_gone = np.zeros(n, dtype=bool), np.zeros(n)
    leaver = total.argmax()
    for size in range(1, n):
        gone[leaver] = True
        to_gone += D[leaver]
        if size == n - 1:
            break
        pull = np.where(gone, -np.inf, (total - to_gone) / (n - size - 1) - to_gone / size)
        leaver = pull.argmax()
        if pull[leaver] <= 0:
            break
    return gone


def divisive(X: Floats) -> Floats:
    """DIANA: split the cluster of the largest diameter, until every point is alone."""
    n, D = len(X), cdist(X, X)
    tree = np.zeros((n - 1, 4))
    waiting = [(-D.max(), list(range(n)), -1, 0)]  # −diameter, members, the parent's row, which child
    for t in reversed(range(n - 1)):
        minus_diameter, members, parent, child = heapq.heappop(waiting)
        tree[t, 2:] = -minus_diameter, len(members)
        if parent >= 0:
            tree[parent, child] = n + t
        rows = np.array(members)
        gone = splinter(D[rows[:, None], rows])
        for side, part in enumerate((rows[~gone], rows[gone])):
            if len(part) == 1:
                tree[t, side] = part[0]
            else:
                heapq.heappush(waiting, (-D[part[:, None], part].max(), part.tolist(), t, side))
    return tree


def build_tree(X: ArrayLike, method: str) -> Floats:
    """By "single", "complete", "average" or "ward" linkage, or "divisive"."""
    X = as_matrix(X)
    if len(X) < 2:
        raise BadInput("A hierarchy needs at least two points.")
    return divisive(X) if method == "divisive" else np.asarray(linkage(pdist(X), method))


def cut(tree: Floats, k: int) -> Ints:
    """Each node's cluster once the top k − 1 merges are undone. The first n nodes are the points.

    At each split the larger part keeps the number, so clusters keep theirs as k changes.
    """
    n = len(tree) + 1
    sizes, labels = [1] * n + tree[:, 3].tolist(), [0] * (2 * n - 1)
    for t, (a, b) in reversed(list(enumerate(tree[:, :2].astype(int).tolist()))):
        labels[a] = labels[b] = labels[n + t]
        if t >= n - k:
            labels[a if sizes[a] < sizes[b] else b] = n - 1 - t
    return np.array(labels)
