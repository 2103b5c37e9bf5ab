"""Clustering utility: what makes a clustering useful?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.utility import cards, choose, cobweb, search
from mlviz.lessons.utility.experiments import EXPERIMENTS
from mlviz.lessons.utility.settings import Settings

VIEWS = [cards.VIEW, search.VIEW, cobweb.VIEW, choose.VIEW]
LESSON = Lesson("utility", Settings, VIEWS, EXPERIMENTS, opens_with={"classes": 3})
