"""How settings begin and change. Every value passes its spec, wherever it comes from."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from mlviz.arrays import BadInput
from mlviz.data.upload import Upload
from mlviz.figures.blocks import Changes
from mlviz.lessons.core.lesson import Experiment, Lesson, S
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Choice, to_text

# These choose the data, and follow the user from lesson to lesson.
DATA_SETTINGS = ("data", "n", "noise", "classes", "seed", "x", "y", "standardize", "edits")
NO_ANSWER = 9  # the guess of someone who only asked to see the answer


def _declared(lesson: Lesson[S], view: str, upload: Upload | None) -> S:
    chosen = lesson.view(view)
    return lesson.settings(**{**lesson.opens_with, **chosen.opens_with}, view=chosen.id, upload=upload)


def _applied(lesson: Lesson[S], s: S, changes: Changes, faults: list[str] | None) -> S:
    """Set the values in order of declaration, so that options can depend on earlier settings."""
    declared = _declared(lesson, changes.get("view", s.view), s.upload)
    before, changed = s, {name for name, new in changes.items() if to_text(new) != to_text(getattr(s, name))}
    for name, spec in specs(lesson.settings).items():
        value = getattr(declared if changed.intersection(spec.reset_by) else before, name)
        if spec.pick and changed.intersection(spec.reset_by) and not isinstance(spec, Choice):
            value = spec.pick(s)
        if name in changes:
            try:
                value = spec.parse(to_text(changes[name]), s)
            except BadInput as fault:
                if faults is None:
                    raise BadInput(f"{spec.label or name} {fault}.") from None
                faults.append(f"{name} {fault}")
        if isinstance(spec, Choice) and value not in (offered := spec.offered(s)):
            default = getattr(declared, name)
            value = default if default in offered else spec.pick(s) if spec.pick else next(iter(offered), "")
        if value != getattr(before, name):
            s = replace(s, **{name: value})
            changed.add(name)
    return s


def start(
    lesson: Lesson[S],
    values: Changes | None = None,
    upload: Upload | None = None,
    faults: list[str] | None = None,
) -> S:
    """A view's defaults with `values` over them. A bad value raises, or is listed in `faults` and skipped."""
    values = values or {}
    return _applied(lesson, _declared(lesson, values.get("view", ""), upload), values, faults)


def change(lesson: Lesson[S], s: S, changes: Changes, chosen: Collection[str] = ()) -> S:
    """The settings after a user's change, with whatever it resets. `chosen` names what they set earlier."""
    if changes.get("view", s.view) != s.view:
        s = _switched(lesson, s, changes["view"], chosen)
    return _applied(lesson, s, changes, None)


def _switched(lesson: Lesson[S], s: S, view: str, chosen: Collection[str]) -> S:
    """Another view opens on its own defaults, but for what the user has chosen."""
    old, new = start(lesson, {"view": s.view}, s.upload), start(lesson, {"view": view}, s.upload)
    touched = {name for name in specs(lesson.settings) if getattr(s, name) != getattr(old, name)}
    touched.update(name for name in chosen if name in DATA_SETTINGS or name == "table")
    if touched & {"data", "x", "y", "edits"}:
        following = (
            name for name, spec in specs(lesson.settings).items() if spec.pick and "data" in spec.reset_by
        )
        touched.update(DATA_SETTINGS, following)
    untouched = {name: getattr(new, name) for name in specs(lesson.settings) if name not in touched}
    differing = {name: value for name, value in untouched.items() if value != getattr(s, name)}
    return _applied(lesson, s, differing, [])


def begin(lesson: Lesson[S], experiment: str, upload: Upload | None = None) -> S:
    """The scene of an experiment, before its answer."""
    chosen = lesson.experiment(experiment)
    return start(lesson, {**chosen.settings, "experiment": chosen.id} if chosen else {}, upload)


def reveal(lesson: Lesson[S], s: S, guess: int = NO_ANSWER) -> S:
    """After a prediction, or after "Show me" in a challenge."""
    chosen = lesson.experiment(s.experiment)
    if chosen is None:
        return s
    if isinstance(chosen, Experiment):
        return change(lesson, s, {**chosen.then, "experiment": chosen.id, "guess": guess})
    return change(
        lesson,
        begin(lesson, chosen.id, s.upload),
        {**chosen.solution, "experiment": chosen.id, "guess": guess},
    )


def carried(s: Any) -> dict[str, Any]:
    """The data choice of these settings, for the next lesson."""
    return {name: getattr(s, name) for name in (*DATA_SETTINGS, "table") if hasattr(s, name)}
