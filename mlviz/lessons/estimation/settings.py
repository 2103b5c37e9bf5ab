"""The settings of the estimation lesson. All views but one study a single feature."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import BadInput, Floats, significant
from mlviz.data.dataset import Bounds, Dataset, Range, range_of
from mlviz.data.generators import GENERATORS
from mlviz.lessons.core.points import PointSettings, feature_choice
from mlviz.lessons.core.settings import choice, numbers, slider, toggle, whole
from mlviz.lessons.core.specs import Options
from mlviz.probability.known import KNOWN

MAX_POINTS = 1000
WIDTHS, BANDWIDTHS = (0.05, 4.0), (0.01, 3.0)  # in standard deviations of the sample
WORLDS = {
    "bell": "Bell curve",
    "humps": "Two humps",
    "spike": "Hidden spike",
    "waiting": "Waiting times",
    "flat": "Flat",
}
KERNEL_NAMES = {"gaussian": "Gaussian", "epanechnikov": "Epanechnikov", "triangle": "Triangle", "box": "Box"}


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    n: int = whole(
        "Points", 60, 1, MAX_POINTS, log=True, when=lambda s: s.generated, help="The size of the sample."
    )
    x: str = feature_choice("Feature", 0, "The feature on the horizontal axis.")
    bias: float = slider(
        "True chance of heads",
        0.7,
        0,
        1,
        step=0.01,
        when=lambda s: s.data == "coin",
        help="The coin that is flipped.",
    )
    truth: bool = toggle(
        "Show the truth",
        True,
        when=lambda s: s.data in KNOWN,
        help="The density that the sample was drawn from.",
    )
    best: bool = toggle("Show the best fit", True, help="Switch it off to let a class search by eye first.")

    family: str = choice(
        "Family",
        "gaussian",
        {"gaussian": "Gaussian", "exponential": "Exponential", "bernoulli": "Bernoulli"},
        help="The form that the distribution is assumed to have.",
    )
    theta: tuple[float, ...] = numbers((), (0, 1, 2), reset_by=("data", "x", "family"))

    belief: float = slider(
        "Prior's best guess",
        0.3,
        0,
        1,
        step=0.01,
        help="Where the prior peaks, from the left end of the axis (0) to the right end (1).",
    )
    weight: float = slider(
        "Prior's weight m", 10, 0.01, 1000, log=True, help="How many observations the prior is worth."
    )

    estimator: str = choice(
        "Estimator",
        "kde",
        {"histogram": "Histogram", "kde": "KDE"},
        help="Count points in cells, or add up bumps.",
    )
    width: float = slider(
        "Bin width / s",
        0.4,
        *WIDTHS,
        log=True,
        when=lambda s: s.view != "plane" or s.estimator == "histogram",
        help="The width of a bin, in standard deviations s of the sample.",
    )
    shift: float = slider(
        "Origin",
        0,
        -0.5,
        0.5,
        step=0.01,
        when=lambda s: s.view != "plane" or s.estimator == "histogram",
        help="Slides every edge by this share of a bin. At 0 an edge lies on the mean.",
    )
    kernel: str = choice(
        "Kernel",
        "gaussian",
        KERNEL_NAMES,
        when=lambda s: s.view != "plane" or s.estimator == "kde",
        help="The shape of the bump on each point.",
    )
    h: float = slider(
        "Bandwidth h / s",
        0.25,
        *BANDWIDTHS,
        log=True,
        when=lambda s: s.view != "plane" or s.estimator == "kde",
        help="The standard deviation of a bump, in standard deviations s of the sample.",
    )
    probe: tuple[float, ...] = numbers((), (0, 2), reset_by=("data", "x", "y"))

    form: str = choice(
        "Assumed form",
        "gaussian",
        {"gaussian": "Gaussian", "exponential": "Exponential"},
        help="The family that the parametric estimate is fitted from.",
    )

    @property
    def generated(self) -> bool:
        return self.data in GENERATORS or self.data in KNOWN or self.data == "coin"

    def sources(self) -> Options:
        if self.view == "plane":
            return super().sources()
        if self.view == "compare":
            return WORLDS
        real = {
            name: label for name, label in super().sources().items() if name not in (*GENERATORS, "blank")
        }
        return WORLDS | ({} if self.view in ("histogram", "kde") else {"coin": "Coin flips"}) | real

    def dataset(self, limit: int = MAX_POINTS, equal: bool = False) -> Dataset:
        if self.view != "plane":
            raise BadInput("This view studies one feature.")
        return super().dataset(limit, equal).unlabelled()

    def sample(self) -> Dataset:
        """One feature, in random order, since a table may be sorted and the views add points one by one."""
        rng = np.random.default_rng([self.seed, 0])
        if self.features():
            data = self.source([self.x]).at_most(MAX_POINTS).unlabelled()
            data = data.take(rng.permutation(len(data.y)))
            span = range_of(data.X[:, 0], 0.2)
            return replace(data, bounds=Bounds(span, span))
        coin = self.data == "coin"
        x = 1.0 * (rng.random(self.n) < self.bias) if coin else KNOWN[self.data].sample(self.n, rng)
        low, high = {"coin": (-2.0, 3.0), "waiting": (-1.0, 9.0)}.get(self.data, (0.0, 10.0))
        span = min(low, x.min() - 0.2), max(high, x.max() + 0.2)
        credit = f"Generated: {self.sources()[self.data].lower()}, seed {self.seed}."
        rows = np.arange(self.n)
        return Dataset(
            x[:, None].astype(float), 0 * rows, ("x",), ("points",), rows, Bounds(span, span), credit
        )


def deviations(data: Dataset) -> Floats:
    """Each feature's standard deviation s: the unit of widths and bandwidths."""
    if len(data.X) < 2 or (data.X.std(axis=0) <= 1e-14 * np.abs(data.X).max(axis=0) + 1e-100).any():
        raise BadInput(
            "This needs at least two different values of each feature. Add points, or choose other data."
        )
    return np.asarray(data.X.std(axis=0, ddof=1))


def digits_for(x: Floats) -> int:
    """Significant digits that tell places in this sample apart: years need more than three."""
    spread = x.std()
    return 3 + int(np.log10(np.clip(abs(x.mean()) / spread, 1, 1e8))) if spread > 0 else 3


def is_binary(x: Floats) -> bool:
    return bool(((x == 0) | (x == 1)).all())


def within(value: float, limits: Range) -> float:
    """A value for a slider: inside its range, and short in a link."""
    return significant(np.clip(value, *limits), 4)
