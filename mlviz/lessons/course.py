"""The course list. It imports no lesson, so Home starts at once."""

import threading
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlviz.lessons.core.lesson import Lesson


@dataclass(frozen=True)
class Entry:
    theme: str
    title: str
    question: str
    builds_on: tuple[str, ...] = ()


COURSE = {
    "regression": Entry("Foundations", "Model, loss, optimiser", "What does it mean to learn?"),
    "bayes": Entry("Foundations", "Bayes' theorem", "How should evidence change a belief?"),
    "estimation": Entry(
        "Foundations", "Density estimation", "Which distribution made this sample?", ("bayes",)
    ),
    "densities": Entry(
        "Classification",
        "Class-conditional densities",
        "How do densities become a classifier?",
        ("bayes", "estimation"),
    ),
    "boundaries": Entry(
        "Classification", "Decision boundaries", "How do classifiers differ?", ("regression", "densities")
    ),
    "svm": Entry("Classification", "SVM margins", "Which separating line is best?", ("boundaries",)),
    "images": Entry(
        "Classification",
        "Digits and clothing",
        "Does the same recipe work on pictures?",
        ("boundaries", "svm"),
    ),
    "kmeans": Entry(
        "Clustering", "k-means steps", "How does k-means find, or miss, clusters?", ("regression",)
    ),
    "clustering": Entry(
        "Clustering", "Clustering families", "What else can “cluster” mean?", ("kmeans", "estimation")
    ),
    "utility": Entry("Clustering", "Clustering utility", "What makes a clustering useful?", ("kmeans",)),
    "kleinberg": Entry(
        "Clustering",
        "Kleinberg's theorem",
        "Why can no clustering have everything?",
        ("clustering", "utility"),
    ),
    "features": Entry(
        "Clustering", "Feature learning", "What survives when we keep a few numbers?", ("images",)
    ),
}

# Two visitors who import scikit-learn at the same moment can each see it half made.
_importing = threading.Lock()
_loaded: dict[str, "Lesson[Any]"] = {}


def load(name: str) -> "Lesson[Any]":
    if name not in _loaded:
        with _importing:
            _loaded[name] = import_module(f"mlviz.lessons.{name}").LESSON
    return _loaded[name]


def themes() -> dict[str, list[str]]:
    """Each theme's lessons, in course order."""
    grouped: dict[str, list[str]] = {}
    for name, entry in COURSE.items():
        grouped.setdefault(entry.theme, []).append(name)
    return grouped
