"""Misconceptions about what a cluster is."""

from mlviz.data.edits import Edit
from mlviz.figures.words import num, pct
from mlviz.lessons.clustering.cases import CIRCLES
from mlviz.lessons.clustering.settings import Settings
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts

FAR = (-15.0, -8.0)
BRIDGE = tuple(Edit(-1 - i, round(0.32 * (i - 4), 2), round(0.13 * (i - 4), 2), 0) for i in range(9))
STRAY = (Edit(-1, -2.8, 2.2, 0),)
MOONS = {"data": "moons", "n": 300, "noise": 0.22, "classes": 2, "seed": 2, "edits": ()}
BLOBS = {"data": "blobs", "n": 120, "noise": 0.25, "classes": 2, "seed": 1, "edits": STRAY}


def _bic_objects(s: Settings, facts: Facts) -> bool:
    bic, likelihood = facts["by_k"][3]
    return bool(
        (s.data, s.classes, s.edits, s.k) == ("stretched", 3, (), 6)
        and facts["converged"]
        and not facts["held"]
        and facts["log_likelihood"] > likelihood
        and facts["bic"] > bic == min(score for score, _ in facts["by_k"].values())
    )


def _silhouette_errs(s: Settings, facts: Facts) -> bool:
    silhouette, rand = facts["scores"]["silhouette"], facts["scores"]["rand"]
    found_rings = s.data == "circles" and rand["dbscan"] == 1 and rand["kmeans"] < 0.1
    return bool(found_rings and silhouette["kmeans"] > silhouette["dbscan"] + 0.05)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "outlier",
        "Where does an outlier belong?",
        {"view": "distance", "noise": 0.3, "probe": (-2.6, -1.2)},
        "We add a point far beyond the cluster at the probe, away from the other two. What is its membership of that cluster?",
        ["Nearly 100%", "A little over a third", "Nearly 0%"],
        1,
        explain=lambda s, facts: (
            f"Only {pct(max(facts['probe']), 0)}. Memberships depend on ratios of distances and must sum to 1. "
            "From far away all three centres are about equally far, so an outlier looks like a point between them."
        ),
        claim=lambda s, facts: s.k == 3 and facts["remoteness"] > 2 and max(facts["probe"]) < 0.45,
        then={"edits": (Edit(-1, *FAR, 0),), "probe": FAR},
    ),
    Experiment(
        "bridge",
        "A thin bridge",
        {"view": "hierarchy", "classes": 2, "groups": 2, "linkage": "single"},
        "Single linkage finds two blobs of 30 points. We lay a thin line of 9 points between them. What are the two clusters now?",
        [
            "The blobs, sharing the bridge",
            "The bridge, and the blobs",
            "Nearly everything, and a stray or two",
        ],
        2,
        explain=lambda s, facts: (
            f"{facts['sizes'][1]} points against {facts['sizes'][0]}. Single linkage asks only for a chain of short steps, "
            "so the bridge joins the blobs and the cut just lops off the most isolated. Try Ward's linkage."
        ),
        claim=lambda s, facts: (
            (s.linkage, s.data, s.classes, facts["k"]) == ("single", "blobs", 2, 2)
            and s.edits == BRIDGE
            and facts["sizes"][0] <= 2
        ),
        then={"edits": BRIDGE},
    ),
    Challenge(
        "radius",
        "Part the moons",
        {"view": "density", **MOONS, "eps": 0.15},
        "Set ε and the points for a core so that DBSCAN finds just the two moons, with at most 15 points as noise.",
        claim=lambda s, facts: (
            s.has(MOONS)
            and facts["done"]
            and facts["clusters"] == 2
            and facts["left"] <= 15
            and facts["rand"] > 0.85
        ),
        explain=lambda s, facts: (
            f"ε = {num(s.dbscan_radius())} leaves {facts['left']} as noise. It is long enough to step along each moon and too short "
            "to cross between them. DBSCAN needs no k, but its window for ε can be narrow."
        ),
        solution={"eps": 0.35},
    ),
    Experiment(
        "bic",
        "More components, better model?",
        {"view": "probability", "start": 4},
        "Three Gaussians made these points. We fit six instead. What happens to the likelihood, and to BIC?",
        ["Both get better", "Only the likelihood gets better", "Both get worse"],
        1,
        explain=lambda s, facts: (
            f"The log-likelihood rises from {num(facts['by_k'][3][1], 4)} to {num(facts['log_likelihood'], 4)}, as extra "
            f"components fit chance clumps. BIC charges for each parameter, and worsens from {num(facts['by_k'][3][0], 4)} "
            f"to {num(facts['bic'], 4)}: it is lowest at k = 3."
        ),
        claim=_bic_objects,
        then={"k": 6, "chart": "bic"},
    ),
    Challenge(
        "collapse",
        "Break the likelihood",
        {"view": "probability", **BLOBS, "centers": (-2.2, -0.9, -1.3, -0.4, 1.8, 0.7)},
        "Drag a centre and play EM to the end, so that one component shrinks onto a single point. Leave the points alone.",
        claim=lambda s, facts: (
            s.has(BLOBS) and s.k == 3 and any(abs(held - 1) < 0.05 for held in facts["held"])
        ),
        explain=lambda s, facts: (
            "A Gaussian on one point can shrink for ever, and its density there grows without limit. Only a floor on the "
            f"variance holds the log-likelihood at {num(facts['log_likelihood'], 4)}. The likeliest mixture is useless."
        ),
        solution={"centers": (-1.8, -0.7, -2.5, 1.9, 1.8, 0.7)},
    ),
    Experiment(
        "judge",
        "Can a score pick the winner?",
        {"view": "compare", **CIRCLES},
        "DBSCAN finds the two rings, and k-means slices through both. Which gets the higher silhouette?",
        ["DBSCAN", "k-means", "They tie"],
        1,
        explain=lambda s, facts: (
            f"Its silhouette is {facts['scores']['silhouette']['kmeans']:.2f} against {num(facts['scores']['silhouette']['dbscan'], 2)}. "
            "The silhouette rewards compact clusters, as k-means does. A score without labels is one more "
            "definition of “cluster”, and no neutral judge."
        ),
        claim=_silhouette_errs,
    ),
]
