"""Category utility, the searches for its maximum, and COBWEB."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import mlviz
from mlviz.data.categories import categories
from mlviz.unsupervised.cobweb import cobweb_steps, top_labels
from mlviz.unsupervised.kleinberg import all_partitions
from mlviz.unsupervised.partitions import (
    exact_partitions,
    improving_moves,
    move_scores,
    partition_count,
    searched_partitions,
)
from mlviz.unsupervised.utility import binned, category_utility, coded, utility_terms

FOUR = [list(row) for row in ("aax", "aay", "bbx", "bby")]


def by_definition(table, labels):
    """The textbook's triple sum, in exact fractions."""

    def right(rows):
        return sum(
            Fraction(n, len(rows)) ** 2
            for column in zip(*rows, strict=True)
            for n in Counter(column).values()
        )

    rows = [tuple(row) for row in table]
    clusters = [[row for row, c in zip(rows, labels, strict=True) if c == label] for label in set(labels)]
    return float(
        sum(Fraction(len(C), len(rows)) * (right(C) - right(rows)) for C in clusters) / len(clusters)
    )


def random_case(seed, n=15):
    rng = np.random.default_rng(seed)
    return rng.integers(0, 3, (n, 4)), rng.integers(0, 4, n)


@pytest.mark.parametrize(
    ("table", "labels", "expected"),
    [
        (FOUR, [0, 0, 1, 1], 1 / 2),
        (FOUR, [0, 1, 0, 1], 1 / 4),
        (FOUR, [0, 1, 1, 0], 0),
        (FOUR, [0, 1, 2, 3], 3 / 8),
        (FOUR, [7, 7, 7, 7], 0),
        ([["a", "a"]] * 7 + [["b", "b"]], [0] * 7 + [1], 7 / 32),
        (
            [
                ["red", "small", True],
                ["red", "large", False],
                ["blue", "medium", True],
                ["green", "medium", True],
                ["green", "medium", False],
            ],
            ["p", "p", "q", "q", "q"],
            28 / 75,
        ),
        (categories("weather").table, categories("weather").labels, 0.111791),
    ],
)
def test_known_values(table, labels, expected):
    assert mlviz.category_utility(table, labels) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("seed", range(8))
def test_follows_the_definition_whatever_the_names_and_order(seed):
    table, labels = random_case(seed)
    expected = by_definition(table, labels)
    order = np.random.default_rng(seed).permutation(len(table))
    renamed = np.array(["z", "y", "x"])[table]
    assert category_utility(table, labels) == pytest.approx(expected)
    assert category_utility(renamed[order, ::-1], 50 - 3 * labels[order]) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_terms_add_up_to_the_fall_in_inertia(seed):
    table, labels = random_case(seed)
    items = coded(table)
    terms = utility_terms(items, labels)
    inertia = sum(items.has[labels == c].var(axis=0).sum() * (labels == c).mean() for c in set(labels))
    assert terms.weights @ terms.gains.sum(axis=1) == pytest.approx(terms.gain)
    assert items.has.var(axis=0).sum() - inertia == pytest.approx(terms.gain)


@pytest.mark.parametrize(
    ("table", "labels", "cause"),
    [
        ([], [], "at least one row"),
        ([["a", "b"], ["a"]], [0, 1], "equal length"),
        ([["a"], [None]], [0, 1], "missing value"),
        ([[1.0], [np.nan]], [0, 1], "missing value"),
        ([[["a"], "b"], [["c"], "d"]], [0, 1], "one value"),
        (FOUR, [0, 1], "one label for each"),
        (FOUR, [0, 1, None, 1], "missing label"),
    ],
)
def test_bad_input_names_its_cause(table, labels, cause):
    with pytest.raises(ValueError, match=cause):
        category_utility(table, labels)


def test_bins_have_equal_width_in_any_units():
    X = np.c_[[0, 0.1, 0.3, 0.6, 0.9], np.ones(5)]
    assert binned(X, 3).tolist() == [[0, 0], [0, 0], [1, 0], [2, 0], [2, 0]]
    assert np.array_equal(binned(2.54 * X - 7, 3), binned(X, 3))
    for bins in (0, 2.5, np.nan):
        with pytest.raises(ValueError, match="whole number"):
            binned(X, bins)


