"""Keeps the lecture in the browser's own storage, so that a reload or a restart does not lose it."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from mlviz.arrays import BadInput
from mlviz.lessons.core.lecture import from_markdown, to_markdown
from mlviz.ui.assets import WEB
from mlviz.ui.visitor import visitor

KEY = "lecture_store"


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("mlviz_store", js=(WEB / "store.js").read_text("utf-8"))


def _restore() -> None:
    me = visitor()
    try:
        me.lecture = from_markdown(st.session_state[KEY]["stored"]["text"], check_links=False)
    except BadInput as cause:
        me.lecture_fault = f"The lecture that this browser kept cannot be read. {cause}"


def lecture_store() -> None:
    me = visitor()
    data = {"text": to_markdown(me.lecture, ""), "version": me.lecture_version, "epoch": me.epoch}
    _component()(key=KEY, data=data, on_stored_change=_restore)
