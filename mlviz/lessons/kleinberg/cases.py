"""For each method and axiom: the argument that it holds, or the five points on which it fails."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import squareform

from mlviz.arrays import Floats
from mlviz.figures.blocks import Changes
from mlviz.unsupervised.axioms import distances_for, transformed
from mlviz.unsupervised.kleinberg import Method, Partition, cluster

K, R, BETA = 2, 2.0, 0.3
EXAMPLES = {
    "count": Method("count", K),
    "distance": Method("distance", R),
    "fraction": Method("fraction", BETA),
    "kmeans": Method("kmeans", K),
}
LINE = np.abs(np.subtract.outer(*[np.array([0.0, 1, 2.5, 6, 7])] * 2))  # five points on a line
# Four points 10 apart, and e 11 from each. Then ab shrinks to 1 and cd to 2.
CROWD = (10.0, 10.0, 10.0, 11.0, 10.0, 10.0, 11.0, 10.0, 11.0, 11.0)
TIGHTER = (1.0, 10.0, 10.0, 11.0, 10.0, 10.0, 11.0, 2.0, 11.0, 11.0)

_ALSO = "It is rich, so it reaches every partition, and those with $k$ clusters are among them."
# An axiom holds exactly where there is an argument for it.
ARGUMENTS = {
    "count": {
        "scale": r"The method uses only the order of the distances, and $\alpha > 0$ keeps that order.",
        "consistent": "Every link that it made came before every pair between clusters. "
        "A legal move brings the first forward and sends the second back, so the same $k$ clusters form first.",
        "k-rich": "Put 1 within the $k$ target clusters and 10 between them. "
        "The short pairs are joined first, and they leave exactly those $k$ clusters.",
    },
    "distance": {
        "rich": "Put $r/2$ within the target's clusters and $2r$ between them. "
        "Exactly the pairs within clusters are joined.",
        "consistent": "Links were at most $r$ and can only shrink, so they stay. "
        "Pairs between clusters were beyond $r$ and can only grow, so none is joined.",
        "k-rich": _ALSO,
    },
    "fraction": {
        "scale": r"Both sides of $d(i,j) \le \beta \max d$ are multiplied by $\alpha$, so the same pairs pass.",
        "rich": r"Put 10 between the target's clusters and $5\beta$ within them. For one cluster, "
        r"make just one pair 10: a third point bridges it, so this needs $n \ge 3$.",
        "k-rich": _ALSO,
    },
    "kmeans": {
        "scale": r"The inertia of every partition is multiplied by $\alpha^2$, so the same one is least.",
        "k-rich": "Put 1 within the $k$ target clusters and 10 between them. The target costs $(n-k)/2$; "
        "any other partition into $k$ holds a long pair and costs more.",
    },
}
_FIXED = "It always returns $k$ clusters, so no distances give a partition with any other number."
FAILURES = {
    "count": {"rich": _FIXED},
    "distance": {
        "scale": "The distance $r$ is in the data's units. Change the units, and other pairs are within it."
    },
    "fraction": {
        "consistent": "Stretching a pair between clusters is legal, "
        "but a new longest pair raises the reach for all pairs."
    },
    "kmeans": {
        "rich": _FIXED,
        "consistent": "Shrinking parts of a cluster unevenly is legal, and can make a split of it the cheapest.",
    },
}


@dataclass(frozen=True, eq=False)
class Case:
    """The axiom demands that the method gives `wanted` on `after`."""

    before: Floats | None  # None where a target takes its place
    after: Floats
    wanted: Partition
    change: str
    by_hand: Changes  # the same case in the axiom's own view


def case_of(name: str, axiom: str) -> Case:
    method = EXAMPLES[name]
    common = {"method": name, "k": K, "r": R, "beta": BETA}
    if axiom in ("rich", "k-rich"):
        target = (0, 0, 1, 2, 2) if axiom == "rich" else (0, 1, 1, 0, 0)
        change = "Choose distances: near within the target's clusters, far between them."
        by_hand = {"view": "richness", "size": 5, "target": (*target, 0, 0, 0)}
        return Case(None, distances_for(target, method), target, change, common | by_hand)
    before = squareform(CROWD) if (name, axiom) == ("kmeans", "consistent") else LINE
    wanted = cluster(before, method).labels
    common |= {"before": tuple(squareform(before).tolist())}
    if axiom == "scale":
        by_hand = {"view": "scale", "alpha": 3}
        return Case(before, 3 * before, wanted, "Multiply every distance by 3.", common | by_hand)
    if name == "kmeans":
        after, change = squareform(TIGHTER), "Shrink ab and cd, both within a cluster: a legal move."
    else:
        after = transformed(before, wanted, 0.5, 1)
        after[0, -1] = after[-1, 0] = 20
        change = "Halve the distances within clusters and stretch ae: a legal move."
    typed = tuple(squareform(np.where(after == before, 0, after)).tolist())
    by_hand = {"view": "consistency", "shrink": 1, "stretch": 1, "after": typed}
    return Case(before, after, wanted, change, common | by_hand)
