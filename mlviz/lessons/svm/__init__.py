"""SVM margins: which separating line is best?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.svm import margin
from mlviz.lessons.svm.experiments import EXPERIMENTS
from mlviz.lessons.svm.settings import Settings

LESSON = Lesson("svm", Settings, [margin.VIEW], EXPERIMENTS, opens_with={"noise": 0.45})
