"""Misconceptions about category utility."""

from mlviz.data.categories import categories
from mlviz.figures.words import fixed
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.utility.best import best_of
from mlviz.lessons.utility.settings import Settings
from mlviz.unsupervised.utility import coded


def _best(table: str) -> float:
    return float(best_of(coded(categories(table).table).has).utilities.max())


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "purity",
        "Is purer always better?",
        {"view": "cards", "sort": "known"},
        "Give every fruit a cluster of its own, so that each cluster is perfectly pure. What happens to utility?",
        ["It rises", "It stays the same", "It falls"],
        2,
        explain=lambda s, facts: (
            f"Every guess is now right, and the gain reaches its ceiling, {fixed(facts['gain'])}. But it is shared "
            f"among {facts['k']} clusters: utility is {fixed(facts['utility'])}, against {fixed(_best('fruit'))} "
            "for the three kinds. Only the 1/k stands in purity's way."
        ),
        claim=lambda s, facts: s.table == "fruit" and facts["k"] == len(categories("fruit").names),
        then={"sort": "each"},
    ),
    Challenge(
        "best",
        "Find the best partition",
        {"view": "cards", "sort": "a1"},
        "These fruits are sorted by colour. Move cards, and empty a pile if you like, until no partition has higher utility.",
        claim=lambda s, facts: (
            s.table == "fruit" and s.sort == "a1" and facts["utility"] > _best("fruit") - 1e-9
        ),
        explain=lambda s, facts: (
            f"No partition beats {fixed(facts['utility'])}. The colours are now mixed, but these {facts['k']} "
            "clusters predict skin, size and taste together. Utility rewards attributes that go with each other."
        ),
        solution={"piles": (0, 0, 0, 0, 3, 3, 3, 3, 1, 1, 1, 1)},
    ),
    Experiment(
        "balance",
        "Does utility force balance?",
        {"view": "search", "table": "zoo", "k": 5, "deal": 3, "step": 0},
        "The animals are dealt evenly into five piles. Utility weights each cluster by its size. Will the search keep sizes about equal?",
        ["Yes, the weights force it", "No, sizes can drift apart"],
        1,
        explain=lambda s, facts: (
            f"Utility rose from {fixed(facts['first'])} to {fixed(facts['score'])}, and the {len(facts['sizes'])} clusters hold from "
            f"{min(facts['sizes'])} to {max(facts['sizes'])} animals. The weight only makes every animal count "
            "once. The sizes follow the data."
        ),
        claim=lambda s, facts: (
            s.table == "zoo"
            and s.divide
            and facts["stopped"]
            and facts["moves"] > 0
            and max(facts["sizes"]) > 1.4 * min(facts["sizes"])
        ),
        then={"step": -1},
    ),
    Experiment(
        "stuck",
        "No move helps: is it the best?",
        {"view": "search", "table": "weather", "step": 0},
        "The search makes the best move of one card until no move helps. Must it end on the best partition?",
        ["Yes, since every move improves it", "No, it can stop short"],
        1,
        explain=lambda s, facts: (
            f"It stopped at {fixed(facts['score'])}, and the best partition scores {fixed(facts['best'])}. "
            "No single move leads uphill from here: several cards would have to move at once."
        ),
        claim=lambda s, facts: facts["stopped"] and facts["score"] < facts["best"] - 1e-3,
        then={"step": -1},
    ),
    Experiment(
        "order",
        "Does the order matter?",
        {"view": "cobweb"},
        "From shuffled fruit, COBWEB found the three kinds. Now the same fruit arrives neatly, kind by kind. The top level will be…",
        ["Better", "The same", "Worse"],
        2,
        explain=lambda s, facts: (
            f"It has {len(facts['sizes'])} clusters and utility {fixed(facts['utility'])}, where the three kinds score "
            f"{fixed(_best('fruit'))}. COBWEB decides on the items seen so far. Merge and split repair some "
            "early choices, but not all."
        ),
        claim=lambda s, facts: (
            s.table == "fruit" and facts["done"] and facts["utility"] < _best("fruit") - 1e-3
        ),
        then={"order": "listed"},
    ),
    Experiment(
        "true-k",
        "Does utility find the true k?",
        {"view": "choose", "kind": "numbers", "classes": 2, "noise": 0.1, "k": 2, "bins": 3},
        "With two clear blobs, utility peaks at k = 2. Where will it peak with six equally clear blobs?",
        ["Below 6", "At 6", "Above 6"],
        0,
        explain=lambda s, facts: (
            f"Utility peaks at {facts['peak']}, while the silhouette finds all {s.classes}. A further cluster "
            "must add more than the present utility, and parting two blobs adds nothing on a feature where "
            "they look alike. The 1/k is a rule of thumb, not an estimate of the true k."
        ),
        claim=lambda s, facts: (
            s.data == "blobs" and not s.edits and facts["peak"] < s.classes == facts["silhouette_peak"]
        ),
        then={"classes": 6, "k": 6},
    ),
]
