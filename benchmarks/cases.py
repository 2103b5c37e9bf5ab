"""What is timed: every control and handle of every view, with values that no cache has seen."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mlviz.figures.blocks import Canvas, Cards, leaves
from mlviz.figures.chart import Axis, Chart
from mlviz.lessons.core import links, render, state
from mlviz.lessons.core.lesson import Action, Lesson
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Choice, Number, Spec, Toggle
from mlviz.lessons.course import load

Operation = list[Any]  # as the browser sends it


@dataclass(frozen=True)
class Times:
    """By control: ms for a change, and redraws a second in a drag."""

    live: dict[str, float]
    others: dict[str, float]
    rates: dict[str, float] = field(default_factory=dict)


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

    def after(self, changes: dict[str, Any]) -> "Case":
        return Case(self.lesson, state.change(self.lesson, self.settings, changes))

    def controls(self) -> dict[str, Spec | Action]:
        """Those in sight."""
        s, view = self.settings, self.lesson.view(self.settings.view)
        listed: dict[str, Spec | Action] = {}
        for each in (*view.controls, *view.more):
            listed |= {each: specs(type(s))[each]} if isinstance(each, str) else {each.label: each}
        return {name: each for name, each in listed.items() if each.when is None or each.when(s)}

    def live(self, rng: random.Random, count: int) -> dict[str, list[Operation]]:
        """Whatever reports during a drag: sliders, the first handle of each chart, a point and the canvas."""
        found = {
            name: [["set", {name: value}] for value in _near(spec, self.settings, name, rng, count)]
            for name, spec in self.controls().items()
            if isinstance(spec, Number) and spec.live
        }
        for block in leaves(render.scene_of(self.lesson, self.settings).stage):
            if isinstance(block, Canvas):
                inked = (rng.randrange(len(block.pixels)) for _ in range(count))
                found["paint"] = [
                    ["set", {block.name: f"{block.pixels[:i]}f{block.pixels[i + 1 :]}"}] for i in inked
                ]
            elif isinstance(block, Chart) and block.x.range and block.y.range:
                found |= _drags(block, rng, count)
        return found

    def others(self, rng: random.Random) -> dict[str, Operation]:
        """Each option, switch and button, each slider that waits for release, and a card."""
        s, found = self.settings, dict[str, Operation]()
        for name, spec in self.controls().items():
            values: list[Any] = []
            if isinstance(spec, Action):
                found[name] = ["press", name]
            elif isinstance(spec, Choice):
                values = list(spec.offered(s))[: 2 if name in ("x", "y") else None]
            elif isinstance(spec, Toggle):
                values = [False, True]
            elif isinstance(spec, Number) and not spec.live:
                values = _near(spec, s, name, rng, 1)
            found |= {f"{name}={each}": ["set", {name: each}] for each in values if each != getattr(s, name)}
        for block in leaves(render.scene_of(self.lesson, s).stage):
            if isinstance(block, Cards) and block.name:
                found["card"] = ["drag", block.name, block.piles[0].cards[0].item, 1]
        return found

    @property
    def restore(self) -> Operation:
        return ["set", {name: getattr(self.settings, name) for name in specs(self.lesson.settings)}]

    def all_live(self, rng: random.Random, count: int) -> dict[str, tuple["Case", list[Operation]]]:
        """Those of this case, and those that one of its options brings into sight, each with its own case."""
        found = {name: (self, operations) for name, operations in self.live(rng, count).items()}
        seen = set(found)
        for option, (kind, *arguments) in self.others(rng).items():
            if kind == "set":
                case = self.after(arguments[0])
                for name, operations in case.live(rng, count).items():
                    if name not in seen:
                        seen.add(name)
                        found[f"{name} with {option}"] = case, operations
        return found


def _drags(chart: Chart, rng: random.Random, count: int) -> dict[str, list[Operation]]:
    across, up = (Axis(range=ends) for ends in chart.tiling.bounds) if chart.tiling else (chart.x, chart.y)
    places, found = [(_within(across, rng), _within(up, rng)) for _ in range(count)], {}
    for handle in chart.handles[:1]:
        found[f"handle {handle.name}"] = [
            [
                "drag",
                handle.name,
                handle.x if handle.along == "y" else x,
                handle.y if handle.along == "x" else y,
            ]
            for x, y in places
        ]
    rows = [row for mark in chart.marks for row in mark.get("meta", {}).get("rows", ())]
    if chart.editable and rows:
        found["point"] = [["move", int(rows[0]), x, y] for x, y in places]
    return found


def _within(axis: Axis, rng: random.Random) -> float:
    assert axis.range
    (low, high), share = axis.range, rng.uniform(0.25, 0.75)
    return float(low * (high / low) ** share if axis.log else low + share * (high - low))


def _near(spec: Number, s: Any, name: str, rng: random.Random, count: int) -> list[float]:
    """Within a factor of 1.5 on a log scale, and otherwise within a fifth of the range."""
    now = spec.control(s).get("value", getattr(s, name))
    reach = max((spec.high - spec.low) / 5, 2 * spec.whole)
    low, high = (now / 1.5, now * 1.5) if spec.log else (now - reach, now + reach)
    low, high = max(low, spec.low), min(high, spec.high)
    if not spec.whole:
        return [rng.uniform(low, high) for _ in range(count)]
    others = [
        each for each in range(int(low), int(high) + 2) if each != now and spec.low <= each <= spec.high
    ]
    return list(rng.sample(others, min(count, len(others))))


def cases(names: list[str]) -> Iterator[Case]:
    """Each view as it opens."""
    for lesson in map(load, names):
        yield from (Case(lesson, state.start(lesson, {"view": view.id})) for view in lesson.views)


def enlarged(case: Case) -> Case | None:
    """With ten times the points or, failing that, its most points or its largest table or pictures."""
    controls = case.controls()
    if isinstance(size := controls.get("n") or controls.get("size"), Number) and size.live:
        name = "n" if "n" in controls else "size"
        return case.after({name: min(10 * getattr(case.settings, name), int(size.high))})
    for name, largest in (
        ("table", "votes"),
        ("pictures", "clothing"),
        ("data", "cancer"),
        ("people", "10000"),
    ):
        if isinstance(spec := controls.get(name), Choice) and largest in spec.offered(case.settings):
            return case.after({name: largest})
    return None
