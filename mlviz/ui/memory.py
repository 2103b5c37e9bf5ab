"""Keep the server small, and its pauses for garbage collection short."""

import ctypes
import gc
import os
import platform
from dataclasses import dataclass, field
from functools import cache
from time import monotonic

SLOW = 0.05  # seconds for a full collection
THAW = 300  # seconds between those that look at everything

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@dataclass
class Freezer:
    """Walking the libraries' objects stops all visitors for 0.2 s, and a class would cause it every 12 s.

    So the survivors of a slow collection are frozen. Open tabs are among them, and the thaw frees closed ones.
    """

    began: float = 0.0
    thawed: float = field(default_factory=monotonic)

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] < 2:
            return
        if phase == "start":
            self.began = monotonic()
            if self.began - self.thawed > THAW:
                self.thawed = self.began
                gc.unfreeze()
            return
        if monotonic() - self.began > SLOW:
            gc.freeze()
        if _glibc:
            _glibc.malloc_trim(0)  # gaps in the heap go back to the system


@cache
def shorten_collections() -> None:
    gc.callbacks.append(Freezer())


def keep_heap_small() -> None:
    """Must come before NumPy loads."""
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # one small array would hold a 2 MB page
    if _glibc:
        # Each run has a new thread. By default threads get heaps of their own, and each keeps its peak size.
        _glibc.mallopt(-8, 1)  # M_ARENA_MAX
        # Large arrays stay out of the heap, where they leave gaps.
        _glibc.mallopt(-3, 2**20)  # M_MMAP_THRESHOLD
        _glibc.mallopt(-1, 2**23)  # M_TRIM_THRESHOLD
