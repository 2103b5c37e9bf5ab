"""Computations take turns, and none can hold the others up for good."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlviz import turns, work


def in_turn(function, *arguments):
    with turns.turn():
        return function(*arguments)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as threads:
        yield threads


@pytest.fixture
def patient(monkeypatch):
    """Nobody starts beside a running job, and every job makes way when it can."""
    monkeypatch.setattr(turns, "OVERRUN", 600)
    monkeypatch.setattr(turns, "SLICE", -1)


def test_only_one_computes_at_a_time(pool, patient):
    inside, most = [], []

    def job(name):
        for _ in range(5):
            inside.append(name)
            threading.Event().wait(0.001)
            most.append(len(inside))
            inside.remove(name)
            work.progress(0, "")

    list(pool.map(lambda name: in_turn(job, name), range(8)))
    assert most == [1] * 40


def test_a_short_job_ends_within_a_long_one(pool, patient):
    started, short_done = threading.Event(), threading.Event()

    def long():
        started.set()
        while not short_done.wait(0.001):
            work.progress(0, "")
        return "long"

    first = pool.submit(in_turn, long)
    started.wait()
    pool.submit(in_turn, short_done.set)
    assert first.result(60) == "long"


def test_a_job_that_never_makes_way_is_joined(pool):
    both = threading.Barrier(2, timeout=60)
    assert sorted(pool.map(lambda _: in_turn(both.wait), range(2))) == [0, 1]


def test_visitors_share_one_computation_without_deadlock(pool, patient):
    calls = []

    @work.remember(1)
    def slow():
        calls.append(1)
        for _ in range(20):
            threading.Event().wait(0.001)
            work.progress(0, "")
        return 7

    assert list(pool.map(lambda _: in_turn(slow), range(8), timeout=60)) == [7] * 8
    assert calls == [1]


def test_a_failure_ends_its_turn(pool, patient):
    with pytest.raises(ZeroDivisionError):
        in_turn(lambda: 1 / 0)
    assert pool.submit(in_turn, abs, -2).result(60) == 2
