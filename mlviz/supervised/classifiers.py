"""Nine classifiers behind one face: each gives every class a score, and the largest score wins."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import LinAlgWarning
from sklearn import config_context
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from mlviz.arrays import BadInput, Floats, Ints, as_classes, as_matrix
from mlviz.supervised.gaussian import fit_gaussian_classes, log_normalized
from mlviz.supervised.neighbours import fit_neighbours
from mlviz.supervised.svm import fit_svm

# Convergence is checked below, and silencing a warning for one call is not safe between threads.
warnings.filterwarnings(
    "ignore", "lbfgs failed to converge|.*Newton ?(Cholesky)?[sS]olver", ConvergenceWarning
)
warnings.filterwarnings("ignore", "The inner solver of NewtonCholeskySolver", LinAlgWarning)

COVARIANCE = {"naive": "diagonal", "lda": "shared", "qda": "full"}
LARGEST_FEATURE = 1e30  # scikit-learn's trees work in 32 bits


@dataclass(frozen=True)
class Recipe:
    """Everything that is chosen before the fit. A model ignores the settings of the others."""

    model: str
    stretch: float = 1.0  # multiplies the last feature
    scale: bool = False
    degree: int = 1
    priors: str = "data"  # or "equal"
    C: float = 1.0
    k: int = 7
    depth: int = 4
    trees: int = 25
    kernel: str = "rbf"
    gamma: float = 0.5
    units: int = 6
    decay: float = 0.1
    steps: int = 500  # a network's training ends here, or sooner if its loss stops falling


@dataclass(frozen=True, eq=False)
class Features:
    """Stretch, then standardise, then add products: z = products((x · units − mean) / sd)."""

    units: Floats
    mean: Floats
    sd: Floats
    products: PolynomialFeatures | None

    def __call__(self, X: ArrayLike) -> Floats:
        Z = (as_matrix(X, n_features=len(self.units)) * self.units - self.mean) / self.sd
        if np.abs(Z).max() > LARGEST_FEATURE ** (1 / (self.products.degree if self.products else 1)):
            raise BadInput("The features are too large to compute with. Standardise them.")
        return np.asarray(self.products.transform(Z)) if self.products else Z

    def undo(self, Z: Floats) -> Floats:
        """Back to the units of X, when no products were added."""
        return (Z * self.sd + self.mean) / self.units


@cache
def _products(d: int, degree: int) -> PolynomialFeatures:
    return PolynomialFeatures(degree, include_bias=False).fit(np.zeros((1, d)))


def fit_features(X: Floats, recipe: Recipe) -> Features:
    d = X.shape[1]
    units, mean, sd = np.r_[np.ones(d - 1), recipe.stretch], np.zeros(d), np.ones(d)
    if recipe.scale:
        scaler = StandardScaler().fit(X * units)
        mean, sd = scaler.mean_, scaler.scale_
    return Features(units, mean, sd, _products(d, recipe.degree) if recipe.degree > 1 else None)


Fitted = tuple[Any, Callable[[Floats], Floats]]  # the model itself, and its scores (n, K) for features


def _per_class(f: Floats) -> Floats:
    """With two classes one score is enough: the first class's is 0."""
    return np.c_[np.zeros(len(f)), f] if f.shape[1] == 1 else f


