"""Costly work: done once for all visitors, with progress on the page."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from mlviz import turns

P = ParamSpec("P")
R = TypeVar("R")

listener: ContextVar[Callable[[float, str], None] | None] = ContextVar("listener", default=None)


def progress(done: float, doing: str) -> None:
    """Report the share done, from 0 to 1, to the page if there is one. Other visitors get their turn here."""
    turns.make_way()
    if report := listener.get():
        report(done, doing)


class Postponed(Exception):
    """A costly result was asked for `if_known`, and is not."""


_only_known: ContextVar[bool] = ContextVar("only_known", default=False)


def if_known(result: Callable[[], R], hurried: bool = True) -> R | None:
    """The result. When `hurried`, it is None at once unless all that it needs is remembered already."""
    token = _only_known.set(hurried)
    try:
        return result()
    except Postponed:
        return None
    finally:
        _only_known.reset(token)


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)


def _key(value: object) -> Hashable:
    if isinstance(value, np.ndarray):
        if value.dtype.hasobject:
            return tuple(value.ravel().tolist()), value.shape
        return hashlib.sha1(value.tobytes(), usedforsecurity=False).digest(), value.shape, value.dtype.str
    return value


def remember(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last `size` results, which callers must not change. Arrays are keyed by content.

    Visitors who ask for the same result at the same time wait for one computation.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        guard = threading.Lock()

        @wraps(function)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> R:
            key = (*map(_key, args), *((name, _key(value)) for name, value in kwargs.items()))
            with guard:
                if _only_known.get() and not (key in entries and entries[key].result):
                    raise Postponed
                entry = entries.setdefault(key, _Entry())
                entries.move_to_end(key)
                if len(entries) > size:
                    entries.popitem(last=False)
            with turns.holding(entry.lock):
                if not entry.result:
                    turns.make_way()
                    entry.result.append(function(*args, **kwargs))
                return cast(R, entry.result[0])

        return remembered

    return decorate
