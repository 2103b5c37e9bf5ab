"""Model, loss, optimiser: what does it mean to learn?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.regression import complexity, constrain, descend, fit, paths
from mlviz.lessons.regression.experiments import EXPERIMENTS
from mlviz.lessons.regression.settings import Settings

VIEWS = [fit.VIEW, descend.VIEW, complexity.VIEW, constrain.VIEW, paths.VIEW]
LESSON = Lesson("regression", Settings, VIEWS, EXPERIMENTS, opens_with={"data": "line", "n": 12})
