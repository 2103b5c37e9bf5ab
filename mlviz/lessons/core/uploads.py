"""Where an uploaded table can go."""

from typing import Any

from mlviz.data.upload import Upload
from mlviz.lessons.core import state
from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.core.settings import specs


def opening(lesson: Lesson[Any], upload: Upload, current: Any = None) -> Any:
    """Settings that show the table in the current view, or else in the first that takes it. None if none does."""
    known = specs(lesson.settings)
    # What does not depend on the data stays as the user has set it.
    kept = {
        name: getattr(current, name)
        for name, spec in known.items()
        if current and name not in (*state.DATA_SETTINGS, "table", "experiment", "guess")
        if not {"data", "table"} & set(spec.reset_by)
    }
    for values in (kept, *({"view": view.id} for view in lesson.views)):
        view = lesson.view(values.get("view", ""))
        for source in ("data", "table"):
            if source in known and source in (*view.controls, *view.more):
                s = state.start(lesson, {**values, source: "upload"}, upload, faults=[])
                when = known[source].when
                if getattr(s, source) == "upload" and (when is None or when(s)):
                    return s
    return None
