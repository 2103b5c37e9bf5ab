"""Six classifiers for rows of pixels. Classes are numbered from 0, and the highest score wins."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.work import progress

NEIGHBOURS = 5
TREES = 50
UNITS = 40
EPOCHS = 60


@dataclass(frozen=True, eq=False)
class Model:
    estimator: Any  # scikit-learn's, fitted
    scores: Callable[[Floats], Floats]  # (n, d) pictures → (n, K) scores from 0 to 1


def fit_bayes(X: Floats, y: Ints) -> Model:
    """One Gaussian per class and pixel. Smoothing keeps an always blank pixel from vetoing a class."""
    bayes = GaussianNB(var_smoothing=0.05).fit(X.astype(float), y)
    return Model(bayes, bayes.predict_proba)


def generated(bayes: GaussianNB, y: Ints, seed: int) -> Floats:
    """A new picture for each label: every pixel is drawn on its own, then clipped to [0, 1]."""
    pixels = np.random.default_rng(seed).standard_normal((len(y), bayes.n_features_in_), dtype=np.float32)
    for k in np.unique(y):
        pixels[y == k] = np.clip(bayes.theta_[k] + np.sqrt(bayes.var_[k]) * pixels[y == k], 0, 1)
    return np.asarray(pixels)


def fit_softmax(X: Floats, y: Ints) -> Model:
    softmax = LogisticRegression(C=1, solver="newton-cg", tol=1e-4, max_iter=100).fit(X, y)
    if softmax.n_iter_.max() >= softmax.max_iter:
        raise BadInput("Softmax regression did not converge on these pictures.")
    return Model(softmax, softmax.predict_proba)


def fit_knn(X: Floats, y: Ints) -> Model:
    knn = KNeighborsClassifier(NEIGHBOURS, algorithm="brute").fit(X, y)
    return Model(knn, knn.predict_proba)


def fit_rbf_svm(X: Floats, y: Ints) -> Model:
    """One SVM for each pair of classes. A class's score is the share of its duels that it wins."""
    gamma, lengths = 1 / (X.shape[1] * X.var()), (X**2).sum(axis=1)

    def kernel(Z: Floats) -> Floats:
        """exp(−γ‖z − x‖²) by matrix products, far faster than libsvm's own loop."""
        values = np.empty((len(Z), len(X)))
        for rows in gen_batches(len(Z), 100):  # a few at a time, to spare memory
            squared = (Z[rows] ** 2).sum(axis=1)[:, None] - 2 * Z[rows] @ X.T + lengths
            values[rows] = np.exp(-gamma * squared)
        return values

    svm = SVC(C=10, kernel="precomputed", decision_function_shape="ovo").fit(kernel(X), y)
    K = len(svm.classes_)
    first, second = np.triu_indices(K, 1)

    def duels_won(Z: Floats) -> Floats:
        f = svm.decision_function(kernel(Z)).reshape(len(Z), -1)
        winners = np.where(f > 0 if K > 2 else f < 0, first, second)  # two classes flip the sign
        return np.asarray((winners[:, :, None] == np.arange(K)).sum(axis=1) / (K - 1))

    return Model(svm, duels_won)


def fit_forest(X: Floats, y: Ints) -> Model:
    forest = RandomForestClassifier(warm_start=True, random_state=0)
    for trees in range(10, TREES + 1, 10):
        progress((trees - 10) / TREES, f"Growing {TREES} trees")
        forest.set_params(n_estimators=trees).fit(X, y)
    return Model(forest, forest.predict_proba)


def fit_network(X: Floats, y: Ints) -> Model:
    """One hidden layer of ReLUs, trained by Adam for a fixed number of passes over the pictures."""
    rate = 0.08 / np.sqrt(X.shape[1])  # more inputs move a unit further in one step
    network = MLPClassifier(
        (UNITS,), alpha=0.05, batch_size=100, learning_rate_init=rate, random_state=np.random.RandomState(0)
    )
    for epoch in range(EPOCHS):
        if epoch % 5 == 0:
            progress(epoch / EPOCHS, f"Training the network for {EPOCHS} passes")
        network.partial_fit(X, y, classes=np.unique(y))
    return Model(network, network.predict_proba)
