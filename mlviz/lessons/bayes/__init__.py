"""Bayes' theorem: how should evidence change a belief?"""

from mlviz.lessons.bayes import evidence, joint, naive, population
from mlviz.lessons.bayes.experiments import EXPERIMENTS
from mlviz.lessons.bayes.settings import Settings
from mlviz.lessons.core.lesson import Lesson

LESSON = Lesson("bayes", Settings, [population.VIEW, joint.VIEW, evidence.VIEW, naive.VIEW], EXPERIMENTS)
