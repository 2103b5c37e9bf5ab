"""Decision boundaries: how do classifiers differ?"""

from mlviz.lessons.boundaries import boundary, compare, evaluate, tune
from mlviz.lessons.boundaries.experiments import EXPERIMENTS
from mlviz.lessons.boundaries.settings import Settings
from mlviz.lessons.core.lesson import Lesson

LESSON = Lesson(
    "boundaries",
    Settings,
    [boundary.VIEW, compare.VIEW, evaluate.VIEW, tune.VIEW],
    EXPERIMENTS,
    opens_with={"data": "moons", "noise": 0.45},
)
