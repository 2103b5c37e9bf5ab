"""The best partition of a table for each k, which two views compare with."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.lessons.utility.settings import MAX_K
from mlviz.unsupervised.partitions import EXACT_UP_TO, best_partitions, move_scores
from mlviz.work import remember


@dataclass(frozen=True, eq=False)
class Best:
    partitions: Ints  # row k − 1 has k clusters
    gains: Floats  # the utility of each, before it is divided by k
    exact: bool

    @property
    def utilities(self) -> Floats:
        return self.gains / np.arange(1, len(self.gains) + 1)


@remember(50)
def best_of(has: Floats) -> Best:
    """For every k if the search is exact, and otherwise up to MAX_K."""
    exact = len(has) <= EXACT_UP_TO
    partitions = best_partitions(has, len(has) if exact else MAX_K)
    # Moving item 0 to where it is scores the partition as it stands.
    gains = [
        move_scores(has, labels, k + 1, divide=False)[0, labels[0]] for k, labels in enumerate(partitions)
    ]
    return Best(partitions, np.array(gains), exact)
