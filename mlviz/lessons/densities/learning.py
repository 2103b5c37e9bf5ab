"""Test error against training size, for the population or the rows that the settings choose."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.data.generators import true_posterior
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import curve
from mlviz.figures.palette import INK, MUTED, color
from mlviz.lessons.densities.settings import Settings
from mlviz.lessons.densities.worlds import WORLDS, best_labels
from mlviz.supervised.two_routes import learning_curves
from mlviz.work import if_known, remember

POPULATION, LARGEST_SAMPLE = 4000, 500
LDA_COLOR = color(6)  # beyond the six classes that can be generated


@dataclass(frozen=True, eq=False)
class Curves:
    pool: Dataset  # with labels from 0 to K − 1
    sizes: Ints
    repeats: int
    errors: Floats  # (sizes, 2): the mean for LDA and for logistic regression
    bayes: float | None  # the Bayes rule's error on the pool, where the population is known


def _curves(pool: Dataset, bayes: float | None) -> Curves | None:
    y = np.unique(pool.y, return_inverse=True)[1]
    K, most = int(y.max()) + 1, min(LARGEST_SAMPLE, 2 * len(y) // 3)
    if most < 6 * K:
        return None
    sizes, repeats = np.unique(np.geomspace(3 * K, most, 6).round().astype(np.intp)), 240 // K**2
    return Curves(replace(pool, y=y), sizes, repeats, _mean_errors(pool.X, y, sizes, repeats), bayes)


@remember(200)
def _mean_errors(X: Floats, y: Ints, sizes: Ints, repeats: int) -> Floats:
    return np.asarray(learning_curves(X, y, sizes, repeats).mean(axis=1))


@remember(16)
def _of_population(name: str, noise: float, classes: int) -> Curves | None:
    pool = Settings(data=name, n=POPULATION, noise=noise, classes=classes, seed=0).source([])
    if name in WORLDS:
        best = best_labels(name, pool.X)
    else:
        best = true_posterior(name, pool.X, noise, classes).argmax(axis=1)
    # Three decimals keep the exported script short.
    return _curves(replace(pool, X=pool.X.round(3)), float(np.mean(best != pool.y)))


def curves_for(s: Settings, data: Dataset) -> Curves | None:
    """None with too few rows, or while a drag is changing them."""
    return if_known(
        lambda: _of_population(s.data, s.noise, s.classes) if s.sampled else _curves(data, None), s.draft
    )


def curves_chart(curves: Curves) -> Chart:
    sizes, errors, diamond = curves.sizes, curves.errors, {"size": 7, "symbol": "diamond"}
    marks = [
        curve(sizes, errors[:, 0], LDA_COLOR, "LDA", marker={"size": 8}, mode="lines+markers"),
        curve(sizes, errors[:, 1], INK, "logistic", 2, "dash", marker=diamond, mode="lines+markers"),
    ]
    span = (sizes[0] / 1.15, sizes[-1] * 1.15)
    if curves.bayes is not None:
        marks.append(curve(span, [curves.bayes] * 2, MUTED, "Bayes rule", 1.5, "dot"))
    return Chart(
        marks,
        Axis("training points", span, log=True, ticks={n: str(n) for n in sizes.tolist()}),
        Axis("test error", (0, 1.12 * max(errors.max(), 0.05)), format=".0%"),
        "Test error against training size, for LDA and for logistic regression.",
        title=f"Mean of {curves.repeats} samples",
    )
