"""What the server keeps for one browser tab, and how it follows the address."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from mlviz.data.upload import Upload
from mlviz.lessons.core import links, state
from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.visit import Visit


@dataclass
class Visitor:
    epoch: str = field(default_factory=lambda: secrets.token_hex(4))  # tells a restarted server apart
    page: str = ""
    visit: Visit[Any] | None = None
    address: dict[str, str] = field(default_factory=dict)  # the query as last read or written
    carried: dict[str, Any] = field(default_factory=dict)  # the data choice that travels between lessons
    upload: Upload | None = None
    presenting: bool = False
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
        self.visit = Visit(lesson, settings, notice)
        self.page, self.address, self.presenting = lesson.id, query, query.get("present") == "1"
        if entering and not query.keys() & specs(lesson.settings).keys():
            brought = state.start(lesson, self._usable(lesson), self.upload, faults=[])
            if brought != settings:
                self.visit.settings = brought
                self.write_address()
        return self.visit

    def _usable(self, lesson: Lesson[Any]) -> dict[str, Any]:
        """The carried choices that this lesson offers."""
        known, opening = specs(lesson.settings), state.start(lesson, upload=self.upload)
        usable: dict[str, Any] = {}
        for source, names in (("data", state.DATA_SETTINGS), ("table", ("table",))):
            if source in known and self.carried.get(source) in known[source].offered(opening):  # type: ignore[attr-defined]
                usable |= {
                    name: self.carried[name] for name in names if name in known and name in self.carried
                }
        return usable

    def released(self, before: Any) -> None:
        """After a change is complete: the address follows, and a new choice of data travels on."""
        assert self.visit
        now = self.visit.settings
        if state.carried(now) != state.carried(before) and (now.view, now.experiment) == (before.view, ""):
            self.carried |= state.carried(now)
        self.write_address()

    def write_address(self) -> None:
        assert self.visit
        kept = {key: self.address[key] for key in ("scene",) if key in self.address}
        query = links.to_query(self.visit.settings) | kept | ({"present": "1"} if self.presenting else {})
        if query != self.address:
            self.address = query
            st.query_params.from_dict(query)


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor()
    found: Visitor = st.session_state.visitor
    return found
