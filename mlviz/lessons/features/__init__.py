"""Feature learning: what survives when we keep a few numbers?"""

from mlviz.lessons.core.lesson import Lesson
from mlviz.lessons.features import autoencoder, components, embedding, layers, line, sparse
from mlviz.lessons.features.experiments import EXPERIMENTS
from mlviz.lessons.features.settings import Settings

VIEWS = [line.VIEW, components.VIEW, layers.VIEW, embedding.VIEW, autoencoder.VIEW, sparse.VIEW]
LESSON = Lesson("features", Settings, VIEWS, EXPERIMENTS, opens_with={"data": "cloud"})
