"""Kleinberg's theorem: why can no clustering have everything?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.kleinberg import consistency, proof, richness, scale, scorecard
from mlviz.lessons.kleinberg.experiments import EXPERIMENTS
from mlviz.lessons.kleinberg.settings import Settings

LESSON = Lesson(
    "kleinberg",
    Settings,
    [scale.VIEW, richness.VIEW, consistency.VIEW, scorecard.VIEW, proof.VIEW],
    EXPERIMENTS,
    opens_with={"data": "pairs", "classes": 3},
)