def _gaussian(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    equal = np.full(y.max() + 1, 1 / (y.max() + 1))
    model = fit_gaussian_classes(Z, y, COVARIANCE[r.model], priors=equal if r.priors == "equal" else None)
    return model, model.log_posterior


def _logistic(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    model = LogisticRegression(C=r.C, solver="newton-cholesky", tol=1e-8).fit(Z, y)

    def scores(Z: Floats) -> Floats:
        return _per_class(Z @ model.coef_.T + model.intercept_)

    # At the optimum the gradient is 0. Each feature's part is measured against that feature's own spread.
    errors = (np.exp(log_normalized(scores(Z))) - np.eye(y.max() + 1)[y])[:, -len(model.coef_) :]
    gradient = (errors.T @ (Z - Z.mean(axis=0)) + model.coef_ / r.C) / len(Z)
    relative = np.c_[gradient / np.sqrt(Z.var(axis=0) + 1 / (r.C * len(Z))), errors.mean(axis=0)]
    if not np.abs(relative).max() < 1e-4:
        raise BadInput("The solver did not converge. Standardise the features, or lower C.")
    return model, scores


def _neighbours(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    model = fit_neighbours(Z, y, r.k)
    return model, model.shares


def _trees(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    if r.model == "tree":
        grown = [DecisionTreeClassifier(max_depth=r.depth, random_state=0).fit(Z, y)]
    else:
        grown = RandomForestClassifier(r.trees, max_depth=r.depth, random_state=0).fit(Z, y).estimators_
    trees = [each.tree_ for each in grown]

    def shares(Z: Floats) -> Floats:
        single = np.ascontiguousarray(Z, dtype=np.float32)
        return np.asarray(sum(tree.predict(single) for tree in trees) / len(trees))

    return trees, shares


def _svm(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    """One machine for two classes; otherwise one for each class against the rest."""
    positives = range(y.max() + 1) if y.max() > 1 else [1]
    machines = [fit_svm(Z, y == k, r.C, r.kernel, r.gamma) for k in positives]

    def scores(Z: Floats) -> Floats:
        f = np.array([machine.decision(Z) for machine in machines]).T
        return np.c_[-f, f] if len(machines) == 1 else f

    return machines, scores


def _network(Z: Floats, y: Ints, r: Recipe) -> Fitted:
    model = MLPClassifier(
        (r.units,), "tanh", solver="lbfgs", alpha=r.decay, max_iter=r.steps, random_state=0
    ).fit(Z, y)
    (U, V), (a, b) = model.coefs_, model.intercepts_
    return model, lambda Z: _per_class(np.tanh(Z @ U + a) @ V + b)


FITS = dict.fromkeys(COVARIANCE, _gaussian) | {
    "logistic": _logistic,
    "knn": _neighbours,
    "tree": _trees,
    "forest": _trees,
    "svm": _svm,
    "network": _network,
}
VOTING = ("knn", "tree", "forest")  # their scores are shares, which jump from place to place


@dataclass(frozen=True, eq=False)
class Classifier:
    """Methods take (n, d) points in the data's own units. Columns of their results follow `classes`."""

    recipe: Recipe
    classes: NDArray[Any]
    features: Features
    core: Any
    score_features: Callable[[Floats], Floats]

    @property
    def stopped_early(self) -> bool:
        """A network that used all its steps. Any other model is solved to the end, or refused."""
        return self.recipe.model == "network" and self.core.n_iter_ >= self.recipe.steps

    @property
    def softmax(self) -> bool:
        """Its scores are log-probabilities, up to a constant in each row."""
        return self.recipe.model not in (*VOTING, "svm")

    def scores(self, X: ArrayLike) -> Floats:
        return self.score_features(self.features(X))

    def beliefs(self, scores: Floats) -> Floats:
        """Probabilities from scores. An SVM has none, so its scores stay as they are."""
        return np.exp(log_normalized(scores)) if self.softmax else scores

    def ranking(self, scores: Floats, column: int) -> Floats:
        """In the order of one class's beliefs. Probabilities would tie at 0 and 1, so theirs is log p / (1 − p)."""
        if not self.softmax:
            return scores[:, column]
        odds = scores[:, column] - np.logaddexp.reduce(np.delete(scores, column, axis=1), axis=1)
        return np.asarray(odds.round(12))  # noise must not break a tie

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[self.scores(X).argmax(axis=1)])


def fit_classifier(X: ArrayLike, y: ArrayLike, recipe: Recipe) -> Classifier:
    """The preprocessing and the model, both fitted on these rows alone."""
    X = as_matrix(X)
    classes, index = as_classes(y, len(X))
    if recipe.model not in FITS:
        raise BadInput(f"model must be one of {', '.join(FITS)}, not {recipe.model!r}.")
    if len(classes) < 2:
        raise BadInput("All the training points are of one class. A classifier needs at least two classes.")
    # On so few rows, checking each tree of a forest takes longer than growing it.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        features = fit_features(X, recipe)
        return Classifier(recipe, classes, features, *FITS[recipe.model](features(X), index, recipe))
