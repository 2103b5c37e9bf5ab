"""Digits and clothing: does the same recipe work on pictures?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.images import brittle, drawing, learned, mistakes
from mlviz.lessons.images.experiments import EXPERIMENTS
from mlviz.lessons.images.settings import Settings

LESSON = Lesson("images", Settings, [drawing.VIEW, learned.VIEW, mistakes.VIEW, brittle.VIEW], EXPERIMENTS)
