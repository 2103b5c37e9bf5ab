"""Two routes to a linear boundary: LDA fits p(x | y) P(y), and logistic regression fits P(y | x) alone."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.probability.normal import spread
from mlviz.supervised.gaussian import fit_gaussian_classes, log_normalized
from mlviz.work import progress

WEAK_PENALTY = 100.0  # scikit-learn's C. With no penalty, separable points have no best fit.
MAX_ITERATIONS = 2000


@dataclass(frozen=True, eq=False)
class LinearPosterior:
    """P(y = k | x) ∝ exp(wₖ · x + bₖ)."""

    w: Floats  # (K, d)
    b: Floats  # (K,)

    def log_posterior(self, X: Floats) -> Floats:
        return log_normalized((self.w @ X.T + self.b[:, None]).T)

    def error(self, X: Floats, y: Ints) -> float:
        return float(np.mean((X @ self.w.T + self.b).argmax(axis=1) != y))


def fit_both(X: Floats, y: Ints) -> tuple[LinearPosterior, LinearPosterior]:
    """LDA and logistic regression, on labels 0 to K − 1. Both are fitted on standardised features."""
    middle, unit = X.mean(axis=0), spread(X)
    Z = (X - middle) / unit

    def in_units_of_X(w: Floats, b: Floats) -> LinearPosterior:
        return LinearPosterior(w / unit, b - (w / unit) @ middle)

    lda = fit_gaussian_classes(Z, y, "shared")
    w = np.linalg.solve(lda.covariances[0], lda.means.T).T
    generative = in_units_of_X(w, np.log(lda.priors) - (w * lda.means).sum(axis=1) / 2)

    logistic = LogisticRegression(C=WEAK_PENALTY, tol=1e-6, max_iter=MAX_ITERATIONS).fit(Z, y)
    if logistic.n_iter_.max() >= MAX_ITERATIONS:
        raise BadInput("Logistic regression did not converge on these points.")
    w, b = logistic.coef_, logistic.intercept_
    if len(w) == 1:  # with two classes, the first has the score 0
        w, b = np.r_[0 * w, w], np.r_[0, b]
    return generative, in_units_of_X(w, b)


def learning_curves(X: Floats, y: Ints, sizes: Ints, repeats: int) -> Floats:
    """Test error, (sizes, repeats, 2). Both models train on the same stratified draw, and face the other rows."""
    rng, counts = np.random.default_rng(0), np.bincount(y)
    errors = np.empty((len(sizes), repeats, 2))
    for repeat in range(repeats):
        progress(repeat / repeats, "Training on many samples")
        place = np.empty(len(y))  # in the queue of the row's class, from 0 to 1
        for k, count in enumerate(counts):
            place[y == k] = rng.permutation(count) / count
        order = np.argsort(place, kind="stable")
        rows, labels = X[order], y[order]
        for i, n in enumerate(sizes):
            errors[i, repeat] = [
                model.error(rows[n:], labels[n:]) for model in fit_both(rows[:n], labels[:n])
            ]
    return errors
