"""What the browser is sent: scenes, controls and the current experiment, as one JSON message."""

import base64
import json
from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.figures.chart import Chart
from mlviz.figures.field import Png
from mlviz.figures.palette import COLORS, SYMBOLS
from mlviz.lessons.core.lesson import Action, Challenge, Lesson, Reel, S, Scene
from mlviz.lessons.core.settings import specs
from mlviz.lessons.course import COURSE

# What the stage needs of a chart, besides its Plotly figure.
_AROUND = ("description", "title", "height", "phone_height", "handles", "editable", "brushes", "tiling")


def _compact(array: NDArray[Any]) -> NDArray[Any]:
    """32 bits a number, unless that would move a point by a visible part of the picture."""
    if array.dtype.kind != "f":
        return array.astype("<i4")
    if array.size and not np.isnan(high := np.fmax.reduce(array, axis=None)):
        low = np.fmin.reduce(array, axis=None)
        size = max(abs(low), abs(high))
        if size and not (1e-30 < size < 1e30 and high - low > 1e-3 * size):
            return array.astype("<f8")
    return array.astype("<f4")


def encode(message: dict[str, Any]) -> bytes:
    """Arrays and pictures go into a pool, keyed by content, so the steps of a history share them."""
    pool: dict[str, Any] = {}

    def pooled(kind: str, content: bytes, shape: tuple[int, ...] = ()) -> dict[str, str]:
        key = f"{hash((kind, content, shape)):x}"
        if key not in pool:
            pool[key] = [kind, base64.b64encode(content).decode(), shape]
        return {"$": key}

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            if value.dtype.kind not in "fiub" or value.ndim == 0:
                return value.tolist()
            array = _compact(value)
            return pooled(array.dtype.str[1:], array.tobytes(), array.shape)
        if isinstance(value, Png):
            return pooled("png", value.content)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Chart):
            return {"kind": "Chart", **value.figure(), **{name: getattr(value, name) for name in _AROUND}}
        if is_dataclass(value):
            return {"kind": type(value).__name__, **vars(value)}
        if isinstance(value, range):
            return list(value)
        raise TypeError(f"{type(value).__name__} cannot be sent to the browser")

    body = json.dumps(message, default=plain, allow_nan=False, separators=(",", ":"))
    return f'{body[:-1]},"pool":{json.dumps(pool, separators=(",", ":"))}}}'.encode()


def _frame(scene: Scene) -> dict[str, Any]:
    notes = scene.data.notes if scene.data else ()
    return {"stage": scene.stage, "readout": scene.readout, "caption": scene.caption, "notes": notes}


def _controls(s: Any, listed: Any) -> list[dict[str, Any]]:
    controls = []
    for each in listed:
        spec = each if isinstance(each, Action) else specs(type(s))[each]
        if spec.when and not spec.when(s):
            continue
        if isinstance(spec, Action):
            controls.append({"kind": "Action", "name": spec.label, "label": spec.label})
        else:
            about = {"name": each, "label": spec.label, "help": spec.help, "value": getattr(s, each)}
            controls.append(about | spec.control(s))
    return controls


def _experiment(lesson: Lesson[S], s: S, scene: Scene) -> dict[str, Any] | None:
    chosen = lesson.experiment(s.experiment)
    if chosen is None:
        return None
    about = {"id": chosen.id, "title": chosen.title, "question": chosen.question, "guess": s.guess}
    if not isinstance(chosen, Challenge):
        about |= {"options": chosen.options, "answer": chosen.answer}
        if not s.guess:
            return about
    try:
        holds = not scene.refused and chosen.claim(s, scene.facts)
        return about | {"explanation": chosen.explain(s, scene.facts) if holds else ""}
    except LookupError:  # the user has moved on to a scene without these facts
        return about | {"explanation": ""}


def describe(lesson: Lesson[S], s: S, drawn: Scene | Reel, all_steps: bool = False) -> dict[str, Any]:
    """The whole instrument. The other steps of a history go only when the player asks for them."""
    view, reel = lesson.view(s.view), None
    if isinstance(drawn, Reel):
        index = drawn.index(s.step)
        scene = drawn.at(index)
        # The same id means the same history, so the browser can keep the steps that it has.
        # It hashes their text, since Python gives the numbers −1 and −2 one hash.
        same = repr(replace(s, step=0, guess=0)), s.upload
        frames = [_frame(drawn.at(step)) for step in range(drawn.count)] if all_steps else None
        reel = {
            "id": f"{hash(same):x}",
            "count": drawn.count,
            "step": index,
            "seconds": drawn.seconds,
            "frames": frames,
        }
    else:
        scene = drawn
    return {
        "lesson": lesson.id,
        "title": COURSE[lesson.id].title,
        "question": COURSE[lesson.id].question,
        "palette": {"colors": COLORS, "symbols": SYMBOLS},
        "view": view.id,
        "views": [(each.id, each.label) for each in lesson.views],
        "experiments": [(each.id, each.title, isinstance(each, Challenge)) for each in lesson.experiments],
        "experiment": _experiment(lesson, s, scene),
        "controls": _controls(s, view.controls),
        "more": _controls(s, view.more),
        "frame": _frame(scene),
        "reel": reel,
    }
