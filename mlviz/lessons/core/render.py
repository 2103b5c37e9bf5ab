"""From settings to what is on screen."""

from contextlib import suppress

from mlviz.arrays import BadInput
from mlviz.figures.blocks import Block, Text
from mlviz.figures.chart import plane
from mlviz.figures.marks import points
from mlviz.figures.words import plain
from mlviz.lessons.core.lesson import Lesson, Reel, S, Scene
from mlviz.lessons.core.settings import Settings


def draw(lesson: Lesson[S], s: S) -> Scene | Reel:
    try:
        return lesson.view(s.view).draw(s)
    except BadInput as cause:
        return refusal(s, str(cause))


def scene_of(lesson: Lesson[S], s: S) -> Scene:
    """The scene at the current step."""
    drawn = draw(lesson, s)
    return drawn.at(drawn.index(s.step)) if isinstance(drawn, Reel) else drawn


def refusal(s: Settings, cause: str) -> Scene:
    """A plain sentence. The points stay on stage, since editing them is often the cure."""
    stage: Block = Text("Nothing to draw with these settings.", "muted")
    data = None
    if hasattr(s, "dataset"):
        with suppress(BadInput):
            data = s.dataset()
            stage = plane(data, points(data), f"The {len(data.y)} points, with no model.")
    return Scene(stage, [Text(plain(cause), "bad")], data=data, refused=True)
