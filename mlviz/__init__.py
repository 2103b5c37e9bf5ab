"""Classical machine learning as plain functions. Each is imported when first used."""

from importlib import import_module
from typing import Any

_HOMES = {
    "posterior": "probability.bayes",
    "fit_gaussian_classes": "supervised.gaussian",
    "fit_linear": "supervised.linear",
    "fit_svm": "supervised.svm",
    "category_utility": "unsupervised.utility",
    "density_peaks": "unsupervised.peaks",
    "em_steps": "unsupervised.mixture",
    "fuzzy_steps": "unsupervised.fuzzy",
    "kmeans_steps": "unsupervised.kmeans",
    "pca": "unsupervised.pca",
    "read_table": "data.table",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mlviz' has no attribute {name!r}")
    return getattr(import_module(f"mlviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
