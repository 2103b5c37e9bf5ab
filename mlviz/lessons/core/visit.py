"""One visitor in one lesson: the operations that the browser sends, applied to the settings."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from mlviz.arrays import BadInput
from mlviz.data import edits
from mlviz.figures.blocks import Changes
from mlviz.lessons.core import state
from mlviz.lessons.core.lesson import Action, Lesson, S
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Number


@dataclass
class Visit(Generic[S]):
    lesson: Lesson[S]
    settings: S
    notice: str = ""
    past: deque[S] = field(default_factory=lambda: deque(maxlen=50))
    chosen: set[str] = field(default_factory=set)  # what the user has set, even if to a default
    _before_drag: S | None = None

    @property
    def released(self) -> S:
        """The settings without the gesture that is under way."""
        return self._before_drag or self.settings

    def apply(self, operations: Sequence[Sequence[Any]], dragging: bool = False) -> None:
        """A whole gesture, however many messages it takes, is one step of undo."""
        before = self.released
        if operations:
            self.notice = ""
        for kind, *arguments in operations:
            if kind == "undo":
                self.settings = before = self.past.pop() if self.past else self.settings
                continue
            try:
                self.settings = self._after(kind, *arguments)
            except BadInput as cause:
                self.notice = f"Not changed: {cause}"
        self._before_drag = before if dragging else None
        if not dragging and replace(self.settings, step=before.step) != before:
            self.past.append(before)

    def _after(self, kind: str, *arguments: Any) -> S:
        if kind == "try":
            self.chosen.clear()
            return state.begin(self.lesson, arguments[0], self.settings.upload)
        if kind == "reveal":
            return state.reveal(self.lesson, self.settings, arguments[0])
        changes = self._changes(kind, *arguments)
        self.chosen.update(changes)
        return state.change(self.lesson, self.settings, changes, self.chosen)

    def _changes(self, kind: str, *arguments: Any) -> Changes:
        """An operation meant for a view that has since gone changes nothing."""
        s, view = self.settings, self.lesson.view(self.settings.view)
        known = specs(type(s))
        drawing = getattr(s, "edits", None)
        match kind, arguments:
            case "set", [dict(changes)]:
                return {name: value for name, value in changes.items() if name in known}
            case "press", [label]:
                buttons = [each for each in (*view.controls, *view.more) if isinstance(each, Action)]
                return next((each.changes(s) for each in buttons if each.label == label), {})
            case "drag", [name, x, y] if view.on_drag:
                return view.on_drag(s, name, float(x), float(y))
            case "drag", [name, x, y] if name in known:
                spec = known[name]
                if isinstance(spec, Number):
                    return {name: min(max(round(x) if spec.whole else x, spec.low), spec.high)}
                return {name: (x, y)}
            case "add", [x, y, label] if drawing is not None:
                return {"edits": edits.added(drawing, x, y, label)}
            case "move", [row, x, y] if drawing is not None:
                label = next((edit.label for edit in drawing if edit.row == row), 0)
                return {"edits": edits.moved(drawing, edits.Edit(row, x, y, label))}
            case "erase", [row] if drawing is not None:
                return {"edits": edits.erased(drawing, row)}
        return {}
