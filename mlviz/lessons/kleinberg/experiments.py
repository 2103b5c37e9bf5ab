"""Misconceptions about what a clustering method can promise."""

from mlviz.figures.words import count, num
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.kleinberg.cases import CROWD, TIGHTER
from mlviz.lessons.kleinberg.consistency import UNCHANGED
from mlviz.lessons.kleinberg.panels import spelled
from mlviz.lessons.kleinberg.settings import Settings

EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "feet",
        "Metres to feet",
        {"view": "scale", "method": "distance", "alpha": 1},
        "These distances are in metres. Give the same method the same points in feet. What does it find?",
        ["The same three pairs", "One big cluster", "Every point alone"],
        2,
        explain=lambda s, facts: (
            f"Every number grew {num(s.alpha)} times while $r$ stayed at {num(s.r)}, so no pair is within reach. "
            "A method with a built-in length depends on the units."
        ),
        claim=lambda s, facts: (
            s.method == "distance" and not facts["same"] and len(set(facts["after"])) == len(facts["after"])
        ),
        then={"alpha": 3.28},
    ),
    Experiment(
        "fixed-k",
        "What a fixed k rules out",
        {"view": "richness", "method": "count", "k": 2, "target": (0, 1, 0, 1, 1, 0, 0, 1)},
        "Single linkage stops at k = 2. With any distances you like, how many partitions of six points can it return?",
        ["All of them", "About half", "Fewer than a sixth"],
        2,
        explain=lambda s, facts: (
            f"Only {facts['reachable']} of {facts['total']:,}: those with exactly {count(s.k, 'cluster')}. "
            "It reaches all of these, so it is $k$-rich, but it is not rich."
        ),
        claim=lambda s, facts: s.chosen.fixes_k and 6 * facts["reachable"] < facts["total"],
        then={"target": (0, 1, 0, 2, 1, 0, 2, 1)},
    ),
    Experiment(
        "squeeze",
        "Is squeezing always legal?",
        {"view": "consistency", "method": "count", **UNCHANGED},
        "Pull each cluster in towards its own centre, and leave the centres where they are. Is that a legal move?",
        ["Yes: clusters only get tighter", "No: some pair breaks the rule"],
        1,
        explain=lambda s, facts: (
            f"Points on the far sides of two clusters move towards each other: {count(facts['illegal'], 'distance')} "
            "between clusters shrank. Consistency needs both conditions, for every pair."
        ),
        claim=lambda s, facts: s.stretch == 1 and not (s.moves or s.after) and facts["illegal"] > 0,
        then={"shrink": 0.4},
    ),
    Experiment(
        "tighter",
        "Tighter, and then split",
        {"view": "consistency", "method": "kmeans", "k": 2, "before": CROWD, **UNCHANGED},
        "The best 2-means puts a, b, c and d together. Now bring a closer to b, and c closer to d. Do the four stay together?",
        ["Yes: they are only closer", "No: the cluster splits"],
        1,
        explain=lambda s, facts: (
            f"The move is legal, yet {spelled(facts['before'])} (inertia {num(facts['levels'][0])}) gives way to "
            f"{spelled(facts['after'])} ({num(facts['levels'][1])}). This is the true optimum, not a bad start: "
            "k-means is not consistent."
        ),
        claim=lambda s, facts: s.method == "kmeans" and not facts["illegal"] and not facts["same"],
        then={"after": tuple(0.0 if new == old else new for old, new in zip(CROWD, TIGHTER, strict=True))},
    ),
    Challenge(
        "break",
        "Break consistency",
        {"view": "consistency", "method": "fraction", **UNCHANGED},
        "With a legal move only, make linkage to a fraction β change its clusters. Drag on the right, or type a distance.",
        claim=lambda s, facts: s.method == "fraction" and not facts["illegal"] and not facts["same"],
        explain=lambda s, facts: (
            f"The largest distance changed, and took the reach from {num(facts['levels'][0])} to "
            f"{num(facts['levels'][1])}. One far pair decides how all the others are clustered."
        ),
        solution={"moves": (0, 0, 0, 0, 0, 0, 0, 0, 1.2, 0, 1.2, 0)},
    ),
    Experiment(
        "escape",
        "Where a real method escapes",
        {"view": "proof"},
        "Linkage to a fraction β exists, so it must break a step of this proof. Which axiom does it give up?",
        ["Richness", "Scale invariance", "Consistency"],
        2,
        explain=lambda s, facts: (
            "It reaches both partitions and ignores α. But spreading lone points apart unevenly makes it join them. "
            "The theorem does not forbid clustering: it makes each method choose."
        ),
        claim=lambda s, facts: facts["gives_up"] == "consistency",
        then={"suspect": "fraction"},
    ),
]
