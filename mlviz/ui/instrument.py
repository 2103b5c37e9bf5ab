"""The live part of a lesson: one component, in one fragment. `web/channel.js` is the other end."""

import logging
import time
from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from mlviz import turns, work
from mlviz.lessons.core import render, wire
from mlviz.lessons.core.visit import Visit
from mlviz.ui import assets, fold
from mlviz.ui.visitor import Visitor, go_to, visitor

KEY = "instrument"


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "mlviz", js=(assets.WEB / "loader.js").read_text("utf-8"), isolate_styles=False
    )


def _receive() -> None:
    """Operations are numbered and resent until answered, so each is applied exactly once."""
    me, message = visitor(), st.session_state[KEY].get("message")
    if not message or message["epoch"] != me.epoch or me.visit is None:
        return
    operations = [operation for number, *operation in message["operations"] if number > me.applied]
    me.applied = max([me.applied, *(number for number, *_ in message["operations"])])
    me.answered, me.dragging, me.wants_steps = message["number"], message["dragging"], message["steps"]
    before = me.visit.released
    me.visit.apply([each for each in operations if each[0] not in ("scene", "leave", "below")], me.dragging)
    if scenes := sum(each[1] for each in operations if each[0] == "scene"):
        me.turn(scenes)
        if me.leaving_for:
            return
    if ["leave"] in operations:
        me.presenting = False
    if (not me.dragging and me.visit.settings is not before) or ["leave"] in operations:
        me.released(before)
    me.scrolled |= ["below"] in operations
    if ["below"] in operations or (not me.dragging and fold.follows_settings()):
        st.rerun([KEY, fold.KEY])


def _describe(visit: Visit[Any], dragging: bool, all_steps: bool) -> dict[str, Any]:
    s = replace(visit.settings, draft=dragging)
    try:
        return wire.describe(visit.lesson, s, render.draw(visit.lesson, s), all_steps)
    except Exception:
        # A class must never be left with a traceback and no controls to get out of it.
        logging.getLogger("mlviz").exception("Could not draw %s/%s", visit.lesson.id, s.view)
        apology = "mlviz has a fault with these settings. Undo, or change one, to go on."
        return wire.describe(visit.lesson, s, render.refusal(s, apology))


def _slide(me: Visitor) -> dict[str, Any]:
    stops, index = me.itinerary()
    title, notes = (stops[index].title, stops[index].notes) if index >= 0 else ("", "")
    return {"number": index + 1, "count": len(stops), "title": title, "notes": notes}


@st.fragment(key=KEY)
def instrument(addresses: dict[str, str]) -> None:
    me, bar = visitor(), st.empty()
    assert me.visit
    if me.leaving_for:
        go_to(me.leaving_for, present=True)
    due, shown = time.monotonic() + 0.3, False

    def show_progress(done: float, doing: str) -> None:
        nonlocal due, shown
        if time.monotonic() > due:
            due, shown = time.monotonic() + 0.15, True
            bar.progress(min(done, 1.0), doing)

    work.listener.set(show_progress)
    with turns.turn(me.dragging):
        message = _describe(me.visit, me.dragging, me.wants_steps)
    work.listener.set(None)
    me.wants_steps = False
    if shown:
        bar.empty()
    # The answer's number travels with the picture, so it cannot arrive before it.
    message |= {
        "assets": addresses,
        "epoch": me.epoch,
        "answered": me.answered,
        "applied": me.applied,
        "notice": me.visit.notice,
        "undo": bool(me.visit.past),
        "present": _slide(me) if me.presenting else None,
    }
    _component()(key=KEY, data=wire.encode(message), on_message_change=_receive)
