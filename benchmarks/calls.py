"""As Python calls: from an operation to the encoded answer, and reading a table."""

import io
import random
import subprocess
import sys
import time
from statistics import median

import numpy as np
import pandas as pd

from benchmarks.cases import Case, Operation, Times
from mlviz.lessons.core import render, wire
from mlviz.lessons.core.visit import Visit


def _call(case: Case, operation: Operation) -> float:
    visit, began = Visit(case.lesson, case.settings), time.process_time()
    visit.apply([operation])
    wire.encode(wire.describe(case.lesson, visit.settings, render.draw(case.lesson, visit.settings)))
    return 1000 * (time.process_time() - began)


def call_times(case: Case, seed: int) -> Times:
    """In ms of CPU."""
    rng = random.Random(seed)
    render.draw(case.lesson, case.settings)
    # First, since the search for further sliders computes what each option shows.
    others = {name: _call(case, operation) for name, operation in case.others(rng).items()}
    live = {
        name: median(_call(start, each) for each in operations)
        for name, (start, operations) in case.all_live(rng, 5).items()
    }
    return Times(live, others)


def csv_of(rows: int) -> bytes:
    """Ten measurements and a class."""
    rng = np.random.default_rng(rows)
    y = rng.integers(0, 3, rows)
    table = pd.DataFrame(rng.normal(size=(rows, 10)) + y[:, None], columns=list("abcdefghij")).round(4)
    file = io.BytesIO()
    table.assign(kind=np.array(["ant", "bee", "wasp"])[y]).to_csv(file, index=False)
    return file.getvalue()


_READ = """
import sys, threading, time, psutil
from mlviz.data.table import read_bytes
content = sys.stdin.buffer.read()
read_bytes(content[:5000])
me = psutil.Process()
sizes = [me.memory_info().rss]
def watch():
    while True:
        sizes.append(me.memory_info().rss)
        time.sleep(0.005)
threading.Thread(target=watch, daemon=True).start()
began = time.perf_counter()
read_bytes(content)
print(time.perf_counter() - began, (max(sizes) - sizes[0]) / 1e6)
"""


def reading(rows: int) -> tuple[float, float]:
    """Seconds, and the rise of memory in MB, in a process of its own."""
    done = subprocess.run([sys.executable, "-c", _READ], input=csv_of(rows), capture_output=True, check=True)
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes
