"""One computation at a time, with short ones first.

NumPy lets go of Python's lock at every small step. Threads that compute at once then spend most of their
time handing it over, and a busy class falls ever further behind.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

SLICE = 0.04  # seconds after which a job makes way, when it can
OVERRUN = 0.15  # and after which the next one starts beside it


@dataclass(eq=False)
class _Job:
    due: float = 0.0  # the earliest goes next
    began: float = 0.0  # its present turn
    served: float = 0.0
    patience: float = 0.0
    go: threading.Event = field(default_factory=threading.Event)


class _Queue:
    def __init__(self) -> None:
        self.guard = threading.Lock()
        self.waiting: list[_Job] = []
        self.running: _Job | None = None

    def _next(self) -> None:
        self.running = min(self.waiting, key=lambda job: job.due, default=None)
        if self.running:
            self.waiting.remove(self.running)
            self.running.began = monotonic()
            self.running.go.set()

    def enter(self, job: _Job) -> None:
        with self.guard:
            # Newcomers overtake a long job, but only for a while.
            job.due = monotonic() + job.patience + min(job.served / 4, 0.2)
            job.go.clear()
            self.waiting.append(job)
            if self.running in (None, job):
                self._next()
        while not job.go.wait(OVERRUN / 2):
            with self.guard:
                if self.running and monotonic() - self.running.began > OVERRUN:
                    self._next()

    def leave(self, job: _Job) -> None:
        with self.guard:
            if self.running is job:
                self._next()


_queue = _Queue()
_job: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def turn(draft: bool = False) -> Iterator[None]:
    """A draft gives way to other work, since a drag can do with fewer redraws."""
    job = _Job(patience=0.25 * draft)
    _queue.enter(job)
    token = _job.set(job)
    try:
        yield
    finally:
        _job.reset(token)
        _queue.leave(job)


def make_way() -> None:
    """Let others in, if this thread has had its slice of a turn."""
    if (job := _job.get()) and (held := monotonic() - job.began) > SLICE:
        job.served += held
        _queue.enter(job)


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """While it waits for the lock, a thread gives up its turn, which the lock's owner may need."""
    job = _job.get()
    if not lock.acquire(blocking=job is None):
        assert job
        _queue.leave(job)
        lock.acquire()
        _queue.enter(job)
    try:
        yield
    finally:
        lock.release()
