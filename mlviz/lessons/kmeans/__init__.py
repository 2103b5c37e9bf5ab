"""k-means steps: how does k-means find, or miss, clusters?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.kmeans import choose, classes, restarts, steps
from mlviz.lessons.kmeans.experiments import EXPERIMENTS
from mlviz.lessons.kmeans.settings import Settings

VIEWS = [steps.VIEW, restarts.VIEW, choose.VIEW, classes.VIEW]
LESSON = Lesson("kmeans", Settings, VIEWS, EXPERIMENTS, opens_with={"noise": 0.2})
