"""Settings as the query of an address, and back."""

from collections.abc import Mapping
from urllib.parse import urlencode

from mlviz.data.edits import ERASED
from mlviz.data.upload import Upload
from mlviz.lessons.core.lesson import Lesson, S
from mlviz.lessons.core.settings import Settings, specs
from mlviz.lessons.core.specs import Drawing, Numbers, to_text
from mlviz.lessons.core.state import DATA_SETTINGS, start

MAX_VALUE = 60_000  # characters
# Read by the page or by Streamlit, not by a lesson.
PAGE_KEYS = ("present", "scene", "embed", "embed_options")


def needs_upload(query: Mapping[str, str]) -> bool:
    return "upload" in (query.get("data"), query.get("table"))


def waits_for_file(query: Mapping[str, str], upload: Upload | None) -> bool:
    """Whether the link was made on a table other than the one at hand."""
    return needs_upload(query) and (
        upload is None or query.get("file", upload.fingerprint) != upload.fingerprint
    )


def to_query(s: Settings) -> dict[str, str]:
    """Every setting is spelled out, so that a later change of defaults cannot alter the link."""
    query = {name: to_text(getattr(s, name)) for name in specs(type(s))}
    if not (s.upload and needs_upload(query)):
        return query
    # A moved row, or a centre that started on one, would give rows away. Drawn points are the user's own.
    for name, spec in specs(type(s)).items():
        if isinstance(spec, Drawing):
            query[name] = to_text(
                tuple(edit for edit in getattr(s, name) if edit.row < 0 or edit.label == ERASED)
            )
        elif isinstance(spec, Numbers) and not spec.whole:
            del query[name]
    return query | {"file": s.upload.fingerprint}


def to_link(lesson: str, s: Settings) -> str:
    """Relative to the app's address."""
    return f"{lesson}?{urlencode(to_query(s))}"


def from_query(lesson: Lesson[S], query: Mapping[str, str], upload: Upload | None = None) -> tuple[S, str]:
    """The settings of a link, and a notice of whatever had to fall back to its default."""
    known = specs(lesson.settings)
    faults = [
        f"{name[:20]} is not a setting here" for name in query if name not in (*known, *PAGE_KEYS, "file")
    ]
    values = {name: text for name, text in query.items() if name in known}
    if waits_for_file(query, upload):
        values = {name: text for name, text in values.items() if name not in (*DATA_SETTINGS, "table")}
    wrong = {name: "is too long" for name, text in values.items() if len(text) > MAX_VALUE}
    if "view" in values and lesson.view(values["view"]).id != values["view"]:
        wrong["view"] = "is not one of the views"
    if values.get("experiment") and not lesson.experiment(values["experiment"]):
        wrong["experiment"] = "is not one of the experiments"
    faults += [f"{name} {fault}" for name, fault in wrong.items()]
    usable = {name: text for name, text in values.items() if name not in wrong}
    # A short link that names an experiment, and no view, stands for that experiment's scene.
    named = None if "view" in usable else lesson.experiment(usable.get("experiment", ""))
    s = start(lesson, {**(named.settings if named else {}), **usable}, upload, faults)
    if needs_upload(query) and not needs_upload(to_query(s)):
        return (
            s,
            "This link was made on an uploaded table, and needs that file and its label. Open it with “Your table”.",
        )
    if not faults:
        return s, ""
    others = f"; and {len(faults) - 3} more" if len(faults) > 3 else ""
    return s, f"Defaults stand in for parts of this link: {'; '.join(faults[:3])}{others}."
