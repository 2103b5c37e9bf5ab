"""What surrounds every page: its title, styles and the menu."""

from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.lessons.course import COURSE, themes
from mlviz.ui.assets import WEB
from mlviz.ui.memory import shorten_collections
from mlviz.ui.sockets import send_at_once
from mlviz.ui.store import lecture_store
from mlviz.ui.upload import upload_dialog


@cache
def _styles() -> str:
    return f"<style>{(WEB / 'page.css').read_text('utf-8')}</style>"


def frame(title: str) -> DeltaGenerator:
    """Returns the menu bar, for a page to add its own buttons."""
    send_at_once()
    shorten_collections()
    st.set_page_config(page_title=title, page_icon=WEB / "icon.png", layout="wide")
    st.html(_styles())
    bar = st.container(key="menu", horizontal=True, vertical_alignment="center", gap="small")
    bar.page_link("app.py", label="**mlviz**")
    for theme, names in themes().items():
        menu = bar.popover(theme, type="tertiary")
        for name in names:
            menu.page_link(f"pages/{name}.py", label=COURSE[name].title)
    bar.space("stretch")
    if bar.button("Your table", type="tertiary", icon=":material/upload_file:"):
        upload_dialog()
    bar.page_link("pages/lecture.py", label="Lecture", icon=":material/list:")
    with bar:
        lecture_store()
    return bar
