"""The generative model that the settings describe, and what the views say about it."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Text
from mlviz.figures.palette import color
from mlviz.figures.words import named, unsure
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.densities.settings import Settings
from mlviz.supervised.gaussian import GaussianClasses, fit_gaussian_classes, log_normalized
from mlviz.supervised.kernel_classes import KernelClasses, fit_kernel_classes
from mlviz.work import remember

Model: TypeAlias = GaussianClasses | KernelClasses


def row_limit(s: Settings) -> int:
    """A kernel density visits every row at every node of the picture."""
    return 600 if s.model == "kernel" else 2000


@remember(16)
def _fitted(X: Floats, y: Ints, kind: str, bandwidth: float) -> Model:
    return fit_kernel_classes(X, y, bandwidth) if kind == "kernel" else fit_gaussian_classes(X, y, kind)


def counted(s: Settings, data: Dataset) -> Model:
    """With the priors nₖ / n. The same data gives the same object, so it can key a cache."""
    return _fitted(data.X, data.y, s.model, s.bandwidth)


def by_hand(s: Settings, model: Model) -> bool:
    return len(s.priors) == len(model.classes)


def fit(s: Settings, data: Dataset) -> Model:
    model = counted(s, data)
    return replace(model, priors=np.array(s.priors) / sum(s.priors)) if by_hand(s, model) else model


@remember(16)
def log_density(model: Model, X: Floats) -> Floats:
    """Neither the priors nor the probe change it."""
    return model.log_density(X)


def log_posterior(s: Settings, data: Dataset, X: Floats) -> Floats:
    return log_normalized(log_density(counted(s, data), X) + np.log(fit(s, data).priors))


def training_error(model: Model, data: Dataset, posterior: Floats) -> float:
    return float(np.mean(model.classes[posterior.argmax(axis=1)] != data.y))


def plane_probe(s: Settings, data: Dataset) -> Floats:
    """It starts between the two classes whose means are nearest, whatever the model."""
    if len(s.probe) == 2:
        return data.bounds.nearest(s.probe)
    means = np.array([data.X[data.y == k].mean(axis=0) for k in np.unique(data.y)])
    apart = np.linalg.norm((means - means[:, None]) / np.ptp(data.bounds, axis=1), axis=2)
    np.fill_diagonal(apart, np.inf)
    i, j = divmod(int(apart.argmin()), len(means))
    return np.asarray(0.6 * means[i] + 0.4 * means[j])


def posterior_bars(data: Dataset, classes: Ints, posterior: Floats, most: int = 6) -> Bars:
    """Of many classes, the likeliest."""
    shown = np.sort(np.argsort(-posterior, kind="stable")[:most])
    pairs = zip(classes[shown].tolist(), posterior[shown].tolist(), strict=True)
    return Bars([Bar(named(k, data.classes[k]), p, unsure(p), color(k)) for k, p in pairs])


def floor_notice(data: Dataset, model: Model) -> list[Block]:
    if not model.singular.any():
        return []
    k = int(model.classes[model.singular][0])
    return [
        Text(f"{named(k, data.classes[k])} has no spread in some direction, so it gets a tiny floor.", "bad")
    ]


def outputs(data: Dataset, classes: Ints, posterior: Floats) -> dict[str, object]:
    """Columns for the Data tab."""
    columns = {f"P({data.classes[k]} | x)": posterior[:, i] for i, k in enumerate(classes)}
    return {**columns, "predicted": np.array(data.classes)[classes[posterior.argmax(axis=1)]]}


def model_script(s: Settings, data: Dataset, probe: Floats) -> str:
    model = fit(s, data)
    priors = f", priors={model.priors.tolist()}" if by_hand(s, model) else ""
    function, option = (
        (fit_kernel_classes, s.bandwidth) if s.model == "kernel" else (fit_gaussian_classes, s.model)
    )
    return script(
        data_lines(data),
        source_of(function),
        f"""
        model = {function.__name__}(X, y, {option!r}{priors})
        probe = [{probe.tolist()}]
        densities = np.exp(model.log_density(probe)[0])
        predicted = model.classes[model.posterior(X).argmax(axis=1)]
        """,
        report(
            priors="model.priors",
            densities="densities",
            evidence="densities @ model.priors",
            posterior="model.posterior(probe)[0]",
            error="np.mean(predicted != y)",
        ),
    )
