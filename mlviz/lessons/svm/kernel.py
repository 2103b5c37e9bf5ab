"""The Kernel view: one idea seen two ways, as a lift into more features and as a vote by similarity."""

from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import MORE_DATA
from mlviz.lessons.svm import lift, similarity
from mlviz.lessons.svm.picture import with_cures
from mlviz.lessons.svm.settings import Settings


@with_cures
def draw(s: Settings) -> Scene:
    return lift.draw(s) if s.show == "lift" else similarity.draw(s)


def code(s: Settings) -> str:
    return lift.code(s) if s.show == "lift" else similarity.code(s)


VIEW = View(
    "kernel",
    "Kernel",
    draw,
    code,
    ("show", "data", "x", "y", "pair", "lift", "kernel", "C", "gamma", "degree"),
    more=("margin", *MORE_DATA),
    opens_with={"data": "circles", "noise": 0.3, "kernel": "rbf"},
)