@pytest.mark.parametrize("seed", range(4))
def test_each_move_scores_what_it_leads_to(seed):
    table, labels = random_case(seed, n=7)
    scores = move_scores(coded(table).has, labels, slots=5)
    for (item, cluster), score in np.ndenumerate(scores):
        assert score == pytest.approx(by_definition(table, np.where(np.arange(7) == item, cluster, labels)))


@pytest.mark.parametrize("keep_k", [False, True])
def test_moves_climb_to_a_local_optimum(keep_k):
    table, labels = random_case(0, n=30)
    has = coded(table).has
    moves = improving_moves(has, labels, 10, keep_k=keep_k)
    scores = [move.score for move in moves]
    assert scores == pytest.approx([by_definition(table, move.labels) for move in moves])
    assert len(moves) > 1 and (np.diff(scores) > 0).all()
    assert move_scores(has, moves[-1].labels, 10, keep_k=keep_k).max() == pytest.approx(scores[-1])
    assert not keep_k or {len(set(move.labels)) for move in moves} == {4}


@pytest.mark.parametrize("n", [1, 2, 5, 6, 7])
def test_exact_search_agrees_with_trying_everything(n):
    table, _ = random_case(n, n)
    everything = all_partitions(n)
    assert len(everything) == partition_count(n)
    for k, labels in enumerate(exact_partitions(coded(table).has), start=1):
        best = max(by_definition(table, each) for each in everything if max(each) == k - 1)
        assert len(set(labels)) == k
        assert by_definition(table, labels) == pytest.approx(best)


def test_what_the_theory_quotes():
    assert (partition_count(12), partition_count(14)) == (4_213_597, 190_899_322)
    table = [["a", "a"]] * 7 + [["b", "b"]]
    best = max(exact_partitions(coded(table).has), key=lambda labels: category_utility(table, labels))
    assert best.tolist() == [0] * 7 + [1]


def test_exact_search_refuses_a_large_table():
    with pytest.raises(ValueError, match="at most 14"):
        exact_partitions(np.ones((15, 1)))


@pytest.mark.parametrize("table", [categories("zoo").table, [["a"]] * 20], ids=["zoo", "identical"])
def test_searched_gain_never_falls_with_k(table):
    items = coded(table)
    partitions = searched_partitions(items.has, 6, starts=2)
    assert [len(set(labels)) for labels in partitions] == [1, 2, 3, 4, 5, 6]
    assert (np.diff([utility_terms(items, labels).gain for labels in partitions]) >= -1e-12).all()


def test_cobweb_by_hand():
    steps = cobweb_steps(coded(FOUR).has, [0, 2, 1, 3])
    assert top_labels(steps[-1].tree, 4).tolist() == [0, 0, 1, 1]
    assert top_labels(steps[0].tree, 4).tolist() == [0, -1, -1, -1]
    # aay meets aax and bbx: with aax the gain is 1, alone it is 4/3.
    assert steps[2].decisions[0].scores == pytest.approx({"join": 1 / 2, "new": 4 / 9})


def test_cobweb_keeps_its_counts_and_gets_the_utility_that_it_chose():
    table = categories("zoo").table.to_numpy()
    has, chosen = coded(table).has, set()

    def check(node):
        assert np.array_equal(node.counts, has[list(node.items)].sum(axis=0))
        if node.children:
            assert len(node.children) > 1
            assert sorted(node.items) == sorted(item for child in node.children for item in child.items)
        else:
            assert len(np.unique(has[list(node.items)], axis=0)) == 1
        for child in node.children:
            check(child)

    steps = cobweb_steps(has, np.random.default_rng(2).permutation(len(has)))
    for growth in steps[2:]:
        labels = top_labels(growth.tree, len(has))
        at_root = [each for each in growth.decisions if each.depth == 0]
        utility = category_utility(table[labels >= 0], labels[labels >= 0])
        assert at_root[-1].scores[at_root[-1].chosen] == pytest.approx(utility)
        chosen |= {each.chosen for each in at_root}
    check(steps[-1].tree)
    assert sorted(steps[-1].tree.items) == list(range(len(has)))
    assert chosen == {"join", "new", "merge", "split"}


@pytest.mark.parametrize("k", range(1, 7))
def test_groups_that_share_no_value_gain_evenly(k):
    groups = np.arange(12) % 6
    assert k * category_utility(np.c_[groups, groups, groups], groups % k) == pytest.approx(3 * (k - 1) / 6)
