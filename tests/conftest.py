"""Tests compute as the server does, on one BLAS thread."""

import mlviz.ui  # noqa: F401, I001
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")
