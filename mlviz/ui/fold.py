"""Below the fold: Theory, Code and Data. Only the open tab is computed."""

from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from mlviz.data.csv_out import to_csv
from mlviz.lessons.core import render
from mlviz.lessons.core.script import abridged, notebook
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.course import COURSE
from mlviz.ui.visitor import visitor

KEY = "fold"
SHOWN_LINES = 600  # highlighting more makes the page stutter


def follows_settings() -> bool:
    return st.session_state.get("tab") in ("Code", "Data")


@cache
def _theory(lesson: str) -> str:
    return files(f"mlviz.lessons.{lesson}").joinpath("theory.md").read_text("utf-8")


def _code(visit: Visit[Any]) -> None:
    lesson, s = visit.lesson, visit.settings
    if render.scene_of(lesson, s).refused:
        st.info("There is no result to reproduce yet: the readout says why.")
        return
    text, name = lesson.view(s.view).script(s), f"{lesson.id}_{s.view}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Script", text, f"{name}.py", on_click="ignore", icon=":material/download:")
        cells = notebook(COURSE[lesson.id].title, text)
        st.download_button("Notebook", cells, f"{name}.ipynb", on_click="ignore", icon=":material/download:")
        st.caption("Runs without mlviz, on the current settings and data, and prints the numbers above.")
    listing = abridged(text) if text.count("\n") > SHOWN_LINES else text
    # A shortened listing would not run, so `page.css` takes away its copy button.
    with st.container(key="listing" if listing == text else "abridged"):
        if listing != text:
            st.caption("The data is shortened here. Download the script or the notebook to run it.")
        st.code(listing, height=620)


def _data(visit: Visit[Any]) -> None:
    scene = render.scene_of(visit.lesson, visit.settings)
    table = scene.rows() if scene.rows else scene.data.frame() if scene.data else None
    if table is None:
        st.info("There are no rows behind this picture.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{visit.lesson.id}.csv"
        st.download_button(
            "CSV", lambda: to_csv(table), name, "text/csv", on_click="ignore", icon=":material/download:"
        )
        st.text(
            " ".join([scene.data.credit, *scene.data.notes])
            if scene.data
            else "Computed from the settings above."
        )
    st.dataframe(table, hide_index=True)


@st.fragment(key=KEY)
def fold() -> None:
    visit = visitor().visit
    assert visit
    theory, code, data = st.tabs(["Theory", "Code", "Data"], key="tab", on_change="rerun")
    if theory.open:
        text = _theory(visit.lesson.id)
        # The first paragraphs have to do until the page is scrolled, so that the picture comes first.
        theory.markdown(text if visitor().scrolled else text.partition("$")[0].rpartition(" ")[0], width=820)
    elif code.open:
        with code:
            _code(visit)
    else:
        with data:
            _data(visit)
