"""What every lesson promises. Choose one with, for example, -k svm."""

import json
import re
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from mlviz.lessons.core import render, state
from mlviz.lessons.core.lesson import Challenge, Reel
from mlviz.lessons.core.script import abridged
from mlviz.lessons.core.settings import specs
from mlviz.lessons.course import COURSE, load
from tests.helpers import LESSONS, VIEWS, awkward_uploads, charts, printed, sent

TRIES = [pytest.param(each, one, id=f"{each.id}-{one.id}") for each in LESSONS for one in each.experiments]


@pytest.mark.parametrize("name", COURSE)
def test_has_experiments_and_a_challenge(name):
    experiments = load(name).experiments
    assert 4 <= len({each.id for each in experiments}) == len(experiments) <= 6
    assert any(isinstance(each, Challenge) for each in experiments)


@pytest.mark.parametrize("name", COURSE)
@pytest.mark.parametrize("tab", ["Theory", "Code", "Data"])
def test_page_runs(name, tab):
    app = AppTest.from_file(str(Path(__file__).parents[2] / "app.py"), default_timeout=120)
    app.session_state["tab"] = tab
    app.switch_page(f"pages/{name}.py").run()
    assert not app.exception
    assert {"Theory": app.markdown, "Code": app.code, "Data": app.dataframe}[tab]


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_opens_on_a_valid_picture(lesson, view):
    s = state.start(lesson, {"view": view.id})
    scene = render.scene_of(lesson, s)
    assert not scene.refused
    assert scene.facts
    assert len(scene.rows() if scene.rows else scene.data.frame())
    assert sent(lesson, s, all_steps=True)["view"] == view.id
    for chart in charts(scene):
        assert chart.description
        figure = chart.figure()
        figure["layout"].pop("images")
        plain = json.dumps(figure, default=lambda array: np.asarray(array).tolist())
        for name in ("ink", "muted", "faint", "paper", "alert"):
            plain = plain.replace(f"var(--{name})", "black")
        go.Figure(json.loads(plain))  # raises on anything that Plotly does not know


@pytest.mark.parametrize(("lesson", "experiment"), TRIES)
def test_claim_holds(lesson, experiment):
    before = state.begin(lesson, experiment.id)
    assert before.experiment == experiment.id
    if isinstance(experiment, Challenge):
        assert not experiment.claim(before, render.scene_of(lesson, before).facts), "starts solved"
    after = state.reveal(lesson, before)
    assert experiment.claim(after, render.scene_of(lesson, after).facts)
    assert sent(lesson, after)["experiment"]["explanation"]


def script_cases(lesson, view):
    yield state.start(lesson, {"view": view.id})
    yield from (
        state.reveal(lesson, state.begin(lesson, each.id))
        for each in lesson.experiments
        if lesson.view(each.settings.get("view")) is view
    )
    for source in {"data", "table"} & specs(lesson.settings).keys():
        s = state.start(lesson, {"view": view.id, source: "upload"}, awkward_uploads()["hostile names"], [])
        if getattr(s, source) == "upload":
            yield s


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_an_abridged_listing_is_short_and_loses_only_data(lesson, view):
    large = {"n": 1000, "pictures": "clothing", "table": "votes"}
    known = {name: value for name, value in large.items() if name in specs(lesson.settings)}
    text = view.script(state.start(lesson, {"view": view.id, **known}, faults=[]))
    listing, code = abridged(text), r"(?m)^(?:\w.*|\s+(?:def|return|for|if) .*)"
    assert listing.count("\n") < 700
    assert re.findall(code, listing) == re.findall(code, text)


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_script_prints_the_numbers_on_screen(lesson, view):
    for s in script_cases(lesson, view):
        scene = render.scene_of(lesson, s)
        if scene.refused:
            continue
        numbers = printed(lesson.view(s.view).script(s))
        assert numbers
        for name, value in numbers.items():
            if np.asarray(value).dtype.kind == "U":
                assert np.array_equal(value, scene.facts[name]), name
            else:
                np.testing.assert_allclose(value, scene.facts[name], rtol=1e-4, atol=1e-6, err_msg=name)


@pytest.mark.parametrize(("lesson", "view"), VIEWS)
def test_same_settings_give_the_same_picture(lesson, view):
    s = state.start(lesson, {"view": view.id})
    drawn = render.draw(lesson, s)
    assert not isinstance(drawn, Reel) or drawn.count <= 250, "too many steps to send"
    assert sent(lesson, s) == sent(lesson, s)
