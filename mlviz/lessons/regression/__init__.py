"""Model, loss, optimiser: what does it mean to learn?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.regression import complexity, constrain, descend, fit, paths
from mlviz.lessons.regression.experiments import EXPERIMENTS
from mlviz.lessons.regression.settings import Settings

VIEWS = [fit.VIEW, descend.VIEW, complexity.VIEW, constrain.VIEW, paths.VIEW]
# A typical sample whose squares do not overlap, so that the first picture is easy to read.
LESSON = Lesson(
    "regression", Settings, VIEWS, EXPERIMENTS, opens_with={"data": "line", "n": 12, "seed": 12609}
)
