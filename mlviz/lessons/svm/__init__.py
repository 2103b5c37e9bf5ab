"""SVM margins: which separating line is best?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.svm import dual, kernel, line, margin
from mlviz.lessons.svm.experiments import EXPERIMENTS
from mlviz.lessons.svm.settings import Settings

VIEWS = [margin.VIEW, line.VIEW, dual.VIEW, kernel.VIEW]
LESSON = Lesson("svm", Settings, VIEWS, EXPERIMENTS, opens_with={"noise": 0.45})
