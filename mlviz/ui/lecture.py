"""Building a lecture: the dialog that adds a scene, and the page that orders, saves and opens them."""

from dataclasses import replace

import streamlit as st

from mlviz.arrays import BadInput
from mlviz.lessons.core import links
from mlviz.lessons.core.lecture import Lecture, Stop, escaped, experiments_of, from_markdown, to_markdown
from mlviz.lessons.course import COURSE
from mlviz.ui.frame import frame
from mlviz.ui.share import base_address
from mlviz.ui.visitor import go_to, visitor

MAX_TITLE, MAX_NOTES = 120, 4000


def _keep(lecture: Lecture) -> bool:
    me = visitor()
    try:
        lecture.check()
    except BadInput as cause:
        me.lecture_fault = str(cause)
        return False
    me.keep(lecture)
    return True


def _show_fault() -> None:
    me = visitor()
    if me.lecture_fault:
        st.error(escaped(me.lecture_fault))
        me.lecture_fault = ""


@st.dialog("Add this scene to your lecture")
def add_scene_dialog() -> None:
    me = visitor()
    assert me.visit
    lesson, s = me.visit.lesson, me.visit.settings
    experiment = lesson.experiment(s.experiment)
    suggested = experiment.title if experiment else f"{COURSE[lesson.id].title}: {lesson.view(s.view).label}"
    with st.form("scene", border=False):
        title = st.text_input("Title", suggested, max_chars=MAX_TITLE)
        notes = st.text_area("Notes", max_chars=MAX_NOTES)
        if links.needs_upload(links.to_query(s)):
            st.info(
                "A saved lecture will not hold your table, nor rows or handles that you moved. Keep the file with it."
            )
        pressed = st.form_submit_button(f"Add as scene {len(me.lecture.stops) + 1}", type="primary")
    if pressed and _keep(me.lecture.adding(Stop(lesson.id, links.to_query(s), title.strip(), notes.strip()))):
        st.rerun()
    _show_fault()


def _place(stop: Stop | None, at: int, instead_of: int | None = None) -> None:
    """Take one scene out, put one in, or both, which moves it."""
    lecture = visitor().lecture
    stops = [each for index, each in enumerate(lecture.stops) if index != instead_of]
    if stop:
        stops.insert(at, stop)
    if stop is None or instead_of is None:
        st.session_state.removed = None if stop else (lecture.stops[at], at)
    _keep(replace(lecture, stops=tuple(stops)))


def _edit(index: int | None, field: str, key: str) -> None:
    lecture, text = visitor().lecture, st.session_state[key].strip()
    if index is None:
        _keep(replace(lecture, title=text))
    else:
        stops = (
            replace(stop, **{field: text}) if i == index else stop for i, stop in enumerate(lecture.stops)
        )
        _keep(replace(lecture, stops=tuple(stops)))


def _field(label: str, value: str, index: int | None, field: str) -> None:
    """Python owns the text: the widget is set from the lecture on every run."""
    key = f"{field}-{index}"
    st.session_state[key] = value
    if field == "notes":
        st.text_area(
            label,
            key=key,
            on_change=_edit,
            args=(index, field, key),
            height="content",
            placeholder="Notes",
            label_visibility="collapsed",
        )
    else:
        st.text_input(
            label,
            key=key,
            on_change=_edit,
            args=(index, field, key),
            label_visibility="visible" if index is None else "collapsed",
        )


def _open_file() -> None:
    me, file = visitor(), st.session_state.lecture_file
    if file is None:
        return
    try:
        opened = from_markdown(file.getvalue().decode("utf-8-sig"))
    except UnicodeDecodeError as fault:
        line = fault.object[: fault.start].count(b"\n") + 1
        me.lecture_fault = f"Not opened. Line {line}: this is not UTF-8 text."
    except BadInput as cause:
        me.lecture_fault = f"Not opened. {cause}"
    else:
        _replace(opened)


def _replace(lecture: Lecture) -> None:
    me = visitor()
    st.session_state.replaced = me.lecture if me.lecture.stops else None
    me.keep(lecture)


def _add_experiments() -> None:
    name, st.session_state.ready_made = st.session_state.ready_made, None
    if name:
        _keep(visitor().lecture.adding(*experiments_of(name).stops))


def _present(stop: Stop, number: int) -> None:
    go_to(replace(stop, query={**stop.query, "scene": str(number)}), present=True)


def _scene(index: int, stop: Stop, count: int) -> None:
    number = index + 1
    with st.container(border=True, gap="xsmall"):
        row = st.container(horizontal=True, vertical_alignment="center")
        row.markdown(f"**{number}** · {COURSE[stop.lesson].title}", width="stretch")
        if row.button("Present from here", key=f"from-{index}", type="tertiary", icon=":material/slideshow:"):
            _present(stop, number)
        for label, icon, to in (("Up", "arrow_upward", index - 1), ("Down", "arrow_downward", index + 1)):
            row.button(
                label,
                f"{label}-{index}",
                on_click=_place,
                args=(stop, to, index),
                type="tertiary",
                icon=f":material/{icon}:",
                disabled=not 0 <= to < count,
            )
        row.button(
            "Remove",
            f"remove-{index}",
            on_click=_place,
            args=(None, index, index),
            type="tertiary",
            icon=":material/delete:",
        )
        _field(f"Title of scene {number}", stop.title, index, "title")
        _field(f"Notes of scene {number}", stop.notes, index, "notes")


def show_lecture() -> None:
    frame("Lecture · mlviz")
    me = visitor()
    me.page, lecture = "lecture", me.lecture
    st.title("Your lecture")
    _show_fault()
    side, scenes = st.columns([1, 2], gap="large")
    with side:
        _field("Title", lecture.title, None, "title")
        row, empty = st.container(horizontal=True), not lecture.stops
        if row.button("Present", type="primary", icon=":material/slideshow:", disabled=empty):
            _present(lecture.stops[0], 1)
        row.download_button(
            "Save",
            to_markdown(lecture, base_address()),
            "lecture.md",
            "text/markdown",
            icon=":material/download:",
            disabled=empty,
            on_click="ignore",
        )
        row.button("Clear", on_click=_replace, args=(Lecture(),), disabled=empty)
        if st.session_state.get("replaced"):
            row.button(
                "Bring back",
                on_click=_replace,
                args=(st.session_state.replaced,),
                icon=":material/undo:",
                help="The lecture before you last opened or cleared one",
            )
        st.selectbox(
            "Add a lesson's experiments",
            COURSE,
            None,
            lambda name: COURSE[name].title,
            key="ready_made",
            on_change=_add_experiments,
        )
        st.file_uploader("Open a saved lecture", key="lecture_file", on_change=_open_file, max_upload_size=2)
        st.caption("This browser keeps the lecture as you build it. Save it to take it to another computer.")
    with scenes:
        if removed := st.session_state.get("removed"):
            st.button(
                "Put back the scene that you removed", on_click=_place, args=removed, icon=":material/undo:"
            )
        if empty:
            st.info(
                "No scenes yet. Set up a picture in any lesson and press **Add scene**, or add a lesson's experiments."
            )
        for index, stop in enumerate(lecture.stops):
            _scene(index, stop, len(lecture.stops))
