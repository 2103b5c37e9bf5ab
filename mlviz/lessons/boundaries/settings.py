"""The settings of the lesson, and the training and test rows that they describe."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlviz.arrays import BadInput, Bools
from mlviz.data.dataset import Dataset
from mlviz.data.generators import GENERATORS
from mlviz.lessons.boundaries.models import MODELS
from mlviz.lessons.core.lesson import reseed
from mlviz.lessons.core.points import CLEAR_EDITS, NEW_SAMPLE, PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, slider, toggle, whole
from mlviz.lessons.core.specs import Options
from mlviz.supervised.classifiers import Recipe
from mlviz.supervised.evaluation import held_out, rank_in_class

LIMIT = 1000  # rows that every model can fit live


def _used(name: str) -> Callable[[Any], bool]:
    return lambda s: name in MODELS[s.model].settings


def _classes(s: "Settings") -> Options:
    try:
        return {str(k): name for k, name in enumerate(s.dataset().classes)}
    except BadInput:
        return {}


@dataclass(frozen=True)
class Settings(PointSettings):
    # It can arrive with the data from another lesson. Here `scale` does that job, on training rows only.
    standardize: bool = toggle(
        "Standardised axes",
        False,
        when=lambda s: s.standardize and bool(s.features()),
        help="The data came standardised over all its rows. Turn this off to see its own units.",
    )
    test: float = slider(
        "Test share", 0.3, 0.1, 0.5, step=0.05, help="The share of each class that the fit never sees."
    )
    model: str = choice(
        "Model", "knn", {name: each.label for name, each in MODELS.items()}, help="The kind of classifier."
    )
    priors: str = choice(
        "Priors",
        "data",
        {"data": "From the data", "equal": "Equal"},
        when=_used("priors"),
        help="P(y): each class's share of the training points, or the same for all.",
    )
    k: int = whole("Neighbours k", 7, 1, 100, log=True, when=_used("k"), help="How many points vote.")
    depth: int = whole("Depth", 4, 1, 16, when=_used("depth"), help="The most questions on a path to a leaf.")
    trees: int = whole("Trees", 20, 1, 60, when=_used("trees"), help="How many trees are averaged.")
    kernel: str = choice(
        "Kernel",
        "rbf",
        {"linear": "Linear", "rbf": "RBF"},
        when=_used("kernel"),
        help="How the SVM measures the similarity of two points.",
    )
    C: float = slider(
        "C",
        1,
        1e-3,
        1e3,
        log=True,
        when=_used("C"),
        help="The price of errors. A small C keeps weights small.",
    )
    gamma: float = slider(
        "γ (gamma)",
        0.5,
        1e-3,
        1e2,
        log=True,
        when=lambda s: s.model == "svm" and s.kernel == "rbf",
        help="The kernel is exp(−γ‖x − x′‖²): a large γ gives each point a short reach.",
    )
    units: int = whole("Hidden units", 6, 1, 16, when=_used("units"), help="Each is one soft step, a tanh.")
    decay: float = slider(
        "Weight decay", 0.1, 1e-4, 100, log=True, when=_used("decay"), help="The penalty on large weights."
    )
    steps: int = whole(
        "Training steps",
        500,
        1,
        1000,
        log=True,
        when=_used("steps"),
        help="Training ends here, or sooner if the loss stops falling. Drag it to watch the network learn.",
    )
    stretch: float = slider(
        "Vertical stretch",
        1,
        0.01,
        100,
        log=True,
        help="Give the model the vertical feature in other units. The picture keeps the old ones.",
    )
    scale: bool = toggle(
        "Standardise", False, help="Give each feature mean 0 and standard deviation 1 on the training rows."
    )
    degree: int = whole(
        "Feature degree", 1, 1, 5, help="2 adds the squares and the product of the features, 3 the cubes too."
    )
    optimal: bool = toggle(
        "Bayes-optimal boundary",
        False,
        when=lambda s: s.has_optimum,
        help="The best possible boundary, from the densities that generated the points.",
    )
    probe: tuple[float, ...] = numbers((), (0, 2), reset_by=PLANE)
    positive: str = choice(
        "Positive class",
        "1",
        _classes,
        reset_by=("data",),
        help="The class to detect. The rest are negative.",
    )
    keep: float = slider(
        "Positives kept", 1, 0.02, 1, log=True, help="Keep this share of the positive class, to make it rare."
    )
    threshold: float = slider(
        "Threshold",
        0.5,
        0,
        1,
        step=0.01,
        when=lambda s: s.model != "svm",
        help="A point is flagged when its probability of being positive is above this.",
    )
    cut: float = slider(
        "Threshold",
        0,
        -3,
        3,
        step=0.01,
        when=lambda s: s.model == "svm",
        help="A point is flagged when its score is above this.",
    )

    @property
    def has_optimum(self) -> bool:
        return self.generated and GENERATORS[self.data].shape is not None

    @property
    def one_scale(self) -> bool:
        """Real features have units of their own, so their axes cannot share a scale."""
        return not self.features()

    def recipe(self, model: str = "") -> Recipe:
        """With only this model's own settings, so that the others do not cause a new fit."""
        model = model or self.model
        names = ("stretch", "scale", "degree", *MODELS[model].settings)
        return Recipe(model, **{name: getattr(self, name) for name in names})

    def split(self, limit: int = LIMIT, thin: bool = False) -> tuple[Dataset, Bools]:
        """The rows, and which are test rows. An edit never moves another row across the split."""
        data = self.dataset(limit, equal=self.one_scale)
        if not len(data.y):
            raise BadInput("There are no points yet. Add some of two classes.")
        source = replace(self, edits=()).dataset(limit) if self.edits else data
        n, given = len(source.y), data.rows >= 0
        order = np.arange(n) if self.generated else np.random.default_rng(self.seed).permutation(n)
        ranks = np.zeros(source.rows.max(initial=0) + 1, dtype=np.intp)
        ranks[source.rows[order]] = rank_in_class(source.y[order])
        # A drawn point trains the model, unless the drawing is all there is to test on.
        rank = np.where(given, ranks[data.rows.clip(0)], 0 if n else -1 - data.rows)
        test = held_out(rank, self.test)
        if not thin:
            return data, test
        mine = data.y == int(self.positive or 0)
        place = np.argsort(np.argsort(rank[mine], kind="stable"))
        kept = ~mine
        kept[mine] = place < max(round(self.keep * len(place)), np.ceil(1 / self.test))
        return data.take(kept), test[kept]


NEW_SPLIT = reseed("New split", when=lambda s: bool(s.features()))

MODEL = ("model", "priors", "k", "depth", "trees", "kernel", "C", "gamma", "units", "decay", "steps")
SAMPLE = ("n", "noise", "classes", "test", "standardize", NEW_SAMPLE, NEW_SPLIT, CLEAR_EDITS)
