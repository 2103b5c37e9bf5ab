"""k-means steps: how does k-means find, or miss, clusters?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.kmeans import steps
from mlviz.lessons.kmeans.experiments import EXPERIMENTS
from mlviz.lessons.kmeans.settings import Settings

LESSON = Lesson("kmeans", Settings, [steps.VIEW], EXPERIMENTS, opens_with={"classes": 3})
