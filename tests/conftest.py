"""Tests compute as the server does, on one BLAS thread, and property tests are seeded."""

import sklearn  # noqa: F401  (loads the thread pools that are limited below)
from hypothesis import settings
from threadpoolctl import threadpool_limits

from mlviz.ui import memory

memory.SLOW = float("inf")  # some tests run pages in this process, and Hypothesis cannot see frozen objects
threadpool_limits(1)
settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")
