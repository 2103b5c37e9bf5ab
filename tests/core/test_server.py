"""How the server's process is tuned."""

import gc
import socket
import weakref

import pytest

from mlviz.ui import assets, memory
from mlviz.ui.sockets import send_at_once


class Tab:
    """In a cycle, as Streamlit's session state is."""

    def __init__(self):
        self.itself = self


@pytest.fixture
def freezer(monkeypatch):
    """Every collection counts as slow."""
    monkeypatch.setattr(memory, "SLOW", -1)
    monkeypatch.setattr(memory, "THAW", float("inf"))
    memory.shorten_collections.__wrapped__()
    yield
    gc.callbacks.pop()
    gc.unfreeze()


def test_a_tab_that_was_open_in_a_freeze_is_freed_by_the_thaw(freezer, monkeypatch):
    tab = Tab()
    seen = weakref.ref(tab)
    gc.collect()
    del tab
    gc.collect()
    assert seen() is not None
    monkeypatch.setattr(memory, "THAW", -1)
    gc.collect()
    assert seen() is None


def test_a_frozen_socket_also_sends_at_once(freezer):
    with socket.socket() as listening:
        gc.collect()
        send_at_once.__wrapped__()
        assert listening.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_both_rewrites_match_the_installed_plotly():
    script = (assets._package("plotly") / "package_data" / "plotly.min.js").read_bytes()
    rewritten = assets._quick_to_start(script)
    for mark in (b"this, (function () {", b".registerRest=()=>"):
        assert rewritten.count(mark) == script.count(mark) + 1
