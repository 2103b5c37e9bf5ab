"""Where an uploaded table can go."""

from typing import Any

from mlviz.data.upload import Upload
from mlviz.lessons.core import state
from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.core.settings import specs


def opening(lesson: Lesson[Any], upload: Upload, view: str = "") -> Any:
    """Settings that show the table in this view, or else in the first that takes it. None if none does."""
    for each in (lesson.view(view), *lesson.views):
        for source in ("data", "table"):
            if source in specs(lesson.settings) and source in (*each.controls, *each.more):
                s = state.start(lesson, {"view": each.id, source: "upload"}, upload, faults=[])
                when = specs(lesson.settings)[source].when
                if getattr(s, source) == "upload" and (when is None or when(s)):
                    return s
    return None
