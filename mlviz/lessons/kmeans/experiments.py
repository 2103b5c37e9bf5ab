"""Misconceptions about k-means."""

from dataclasses import replace

import numpy as np

from mlviz.figures.words import num, pct
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.kmeans.ends import best_of_ten, shares
from mlviz.lessons.kmeans.settings import MAX_K, Settings
from mlviz.unsupervised.scores import adjusted_rand

BLOBS = {"data": "blobs", "n": 200, "noise": 0.2, "classes": 5, "seed": 1, "k": 5, "edits": ()}


def _best(s: Settings) -> float:
    return best_of_ten(s.dataset().X, s.k).inertia


def _trapped(s: Settings, facts: Facts) -> bool:
    finished = bool(s.centers) and facts["converged"] and min(facts["sizes"]) > 0
    return bool(s.has(BLOBS) and finished and facts["inertia"] >= 2 * _best(s))


def _unscaled(s: Settings) -> tuple[float, float]:
    """The adjusted Rand index without standardising, and the widest feature's share of the variance."""
    data, _ = replace(s, standardize=False).spaces()
    return adjusted_rand(data.y, best_of_ten(data.X, s.k).labels), shares(data.X).max()


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "converged",
        "Converged means optimal",
        {"view": "steps", "start": 0, "step": 0},
        "From here k-means lowers the inertia until no point wants to switch. Is it then as low as it can be?",
        ["Yes, always", "Within a few per cent", "It can be double or more"],
        2,
        claim=lambda s, facts: facts["inertia"] >= 2 * facts["best"] > 0,
        explain=lambda s, facts: (
            f"This run stops at {num(facts['inertia'])}, and another start reaches {num(facts['best'])}. "
            "Each step is best only with the other half held fixed, so k-means finds a local minimum."
        ),
        then={"view": "restarts", "start": 0},
    ),
    Challenge(
        "stuck",
        "Make k-means get stuck",
        {"view": "steps"},
        "Drag the centres, then play to the end. Make k-means stop at twice the best inertia or more, with no empty cluster.",
        claim=_trapped,
        explain=lambda s, facts: (
            f"Stuck at {num(facts['inertia'])}, against {num(_best(s))}. Every centre is the mean of its "
            "points and every point has its nearest centre. Only a long jump would help, and no step makes one."
        ),
        solution={"centers": (-1.6, 0.2, 2.1, -0.3, 1, 1.5, 0.6, -1.4, -0.1, -1.7)},
    ),
    Experiment(
        "lowest",
        "The lowest inertia picks k",
        {"view": "steps"},
        "There are five blobs. Try every k from 1 to 10, each with restarts: which k has the lowest inertia?",
        ["k = 1", "k = 5", "k = 10"],
        2,
        claim=lambda s, facts: (
            len(facts["inertias"]) == MAX_K > facts["peak"] and bool((np.diff(facts["inertias"]) < 0).all())
            if facts["peak"]
            else False
        ),
        explain=lambda s, facts: (
            f"Every extra centre lowers it: {num(facts['inertias'][facts['peak'] - 1])} at k = {facts['peak']}, "
            f"{num(facts['inertias'][-1])} at k = {MAX_K}, and 0 with a centre on each point. Look for an elbow "
            f"instead, or at the silhouette, which peaks at k = {facts['peak']}."
        ),
        then={"view": "choose", "k": MAX_K},
    ),
    Experiment(
        "noise",
        "k-means finds natural groups",
        {"view": "steps", "data": "uniform", "k": 4, "step": 0},
        "These points are uniform noise, with no groups at all. What will k-means make of them?",
        ["It never converges", "Silhouette near 0", "Tidy clusters, silhouette over 0.3"],
        2,
        claim=lambda s, facts: (
            s.data == "uniform"
            and not s.edits
            and min(facts["sizes"]) > 0
            and (facts["silhouette"] or 0) > 0.3
        ),
        explain=lambda s, facts: (
            f"It cuts the noise into {s.k} tidy cells, with a silhouette of {facts['silhouette']:.2f}. k-means "
            "cannot answer “no groups”. Compare a score with what noise would get, not with 0."
        ),
        then={"view": "choose"},
    ),
    Experiment(
        "shape",
        "A better search would fix it",
        {"view": "steps", "data": "stretched", "classes": 3, "noise": 0.3, "k": 3},
        "k-means cuts across these three long groups. Would a perfect search for the least inertia find them?",
        ["Yes: this run is just stuck", "No: they have more inertia"],
        1,
        claim=lambda s, facts: (
            s.data == "stretched"
            and s.k == s.classes
            and not s.edits
            and facts["class_inertia"] > 1.1 * facts["inertia"]
        ),
        explain=lambda s, facts: (
            f"The true groups have inertia {num(facts['class_inertia'])}, and the cut across them only "
            f"{num(facts['inertia'])}. The fault is in the objective, which favours round clusters. "
            "No number of restarts can mend that."
        ),
        then={"view": "classes", "data": "stretched"},
    ),
    Experiment(
        "units",
        "Units do not matter",
        {"view": "classes", "data": "wine"},
        "k-means uses all 13 measurements of these wines. What if we first rescale each to standard deviation 1?",
        ["The same clusters", "A worse match", "A far better match"],
        2,
        claim=lambda s, facts: (
            (s.data, s.use, s.standardize) == ("wine", "all", True) and facts["ari"] > _unscaled(s)[0] + 0.2
        ),
        explain=lambda s, facts: (
            f"The adjusted Rand index jumps from {_unscaled(s)[0]:.2f} to {facts['ari']:.2f}. Proline is measured "
            f"in hundreds, so it made up {pct(_unscaled(s)[1])} of the squared distances and drowned the rest."
        ),
        then={"standardize": True},
    ),
]
