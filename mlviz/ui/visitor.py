"""What the server keeps for one browser tab, and how it follows the address."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from mlviz.data.upload import Upload
from mlviz.lessons.core import links, state
from mlviz.lessons.core.lecture import Lecture, Stop, experiments_of
from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Choice
from mlviz.lessons.core.visit import Visit


@dataclass
class Visitor:
    epoch: str = field(default_factory=lambda: secrets.token_hex(4))  # tells a restarted server apart
    url: str = ""  # of our own frame, if the app is in one
    page: str = ""
    visit: Visit[Any] | None = None
    address: dict[str, str] = field(default_factory=dict)  # the query as last read or written
    carried: dict[str, Any] = field(default_factory=dict)  # the data choice that travels between lessons
    upload: Upload | None = None
    waiting: dict[str, str] = field(default_factory=dict)  # a link that needs a file
    private: dict[str, Any] = field(default_factory=dict)  # link → settings, where the link leaves some out
    presenting: bool = False
    before_experiments: Stop | None = None  # the scene that the clicker left for the first experiment
    scrolled: bool = False  # towards the theory, on this page
    leaving_for: Stop | None = None  # the scene that the clicker has asked for
    lecture: Lecture = field(default_factory=Lecture)
    lecture_version: str = ""  # changes when the lecture does, so that the browser stores it
    lecture_fault: str = ""
    # The message protocol: the last operation applied, and the last message answered.
    applied: int = 0
    answered: int = 0
    dragging: bool = False
    wants_steps: bool = False

    def arrive(self, lesson: Lesson[Any]) -> Visit[Any]:
        """A link outranks carried data, which outranks the default. Back and Forward arrive here too."""
        query, entering = st.query_params.to_dict(), self.page != lesson.id
        if self.visit and not entering and query == self.address:
            return self.visit
        settings, notice = links.from_query(lesson, query, self.upload)
        waiting = links.waits_for_file(query, self.upload)
        self.visit = Visit(lesson, self.private.get(links.to_link(lesson.id, settings), settings), notice)
        self.scrolled &= not entering
        self.page, self.address = lesson.id, query
        self.waiting = query if waiting else {}
        self.presenting = query.get("present") == "1" and not waiting
        opening = state.start(lesson, {"view": settings.view}, self.upload)
        if entering and not query.keys() & specs(lesson.settings).keys():
            brought = state.start(lesson, self._usable(lesson), self.upload, faults=[])
            if brought != settings:
                self.visit.settings = brought
                self.write_address()
        else:
            self._carry(opening)
        return self.visit

    def _usable(self, lesson: Lesson[Any]) -> dict[str, Any]:
        """The carried choices that this lesson offers."""
        known, opening = specs(lesson.settings), state.start(lesson, upload=self.upload)
        usable: dict[str, Any] = {}
        for source, names in (("data", state.DATA_SETTINGS), ("table", ("table",))):
            spec = known.get(source)
            if isinstance(spec, Choice) and self.carried.get(source) in spec.offered(opening):
                usable |= {
                    name: self.carried[name] for name in names if name in known and name in self.carried
                }
        return usable

    def _carry(self, before: Any) -> None:
        """A choice of data travels on, unless a view or an experiment made it."""
        assert self.visit
        now = self.visit.settings
        if state.carried(now) != state.carried(before) and (now.view, now.experiment) == (before.view, ""):
            self.carried |= state.carried(now)

    def released(self, before: Any) -> None:
        """After a change is complete."""
        self._carry(before)
        self.write_address()

    def take(self, upload: Upload) -> None:
        self.upload = upload
        self.private.clear()

    def keep(self, lecture: Lecture) -> None:
        self.lecture, self.lecture_version = lecture, secrets.token_hex(4)

    def itinerary(self) -> tuple[tuple[Stop, ...], int]:
        """The scenes that the clicker moves through, and the one on show; −1 before the first."""
        assert self.visit
        numbered = {str(number): number for number in range(1, len(self.lecture.stops) + 1)}
        if number := numbered.get(self.address.get("scene", "")):
            stops = enumerate(self.lecture.stops, 1)
            return tuple(
                replace(stop, query={**stop.query, "scene": str(i)}) for i, stop in stops
            ), number - 1
        lesson, current = self.visit.lesson, self.visit.settings.experiment
        ids = [each.id for each in lesson.experiments]
        return experiments_of(lesson.id).stops, ids.index(current) if current in ids else -1

    def turn(self, by: int) -> None:
        stops, index = self.itinerary()
        assert self.visit
        if index < 0:
            self.before_experiments = Stop(self.page, links.to_query(self.visit.settings))
        if 0 <= index + by < len(stops):
            self.leaving_for = stops[index + by]
        elif index + by == -1 and "scene" not in self.address and self.before_experiments:
            self.leaving_for = (
                self.before_experiments if self.before_experiments.lesson == self.page else None
            )

    def write_address(self) -> None:
        assert self.visit
        kept = {key: self.address[key] for key in ("scene",) if key in self.address}
        query = links.to_query(self.visit.settings) | kept | ({"present": "1"} if self.presenting else {})
        if links.needs_upload(query):
            recent = list(self.private.items())[-200:]
            self.private = dict(recent) | {links.to_link(self.page, self.visit.settings): self.visit.settings}
        if query != self.address:
            self.address = query
            st.query_params.from_dict(query)


def go_to(stop: Stop, present: bool = False) -> None:
    me = visitor()
    me.page, me.leaving_for = "", None
    st.switch_page(
        f"pages/{stop.lesson}.py", query_params={**stop.query, **({"present": "1"} if present else {})}
    )


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor()
    found: Visitor = st.session_state.visitor
    return found
