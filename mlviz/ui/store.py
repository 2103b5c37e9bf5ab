"""What only the browser knows: the lecture in its storage, which outlives a reload, and its true address."""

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


def _locate() -> None:
    """In a frame, `st.context.url` is the address of the page around it."""
    visitor().url = st.session_state[KEY]["url"]["href"]


def lecture_store() -> None:
    me = visitor()
    data = {
        "text": to_markdown(me.lecture, ""),
        "version": me.lecture_version,
        "epoch": me.epoch,
        "url": me.url or st.context.url,
    }
    _component()(key=KEY, data=data, on_stored_change=_restore, on_url_change=_locate)
