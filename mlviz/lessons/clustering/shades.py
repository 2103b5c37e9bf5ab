"""Colours for any number of clusters."""

import numpy as np

from mlviz.arrays import Ints
from mlviz.figures.palette import COLORS


def recycled(labels: Ints) -> Ints:
    """Clusters beyond the palette reuse its colours, and so its traces."""
    return np.where(labels < 0, -1, labels % len(COLORS))
