"""A lecture is a list of links with notes, saved as Markdown. docs/formats.md describes the file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import parse_qsl, urlencode

from mlviz.arrays import BadInput
from mlviz.lessons.core import links, state
from mlviz.lessons.course import COURSE, load

FORMAT = 1
MAX_SCENES = 200
MAX_BYTES = 2_000_000
_LINK = re.compile(r"\[[^\]]*\]\((?:[^\s?()]*/)?(?P<lesson>[\w-]+)(?:\?(?P<query>[^\s()]*))?\)")


@dataclass(frozen=True)
class Stop:
    """One scene of a lecture."""

    lesson: str
    query: Mapping[str, str]
    title: str = ""
    notes: str = ""


@dataclass(frozen=True)
class Lecture:
    title: str = "My lecture"
    stops: tuple[Stop, ...] = ()

    def adding(self, *stops: Stop) -> "Lecture":
        return replace(self, stops=self.stops + stops)

    def check(self) -> None:
        """A lecture that could be built but not opened again would be lost work."""
        if len(self.stops) > MAX_SCENES or len(to_markdown(self, "").encode()) > 0.9 * MAX_BYTES:
            raise BadInput(
                f"A lecture holds at most {MAX_SCENES} scenes and {MAX_BYTES // 10**6} MB. Save this one and start another."
            )


@cache
def experiments_of(name: str) -> Lecture:
    """A lesson's ready-made lecture."""
    lesson = load(name)
    stops = (
        Stop(name, links.to_query(state.begin(lesson, each.id)), each.title) for each in lesson.experiments
    )
    return Lecture(COURSE[name].title, tuple(stops))


def escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[\\`*_\[\]<>#&$|~@]|:(?=\S)|(?<=www)\.|^[-+=]", r"\\\g<0>", text, flags=re.M)


def _unescaped(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)


def to_markdown(lecture: Lecture, base: str) -> str:
    """`base` is the app's address, ending in a slash. Reading ignores it."""
    parts = [f"# {escaped(lecture.title)}", f"<!-- mlviz lecture, format {FORMAT} -->"]
    for number, stop in enumerate(lecture.stops, 1):
        parts.append(f"## {number}. {escaped(stop.title)}")
        parts.append(f"[Open in {COURSE[stop.lesson].title}]({base}{stop.lesson}?{urlencode(stop.query)})")
        if stop.notes:
            parts.append("\n".join(f"> {line}".rstrip() for line in escaped(stop.notes).split("\n")))
    return "\n\n".join(parts) + "\n"


def _stop(title: str, line: str, check_links: bool) -> Stop:
    found = _LINK.fullmatch(line)
    if not found:
        raise BadInput("a scene's link, such as [Open](svm?C=10), should come here")
    if found["lesson"] not in COURSE:
        raise BadInput(f"there is no lesson “{found['lesson'][:30]}”")
    pairs = parse_qsl(found["query"] or "", keep_blank_values=True)
    query = {name: text for name, text in pairs if name not in links.PAGE_KEYS}
    if (
        check_links
        and not links.needs_upload(query)
        and (notice := links.from_query(load(found["lesson"]), query)[1])
    ):
        raise BadInput(f"in the link, {notice.partition(': ')[2].removesuffix('.')}")
    return Stop(found["lesson"], query, title)


def from_markdown(text: str, check_links: bool = True) -> Lecture:
    """Raises BadInput that names the line at fault."""
    if len(text) > MAX_BYTES:
        raise BadInput(f"A lecture file is at most {MAX_BYTES // 10**6} MB.")
    title: str | None = None
    heading: tuple[int, str] | None = None  # a scene that still waits for its link
    stops: list[Stop] = []
    notes: list[list[str]] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = line.rstrip()
        try:
            if version := re.fullmatch(r"<!-- mlviz lecture, format (\d{1,9}) -->", line):
                if int(version[1]) > FORMAT:
                    raise BadInput("this lecture was saved by a newer mlviz")
            elif not line:
                if notes and notes[-1]:
                    notes[-1].append("")
            elif title is None:
                if line != "#" and not line.startswith("# "):
                    raise BadInput("a lecture starts with its title, as in “# Week 3”")
                title = _unescaped(line[2:])
            elif heading:
                stops.append(_stop(heading[1], line, check_links))
                notes.append([])
                heading = None
            elif line == "##" or line.startswith("## "):
                if len(stops) == MAX_SCENES:
                    raise BadInput(f"a lecture holds at most {MAX_SCENES} scenes")
                heading = number, _unescaped(re.sub(r"^\d+\.( |$)", "", line[3:]))
            elif not stops or ((found := _LINK.fullmatch(line)) and found["lesson"] in COURSE):
                raise BadInput("a scene's heading, as in “## 1. Margins”, should come before this")
            else:
                notes[-1].append(_unescaped(re.sub(r"^> ?", "", line)))
        except BadInput as fault:
            raise BadInput(f"Line {number}: {fault}.") from None
    if heading:
        raise BadInput(f"Line {heading[0]}: this scene has no link.")
    if title is None:
        raise BadInput("The file is empty.")
    noted = (replace(stop, notes="\n".join(lines).strip()) for stop, lines in zip(stops, notes, strict=True))
    return Lecture(title, tuple(noted))
