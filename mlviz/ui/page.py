"""A lesson's page, in screen order."""

import streamlit as st

from mlviz.lessons.course import COURSE, load
from mlviz.ui import assets
from mlviz.ui.fold import fold
from mlviz.ui.frame import frame
from mlviz.ui.instrument import instrument
from mlviz.ui.lecture import add_scene_dialog
from mlviz.ui.share import share_dialog
from mlviz.ui.visitor import visitor


def show(name: str) -> None:
    bar, me = frame(f"{COURSE[name].title} · mlviz"), visitor()
    with st.spinner("Loading the lesson"):
        lesson = load(name)
    me.arrive(lesson)
    if bar.button("Add scene", type="tertiary", icon=":material/playlist_add:"):
        add_scene_dialog()
    if bar.button("Share", type="tertiary", icon=":material/qr_code:"):
        share_dialog()
    if bar.button("Present", type="tertiary", icon=":material/slideshow:"):
        me.presenting = True
        me.write_address()
    with st.container(key="live", gap=None):
        instrument(assets.addresses())
    fold()
