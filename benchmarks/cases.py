"""What is timed: every live control and handle of every view, with values that no cache has seen."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mlviz.figures.blocks import Canvas
from mlviz.figures.chart import Chart
from mlviz.lessons.core import links, render, state
from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Number
from mlviz.lessons.course import load


@dataclass(frozen=True)
class Case:
    lesson: Lesson[Any]
    settings: Any

    @property
    def name(self) -> str:
        return f"{self.lesson.id}/{self.settings.view}"

    @property
    def link(self) -> str:
        return links.to_link(self.lesson.id, self.settings)

    def changes(self, rng: random.Random, count: int) -> dict[str, list[list[Any]]]:
        """Control → operations, as the browser would send them."""
        s, view = self.settings, self.lesson.view(self.settings.view)
        found: dict[str, list[list[Any]]] = {}
        for name in (*view.controls, *view.more):
            spec = specs(type(s)).get(name) if isinstance(name, str) else None
            if isinstance(spec, Number) and spec.live and (spec.when is None or spec.when(s)):
                found[str(name)] = [
                    ["set", {name: value}] for value in _near(spec, getattr(s, str(name)), rng, count)
                ]
        for block in _leaves(render.scene_of(self.lesson, s).stage):
            if isinstance(block, Canvas):
                strokes = [rng.randrange(len(block.pixels)) for _ in range(count)]
                found["paint"] = [
                    ["set", {block.name: f"{block.pixels[:i]}f{block.pixels[i + 1 :]}"}] for i in strokes
                ]
            if not isinstance(block, Chart) or not (block.x.range and block.y.range):
                continue
            places = [
                [_within(block.x.range, block.x.log, rng), _within(block.y.range, block.y.log, rng)]
                for _ in range(count)
            ]
            for handle in block.handles[:1]:
                found[f"handle {handle.name}"] = [
                    [
                        "drag",
                        handle.name,
                        handle.x if handle.along == "y" else x,
                        handle.y if handle.along == "x" else y,
                    ]
                    for x, y in places
                ]
            rows = [
                int(mark["meta"]["rows"][0])
                for mark in block.marks
                if len(mark.get("meta", {}).get("rows", ()))
            ]
            if block.editable and rows:
                found["point"] = [["move", rows[0], x, y] for x, y in places]
        return found


def _leaves(block: Any) -> list[Any]:
    return (
        [leaf for child in block.blocks for leaf in _leaves(child)] if hasattr(block, "blocks") else [block]
    )


def _within(ends: tuple[float, float], log: bool, rng: random.Random) -> float:
    share = rng.uniform(0.25, 0.75)
    return float(ends[0] * (ends[1] / ends[0]) ** share if log else ends[0] + share * (ends[1] - ends[0]))


def _near(spec: Number, now: float, rng: random.Random, count: int) -> list[float]:
    """Within a factor of 1.5 on a log scale, and otherwise within a fifth of the range."""
    reach = max((spec.high - spec.low) / 5, 2 * spec.whole)
    low, high = (now / 1.5, now * 1.5) if spec.log else (now - reach, now + reach)
    low, high = max(low, spec.low), min(high, spec.high)
    if not spec.whole:
        return [rng.uniform(low, high) for _ in range(count)]
    others = [
        value for value in range(int(low), int(high) + 2) if value != now and spec.low <= value <= spec.high
    ]
    return list(rng.sample(others, min(count, len(others))))


def cases(names: list[str], times: int = 1) -> Iterator[Case]:
    """Each view at its default size; or, where it has a size, at `times` that (or its largest)."""
    for lesson in map(load, names):
        for view in lesson.views:
            s = state.start(lesson, {"view": view.id})
            size = specs(lesson.settings).get("n")
            if times == 1:
                yield Case(lesson, s)
            elif (
                isinstance(size, Number)
                and "n" in (*view.controls, *view.more)
                and (not size.when or size.when(s))
            ):
                yield Case(lesson, state.change(lesson, s, {"n": min(times * s.n, int(size.high))}))
