"""A lesson's page, in screen order."""

import streamlit as st

from mlviz.lessons.course import COURSE, load
from mlviz.ui import assets
from mlviz.ui.fold import fold
from mlviz.ui.frame import frame
from mlviz.ui.instrument import instrument
from mlviz.ui.visitor import visitor


def show(name: str) -> None:
    frame(f"{COURSE[name].title} · mlviz")
    visitor().arrive(load(name))
    with st.container(key="live", gap=None):
        instrument(assets.addresses())
    fold()
