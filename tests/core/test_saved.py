"""Links and a lecture as users have stored them. These files are never regenerated: a later release must open them."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from mlviz.lessons.core import links, render
from mlviz.lessons.core.lecture import from_markdown
from mlviz.lessons.course import load

SAVED = Path(__file__).parent / "saved"
LINKS = json.loads((SAVED / "links-1.json").read_text("utf-8"))


def facts(name, query):
    settings, notice = links.from_query(load(name), query)
    assert notice == ""
    assert links.to_query(settings).items() >= query.items()
    return render.scene_of(load(name), settings).facts


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.split("&")[0])
def test_a_saved_link_gives_its_numbers(link):
    name, _, query = link.partition("?")
    now = facts(name, dict(parse_qsl(query, keep_blank_values=True)))
    assert {fact: now[fact] for fact in LINKS[link]} == pytest.approx(LINKS[link], rel=1e-4, abs=1e-6)


def test_a_saved_lecture_opens_whole():
    lecture = from_markdown((SAVED / "lecture-1.md").read_text("utf-8"))
    assert lecture.title == "Week 6: margins & means"
    assert [(stop.lesson, stop.title) for stop in lecture.stops] == [
        ("svm", "A soft margin"),
        ("kmeans", "Iris"),
    ]
    assert lecture.stops[0].notes == "Ask which points could be erased.\n\nThen set C < 1."
    assert lecture.stops[0].query["edits"] == "-1_0_2_1"
    assert facts("kmeans", dict(lecture.stops[1].query))["inertia"] == pytest.approx(31.4, abs=0.1)
