"""Judging a classifier: held-out rows, folds, the confusion matrix and the ROC curve."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Bools, Floats, Ints


def rank_in_class(y: Ints) -> Ints:
    """For each row, how many earlier rows have its class."""
    order, counts = np.argsort(y, kind="stable"), np.bincount(y)
    rank = np.empty(len(y), dtype=np.intp)
    rank[order] = np.arange(len(y)) - (np.cumsum(counts) - counts)[y[order]]
    return rank


def held_out(rank: Ints, share: float) -> Bools:
    """Evenly spaced ranks, `share` of them, and never the first. Later rows do not move earlier ones."""
    return np.floor((rank + 1) * share + 1e-9) > np.floor(rank * share + 1e-9)


def folds_of(y: Ints, n_folds: int) -> Ints:
    """Each row's fold. Rows are dealt out class by class, like cards, so folds are stratified."""
    if len(y) < n_folds:
        raise BadInput(f"Cross-validation in {n_folds} folds needs at least {n_folds} training points.")
    fold = np.empty(len(y), dtype=np.intp)
    fold[np.argsort(y, kind="stable")] = np.arange(len(y)) % n_folds
    return fold


def confusion(truth: Ints, predicted: Ints, n_classes: int) -> Ints:
    """Counts, with the true class down and the predicted class across."""
    return np.bincount(truth * n_classes + predicted, minlength=n_classes**2).reshape(n_classes, n_classes)


@dataclass(frozen=True, eq=False)
class ROC:
    """Rows are flagged when score > threshold. Point i flags the rows with the i highest distinct scores."""

    scores: Floats  # (m,) distinct, falling
    false_positive_rate: Floats  # (m + 1,) from 0 to 1
    recall: Floats  # (m + 1,)

    @property
    def area(self) -> float:
        """By trapezoids. It is the chance that a positive outscores a negative, a tie counting half."""
        return float(np.diff(self.false_positive_rate) @ (self.recall[1:] + self.recall[:-1]) / 2)


def roc(positive: Bools, score: Floats) -> ROC:
    if positive.all() or not positive.any():
        raise BadInput("An ROC curve needs both positive and negative test points. Add points.")
    negated, level = np.unique(-score, return_inverse=True)
    hits = np.r_[0, np.bincount(level, positive).cumsum()]
    false_alarms = np.r_[0, np.bincount(level, ~positive).cumsum()]
    return ROC(-negated, false_alarms / false_alarms[-1], hits / hits[-1])
