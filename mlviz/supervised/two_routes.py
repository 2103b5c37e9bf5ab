"""Two routes to a linear boundary: LDA fits p(x | y) P(y), and logistic regression fits P(y | x) alone."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.probability.normal import spread
from mlviz.supervised.gaussian import fit_gaussian_classes, log_normalized
from mlviz.work import progress

PENALTY = 0.01  # weak, but with none, separable points have no best fit


@dataclass(frozen=True, eq=False)
class LinearPosterior:
    """P(y = k | x) ∝ exp(wₖ · x + bₖ)."""

    w: Floats  # (K, d)
    b: Floats  # (K,)

    def log_posterior(self, X: Floats) -> Floats:
        return log_normalized((self.w @ X.T + self.b[:, None]).T)

    def error(self, X: Floats, y: Ints) -> float:
        return float(np.mean((X @ self.w.T + self.b).argmax(axis=1) != y))


def _logistic(Z: Floats, y: Ints) -> tuple[Floats, Floats]:
    """Newton's method on −Σᵢ log P(yᵢ | zᵢ) + ½ PENALTY Σₖ ‖wₖ‖².

    A learning curve takes hundreds of tiny fits, on which scikit-learn's checks cost ten times the work.
    """
    A = np.c_[Z, np.ones(len(Z))].T  # (m, n); each class's last weight is its b
    (m, n), K = A.shape, int(y.max()) + 1
    truth, each_class = np.arange(K)[:, None] == y, np.arange(K)
    ridge = np.r_[np.full(m - 1, PENALTY), 0]
    # Adding one number to every b changes nothing. The second term keeps their sum at 0.
    curvature = np.diag(np.tile(ridge, K)) + np.outer(*[np.tile(ridge == 0, K)] * 2)

    def loss(W: Floats) -> tuple[float, Floats]:
        log_P = log_normalized((W @ A).T).T
        return float((ridge * W**2).sum() / 2 - log_P[truth].sum()), np.exp(log_P)

    W = np.zeros((K, m))
    value, P = loss(W)
    for _ in range(100):
        gradient = (P - truth) @ A.T + ridge * W
        PA = P[:, None] * A
        hessian = curvature - PA.reshape(-1, n) @ PA.reshape(-1, n).T
        hessian.reshape(K, m, K, m)[each_class, :, each_class] += PA @ A.T
        step = np.linalg.solve(hessian, gradient.ravel()).reshape(K, m)
        if np.vdot(gradient, step) < 1e-9:
            return (W - step)[:, :-1], (W - step)[:, -1]
        while (trial := loss(W - step))[0] > value:  # it overshot
            step = step / 2
        W, (value, P) = W - step, trial
    raise BadInput("Logistic regression did not converge on these points.")


def fit_both(X: Floats, y: Ints) -> tuple[LinearPosterior, LinearPosterior]:
    """LDA and logistic regression, on labels 0 to K − 1. Both are fitted on standardised features."""
    middle, unit = X.mean(axis=0), spread(X)
    Z = (X - middle) / unit

    def in_units_of_X(w: Floats, b: Floats) -> LinearPosterior:
        return LinearPosterior(w / unit, b - (w / unit) @ middle)

    lda = fit_gaussian_classes(Z, y, "shared")
    w = np.linalg.solve(lda.covariances[0], lda.means.T).T
    generative = in_units_of_X(w, np.log(lda.priors) - (w * lda.means).sum(axis=1) / 2)
    return generative, in_units_of_X(*_logistic(Z, y))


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
