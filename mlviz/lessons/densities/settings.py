"""The settings of the lesson on class-conditional densities."""

from dataclasses import dataclass
from typing import Any

from mlviz.data.dataset import Dataset
from mlviz.lessons.core.lesson import Action
from mlviz.lessons.core.points import PLANE, PointSettings
from mlviz.lessons.core.settings import choice, numbers, slider, whole
from mlviz.lessons.core.specs import Options
from mlviz.lessons.densities.worlds import WORLDS, world

MEANS, WIDTHS = (-3.0, 5.0), (0.3, 3.0)  # the ranges of the Gaussians set by hand


def _models(s: "Settings") -> Options:
    if s.view == "one":  # on a line, a diagonal covariance is a full one
        return {
            "full": "Gaussians, own widths",
            "shared": "Gaussians, one width",
            "kernel": "Kernel densities",
        }
    return {
        "full": "Full covariance (QDA)",
        "shared": "Shared covariance (LDA)",
        "diagonal": "Diagonal (naive Bayes)",
        "kernel": "Kernel densities",
    }


def _mean(name: str, default: float) -> Any:
    return slider(f"Mean of {name}", default, *MEANS, step=0.05, help=f"The centre μ of class {name}.")


def _width(name: str) -> Any:
    return slider(
        f"Width of {name}", 1, *WIDTHS, step=0.05, help=f"The standard deviation σ of class {name}."
    )


@dataclass(frozen=True)
class Settings(PointSettings):
    n: int = whole("Points", 200, 2, 2000, log=True, when=lambda s: s.sampled, help="The size of the sample.")
    model: str = choice(
        "Model of p(x | y)", "full", _models, help="The kind of density fitted to each class."
    )
    bandwidth: float = slider(
        "Bandwidth factor",
        1,
        0.05,
        10,
        log=True,
        when=lambda s: s.model == "kernel",
        help="The kernel's width, as a multiple of Scott's rule for each class.",
    )
    # Weights, one for each class that has points. Empty means nₖ / n.
    priors: tuple[float, ...] = numbers((), range(11), low=1e-6, high=1, reset_by=("data", "classes"))
    probe: tuple[float, ...] = numbers((), (0, 1, 2), reset_by=("view", *PLANE))

    new: int = whole(
        "New points",
        0,
        0,
        600,
        step=10,
        help="A generative model can invent data: pick a class from P(y), then a point from p(x | y).",
    )
    batch: int = whole("Batch of new points", 0, 0, 999)

    mean_a: float = _mean("A", 0)
    sd_a: float = _width("A")
    mean_b: float = _mean("B", 2)
    sd_b: float = _width("B")
    prior: float = slider("Prior of A", 0.5, 0.01, 0.99, step=0.01, help="P(A). Class B has the rest.")

    @property
    def sampled(self) -> bool:
        """The population is known, so that there is always more data."""
        return self.generated or self.data in WORLDS

    def sources(self) -> Options:
        return {**WORLDS, **super().sources()}

    def source(self, ids: list[str]) -> Dataset:
        return world(self.data, self.n, self.seed) if self.data in WORLDS else super().source(ids)


COUNTED_PRIORS = Action("Priors back to nₖ/n", lambda s: {"priors": ()}, when=lambda s: bool(s.priors))
