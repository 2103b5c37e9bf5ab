"""Every view, with each option and the ends of each range, on awkward data: a picture or a sentence."""

import json
import random
import re
from dataclasses import replace

import pytest

from mlviz.lessons.core import links, render, state
from mlviz.lessons.core.lesson import Action
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Choice, Number, Toggle
from mlviz.lessons.core.visit import Visit
from tests.helpers import VIEWS, awkward_uploads, charts, sent

DRAWINGS = {
    "no points": "",
    "one point": "-1_0_0_0",
    "one class": "-1_0_0_1~-2_1_1_1~-3_2_0_1",
    "coincident": "-1_1_1_0~-2_1_1_1~-3_1_1_0~-4_1_1_1",
    "a class left out": "-1_0_0_0~-2_1_0.5_0~-3_0_1_0~-4_2_2_2~-5_3_2_2~-6_2_1_2",
}


def check(lesson, s, case):
    try:
        message = sent(lesson, s)
        assert not re.search(r"\bnan\b", json.dumps([message["frame"], message["experiment"]]), re.I), (
            "NaN on screen"
        )
        if s.upload is None:
            assert links.from_query(lesson, links.to_query(s)) == (replace(s, draft=False), "")
    except Exception as error:
        error.add_note(f"{case}: {links.to_link(lesson.id, s)}")
        raise


def extremes(s, name):
    spec = specs(type(s))[name]
    if spec.when and not spec.when(s):
        return []
    if isinstance(spec, Choice):
        return list(spec.offered(s))[: 3 if name in ("x", "y") else None]
    if isinstance(spec, Number):
        return [spec.low, spec.high]
    return [False, True] if isinstance(spec, Toggle) else []


def names_of(view):
    return [each for each in (*view.controls, *view.more) if isinstance(each, str)]


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_each_option_and_end_of_range(lesson, view):
    opening, seen = state.start(lesson, {"view": view.id}), set()
    frontier = [opening]
    for s in frontier:  # a choice may bring further controls into sight
        for name in names_of(view):
            for value in extremes(s, name):
                if (name, value) not in seen and value != getattr(s, name):
                    seen.add((name, value))
                    changed = state.change(lesson, s, {name: value})
                    check(lesson, changed, f"{name}={value}")
                    if not isinstance(specs(type(s))[name], Number):
                        frontier.append(changed)
    check(lesson, replace(opening, draft=True), "a draft")
    check(lesson, replace(opening, step=0), "the first step")


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_awkward_data(lesson, view):
    rng, cases = random.Random(0), {}
    for source in {"data", "table"} & specs(lesson.settings).keys() & set(names_of(view)):
        for case, upload in awkward_uploads().items():
            cases[case] = state.start(lesson, {"view": view.id, source: "upload"}, upload, [])
    if "edits" in specs(lesson.settings) and "data" in names_of(view):
        for case, edits in DRAWINGS.items():
            cases[case] = state.start(lesson, {"view": view.id, "data": "blank", "edits": edits}, faults=[])
    for case, s in cases.items():
        check(lesson, s, case)
        for name in names_of(view):
            if name not in ("data", "table") and (values := extremes(s, name)) and rng.random() < 0.5:
                s = state.change(lesson, s, {name: rng.choice(values)})
        check(lesson, s, f"{case}, with other settings")


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_buttons_and_handles(lesson, view):
    opening = state.start(lesson, {"view": view.id})
    operations = [["press", each.label] for each in (*view.controls, *view.more) if isinstance(each, Action)]
    for chart in charts(render.scene_of(lesson, opening)):
        for handle in chart.handles[:3]:
            assert chart.x.range and chart.y.range, "axes must hold still during a drag"
            for x, y in zip(chart.x.range, chart.y.range, strict=True):
                x, y = handle.x if handle.along == "y" else x, handle.y if handle.along == "x" else y
                operations.append(["drag", handle.name, float(x), float(y)])
    for operation in operations:
        visit = Visit(lesson, opening)
        visit.apply([operation])
        assert not visit.notice, operation
        check(lesson, visit.settings, operation)
