"""Class-conditional densities: how do densities become a classifier?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.densities import by_hand, one_feature, two_features, versus
from mlviz.lessons.densities.experiments import EXPERIMENTS
from mlviz.lessons.densities.settings import Settings

LESSON = Lesson(
    "densities",
    Settings,
    [one_feature.VIEW, by_hand.VIEW, two_features.VIEW, versus.VIEW],
    EXPERIMENTS,
    opens_with={"data": "iris"},
)
