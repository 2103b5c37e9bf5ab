"""Links are the users' stored data."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlviz.data.edits import Edit
from mlviz.lessons.core import links, state
from mlviz.lessons.core.settings import specs
from mlviz.lessons.core.specs import Choice, Code, Drawing, Number, Numbers
from mlviz.lessons.course import load
from mlviz.ui.share import base_of, is_loopback
from tests.helpers import LESSONS, awkward_uploads


def values(spec, s):
    if isinstance(spec, Number | Numbers):
        one = st.integers(int(spec.low), int(spec.high)) if spec.whole else st.floats(spec.low, spec.high)
        if isinstance(spec, Number):
            return one
        return st.sampled_from(list(spec.lengths)[:12]).flatmap(lambda n: st.tuples(*[one] * n))
    if isinstance(spec, Choice):
        return st.sampled_from(list(spec.offered(s)) or [""])
    if isinstance(spec, Drawing):
        place = st.floats(-1e6, 1e6)
        return st.lists(
            st.builds(Edit, st.integers(-50, 50), place, place, st.integers(-1, 9)), max_size=4
        ).map(tuple)
    return st.from_regex(spec.pattern, fullmatch=True) if isinstance(spec, Code) else st.booleans()


def opened(lesson, link):
    return links.from_query(lesson, dict(parse_qsl(urlsplit(link).query, keep_blank_values=True)))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
@given(st.data())
def test_any_settings_survive_a_link(lesson, data):
    s = state.start(lesson, {"view": data.draw(st.sampled_from(lesson.views)).id})
    for name, spec in specs(lesson.settings).items():
        if not isinstance(spec, Code) and data.draw(st.booleans()):
            s = state.change(lesson, s, {name: data.draw(values(spec, s))})
    link = links.to_link(lesson.id, s)
    assert opened(lesson, link) == (s, "")
    cut = link[: data.draw(st.integers(0, len(link)))]
    assert isinstance(opened(lesson, cut)[0], lesson.settings)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("C=abc", "C is not a number"),
        ("C=nan", "C is outside"),
        ("C=1e9", "C is outside 0.001 to 1000"),
        ("n=2.5", "n is not a whole number"),
        ("kernal=rbf", "kernal is not a setting"),
        ("data=mars", "data is not one of the choices"),
        ("view=nope", "view is not one of the views"),
        ("experiment=nope", "experiment is not one of"),
        ("edits=-1_0.5_0", "edits is cut short"),
        ("edits=" + "~".join(["-1_0_0_0"] * 1001), "more than 1,000"),
        ("edits=" + "1" * 10**6, "edits is too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_value_falls_back_alone(query, cause):
    svm = load("svm")
    s, notice = opened(svm, f"svm?{query}&seed=5")
    assert cause in notice
    assert s == state.start(svm, {"seed": 5})


def test_a_short_link_to_an_experiment_sets_its_scene():
    assert opened(load("svm"), "svm?experiment=xor") == (state.begin(load("svm"), "xor"), "")


def test_the_links_in_the_docs_open():
    root = Path(__file__).parents[2]
    text = "".join(path.read_text("utf-8") for path in [root / "README.md", *root.glob("docs/*.md")])
    found = re.findall(r"localhost:8501/((\w+)\?[^\s)`]+)", text)
    assert len(found) >= 12
    assert [(link, notice) for link, name in found if (notice := opened(load(name), link)[1])] == []


def test_uploaded_rows_and_names_stay_out_of_a_link():
    kmeans, upload = load("kmeans"), awkward_uploads()["hostile names"]
    s = state.start(
        kmeans, {"data": "upload", "k": 1, "centers": (1.2345, 6.789), "edits": "3_1.2345_6.789_0"}, upload
    )
    link = links.to_link("kmeans", s)
    assert "2345" not in link and "img" not in link
    assert "needs that file" in opened(kmeans, link)[1]


def test_a_link_opens_only_on_its_own_table():
    svm, (own, other) = load("svm"), list(awkward_uploads().values())[-2:]
    s = state.start(svm, {"data": "upload", "C": 7, "edits": "-1_0.5_2_1~4_0_0_-1"}, own)
    assert links.from_query(svm, links.to_query(s), own) == (s, "")
    elsewhere, notice = links.from_query(svm, links.to_query(s), other)
    assert (elsewhere.data, elsewhere.C) == ("blobs", 7)
    assert "needs that file" in notice


@pytest.mark.parametrize(
    ("page", "base"),
    [
        ("https://ml.streamlit.app/~/+/svm", "https://ml.streamlit.app/"),
        ("https://name:secret@example.edu/course/ml/svm", "https://example.edu/course/ml/"),
        ("https://example.edu/ml", "https://example.edu/ml/"),
        ("http://10.0.0.5:8501/lecture", "http://10.0.0.5:8501/"),
    ],
)
def test_public_address(page, base):
    assert base_of(page) == base
    assert not is_loopback(base)


def test_loopback_is_recognised():
    assert all(map(is_loopback, ["http://localhost:8501/", "http://127.0.0.1/", "http://[::1]:1/"]))
