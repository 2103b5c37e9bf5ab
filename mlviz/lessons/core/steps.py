"""Which steps of a long history are played."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def evenly(steps: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spread from the first to the last."""
    return [steps[i] for i in np.linspace(0, len(steps) - 1, min(len(steps), most)).round().astype(int)]


def tapering(steps: Sequence[T], most: int) -> list[T]:
    """All of the first ones, where most happens, then ever fewer, and the last."""
    if len(steps) <= most:
        return list(steps)
    later = np.geomspace(most // 2, len(steps) - 1, most // 2).round().astype(int)
    return [steps[i] for i in sorted({*range(most // 2), *later.tolist()})]
