"""Home: the course as cards, and a map of how the lessons relate."""

import threading
from functools import cache

import streamlit as st

from mlviz.lessons.course import COURSE, load, themes
from mlviz.ui import assets
from mlviz.ui.course_map import course_map
from mlviz.ui.frame import frame
from mlviz.ui.visitor import visitor

_THEMES = {
    "Foundations": "What a model is, and how data changes a belief.",
    "Classification": "**Supervised** learning: each example comes with the right answer, and the aim is to predict it for new ones.",
    "Clustering": "**Unsupervised** learning: there are no answers, and the aim is to find structure in the examples themselves.",
}


@cache
def _warm_up() -> None:
    """Import scikit-learn while the first visitor reads."""
    threading.Thread(target=load, args=("svm",), daemon=True).start()


def _card(name: str, number: int, web: str) -> None:
    with st.container(border=True, key=f"card-{name}", gap="xxsmall", height="stretch"):
        picture = f'<img src="{web}/thumbnails/{name}.webp" alt="" style="width:100%;aspect-ratio:4/3;object-fit:contain;background:white;border-radius:.4rem">'
        st.html(picture)
        st.page_link(f"pages/{name}.py", label=f"**{number} · {COURSE[name].title}**")
        st.caption(COURSE[name].question)


def show_home() -> None:
    frame("mlviz: machine learning that you can drag")
    visitor().page = ""
    web = assets.addresses()["web"]
    st.space("small")
    words, picture = st.columns([2, 3], gap="large", vertical_alignment="center")
    words.title("Machine learning that you can drag", anchor=False)
    words.markdown(
        "Twelve live lessons, each with the picture, the formula, the code and the data in one place."
    )
    words.page_link("pages/regression.py", label="**Start with lesson 1**", icon=":material/arrow_forward:")
    picture.markdown(f"<div>{course_map()}</div>", unsafe_allow_html=True)
    for theme, names in themes().items():
        st.header(theme, anchor=False)
        st.markdown(_THEMES[theme])
        for column, name in zip(st.columns(5), names, strict=False):
            with column:
                _card(name, list(COURSE).index(name) + 1, web)
    _warm_up()
