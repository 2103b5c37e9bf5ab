"""Clustering families: what else can "cluster" mean?"""

from mlviz.lessons.clustering import compare, density, distance, hierarchy, peaks, probability
from mlviz.lessons.clustering.experiments import EXPERIMENTS
from mlviz.lessons.clustering.settings import Settings
from mlviz.lessons.core.lesson import Lesson

VIEWS = [distance.VIEW, hierarchy.VIEW, density.VIEW, peaks.VIEW, probability.VIEW, compare.VIEW]
LESSON = Lesson("clustering", Settings, VIEWS, EXPERIMENTS, opens_with={"classes": 3})
