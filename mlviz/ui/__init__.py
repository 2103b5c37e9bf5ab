"""The only part of mlviz that imports Streamlit."""

import os
import sys

from mlviz.ui import memory

# Our matrices are small, and idle BLAS threads spin: they would cost several times the work itself.
# This must come before NumPy loads.
for _pool in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_pool, "1")

memory.keep_heap_small()

# An answer changes threads many times, and each time waits this long behind a running fit.
sys.setswitchinterval(0.0025)
