"""Density estimation: which distribution made this sample?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.estimation import compare, histogram, likelihood, prior, smooth, surface
from mlviz.lessons.estimation.experiments import EXPERIMENTS
from mlviz.lessons.estimation.settings import Settings

VIEWS = [likelihood.VIEW, prior.VIEW, histogram.VIEW, smooth.VIEW, surface.VIEW, compare.VIEW]
LESSON = Lesson("estimation", Settings, VIEWS, EXPERIMENTS, opens_with={"data": "bell"})
