"""The only part of mlviz that imports Streamlit."""

import ctypes
import os
import platform
import sys

# Our matrices are small, and idle BLAS threads spin: they would cost several times the work itself.
# This must come before NumPy loads.
for _pool in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_pool, "1")

# Each run has a new thread. By default glibc gives threads heaps of their own, and each keeps its peak size.
if platform.libc_ver()[0] == "glibc":
    ctypes.CDLL(None).mallopt(-8, 1)  # M_ARENA_MAX

# An answer changes threads many times, and each time waits this long behind a running fit.
sys.setswitchinterval(0.0025)
