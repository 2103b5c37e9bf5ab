"""Searching for the partition of highest category utility.

With N(C, v) the number of items in C that have the value v, k · CU is
(1/n) Σ_C Σᵥ N(C, v)² / |C| − Σᵥ P(v)², so each cluster adds a term of its own.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.unsupervised.utility import value_counts
from mlviz.work import progress

EXACT_UP_TO = 14  # items; the work grows as 3ⁿ


@dataclass(frozen=True, eq=False)
class Move:
    item: int  # −1 for the starting partition
    labels: Ints  # (n,) after the move
    score: float


def move_scores(has: Floats, labels: Ints, slots: int, divide: bool = True, keep_k: bool = False) -> Floats:
    """(n, slots): the utility after each item moves to each cluster, used or empty.

    Without `divide` it is not divided by k. With `keep_k`, a move that changes k scores −∞.
    """
    n, rows = len(has), np.arange(len(has))
    counts = value_counts(has, labels)
    counts = np.vstack([counts, np.zeros((slots - len(counts), has.shape[1]))])
    sizes = np.bincount(labels, minlength=slots)
    squares, shared, d = (counts**2).sum(axis=1), has @ counts.T, has[0].sum()
    term = squares / np.maximum(sizes, 1)
    left_behind = (squares[labels] - 2 * shared[rows, labels] + d) / np.maximum(sizes[labels] - 1, 1)
    leaving = left_behind - term[labels]
    joining = (squares + 2 * shared + d) / (sizes + 1) - term
    change = leaving[:, None] + joining
    more_clusters = (sizes == 0).astype(int) - (sizes[labels] == 1)[:, None]
    change[rows, labels] = more_clusters[rows, labels] = 0
    gain = (term.sum() + change) / n - ((counts.sum(axis=0) / n) ** 2).sum()
    score = gain / (np.count_nonzero(sizes) + more_clusters) if divide else gain
    # Rounded, so that equal scores tie exactly.
    return np.where(keep_k & (more_clusters != 0), -np.inf, score.round(12) + 0.0)


def improving_moves(
    has: Floats, labels: Ints, slots: int, divide: bool = True, keep_k: bool = False
) -> tuple[Move, ...]:
    """Make the best move of one item, among `slots` clusters, until none raises the score."""
    scores = move_scores(has, labels, slots, divide, keep_k)
    moves = [Move(-1, labels, float(scores[0, labels[0]]))]
    while scores.max() > moves[-1].score + 1e-10:
        item, cluster = divmod(int(scores.argmax()), slots)
        labels = labels.copy()
        labels[item] = cluster
        moves.append(Move(item, labels, float(scores.max())))
        scores = move_scores(has, labels, slots, divide, keep_k)
    return tuple(moves)


def exact_partitions(has: Floats) -> Ints:
    """(n, n): row k − 1 is the best of all partitions into k clusters, by dynamic programming.

    A set of items is the bits of an integer. Its best split into k clusters is one cluster that
    holds its first item, with the best split of the rest into k − 1.
    """
    n = len(has)
    if n > EXACT_UP_TO:
        raise BadInput(f"The exact search takes at most {EXACT_UP_TO} items, and there are {n}.")
    sets = np.arange(2**n)
    members = (sets[:, None] >> np.arange(n)) & 1
    # Σᵥ N(C, v)² is the number of values shared, summed over all pairs of items in C.
    term = ((members @ (has @ has.T)) * members).sum(axis=1) / np.maximum(members.sum(axis=1), 1)
    best, choice = np.full((2**n, n + 1), -np.inf), np.zeros((2**n, n + 1), dtype=np.intp)
    best[0, 0] = 0
    for items in [*range(2, 2**n, 2), 2**n - 1]:  # item 0 is never among the rest
        first = items & -items
        clusters = sets[first : items + 1 : 2 * first]
        clusters = clusters[clusters & items == clusters]
        totals = term[clusters, None] + best[items ^ clusters, :-1]
        best[items, 1:], choice[items, 1:] = totals.max(axis=0), clusters[totals.argmax(axis=0)]
    partitions = np.zeros((n, n), dtype=np.intp)
    for k in range(1, n + 1):
        rest = 2**n - 1
        for label in range(k):
            cluster = choice[rest, k - label]
            partitions[k - 1, members[cluster] == 1] = label
            rest ^= cluster
    return partitions


def in_order(labels: Ints) -> Ints:
    """The same partition, with clusters numbered from 0 in the order of their first items."""
    _, first, index = np.unique(labels, return_index=True, return_inverse=True)
    return np.asarray(first.argsort().argsort()[index])


def searched_partitions(has: Floats, most: int, starts: int) -> Ints:
    """Row k − 1 is the best partition into k clusters that improving moves find from several starts."""
    n, rng = len(has), np.random.default_rng(0)
    found = [np.zeros(n, dtype=np.intp)]
    for k in range(2, min(most, n) + 1):
        progress((k - 2) / (most - 1), f"Searching among partitions into {k} clusters")
        # One start refines the last answer, so the undivided utility cannot fall as k grows.
        refined = found[-1].copy()
        alone = move_scores(has, refined, k, divide=False)[:, -1]
        refined[np.where(np.bincount(refined)[refined] > 1, alone, -np.inf).argmax()] = k - 1
        beginnings = [refined]
        for _ in range(starts):
            founders = rng.choice(n, k, replace=False)
            beginnings.append((has @ has[founders].T).argmax(axis=1))
            beginnings[-1][founders] = np.arange(k)
        ends = [improving_moves(has, labels, k, keep_k=True)[-1] for labels in beginnings]
        found.append(in_order(max(ends, key=lambda end: end.score).labels))
    return np.array(found)


def best_partitions(has: Floats, most: int) -> Ints:
    """One for each k up to `most`: exact for a small table, searched for a larger one."""
    if len(has) <= EXACT_UP_TO:
        return exact_partitions(has)[:most]
    starts = min(max(100_000 // has.size, 3), 24)  # a large table affords fewer
    return searched_partitions(has, most, starts)


def partition_count(n: int) -> int:
    """The Bell number: how many partitions n items have, from Bell's triangle."""
    row = [1]
    for _ in range(n - 1):
        above, row = row, [row[-1]]
        for number in above:
            row.append(row[-1] + number)
    return row[-1]
