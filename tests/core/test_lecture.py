"""Lecture files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlviz.arrays import BadInput
from mlviz.lessons.core.lecture import Lecture, Stop, experiments_of, from_markdown, to_markdown
from tests.helpers import LESSONS

LINE = st.lists(
    st.sampled_from([*"ab1. #>*_[]()<!-\\`$:/&é", "http://x", "## 2. ", "[x](svm)"]), max_size=12
).map(lambda parts: "".join(parts).strip())


@given(LINE, LINE, st.lists(LINE, max_size=4))
def test_any_words_survive_the_file(title, scene, notes):
    lecture = Lecture(title, (Stop("svm", {"C": "10"}, scene, "\n".join(notes).strip()), Stop("bayes", {})))
    assert from_markdown(to_markdown(lecture, "https://example.edu/ml/")) == lecture


def test_words_cannot_load_anything_in_a_markdown_viewer():
    text = to_markdown(Lecture("t", (Stop("svm", {}, "<img src=x>", "![a](http://example.com/a.png)"),)), "")
    assert r"\<img src=x\>" in text and r"!\[a\](http\://" in text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_experiments_are_a_lecture(lesson):
    lecture = experiments_of(lesson.id)
    assert len(lecture.stops) == len(lesson.experiments)
    assert from_markdown(to_markdown(lecture, "")) == lecture


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("hello", "Line 1: a lecture starts with its title"),
        ("# T\n\n## 1. A\n\nwords", "Line 5: a scene's link"),
        ("# T\n## A\n[x](mars?C=1)", "Line 3: there is no lesson “mars”"),
        ("# T\n## A\n[x](svm?C=big)", "Line 3: in the link, C is not a number"),
        ("# T\n## A\n[x](svm?C=1", "Line 3"),
        ("# T\n## A\n[x](svm)\n[y](kmeans)", "Line 4: a scene's heading"),
        ("# T\n## A\n[x](svm)\n## B\n", "Line 4: this scene has no link"),
        ("# T\n<!-- mlviz lecture, format 2 -->", "Line 2: this lecture was saved by a newer"),
        ("", "empty"),
    ],
)
def test_a_damaged_file_names_the_line(text, fault):
    with pytest.raises(BadInput, match=fault):
        from_markdown(text)
