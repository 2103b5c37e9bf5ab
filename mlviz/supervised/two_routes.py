"""Two routes to a linear boundary: LDA fits p(x | y) P(y), and logistic regression fits P(y | x) alone."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.probability.normal import floored, spread
from mlviz.supervised.gaussian import class_members, class_moments, log_normalized
from mlviz.work import progress

PENALTY = 0.01  # weak, but with none, separable points have no best fit


@dataclass(frozen=True, eq=False)
class LinearPosterior:
    """P(y = k | x) ∝ exp(wₖ · x + bₖ)."""

    w: Floats  # (K, d)
    b: Floats  # (K,)

    def scores(self, X: Floats) -> Floats:
        """(K, n)."""
        return self.w @ X.T + self.b[:, None]

    def log_posterior(self, X: Floats) -> Floats:
        return log_normalized(self.scores(X).T)

    def error(self, X: Floats, y: Ints) -> float:
        """Of classes with equal scores, the first wins."""
        scores = self.scores(X)
        top, winner = scores[0], np.zeros(len(y), dtype=np.intp)
        for k in range(1, len(scores)):  # far quicker than argmax over so short an axis
            top, winner = np.maximum(top, scores[k]), np.maximum(winner, k * (scores[k] > top))
        return np.count_nonzero(winner != y) / len(y)


def _lda(Z: Floats, y: Ints) -> tuple[Floats, Floats]:
    """wₖ = Σ⁻¹μₖ and bₖ = log P(k) − ½ wₖ · μₖ, with the pooled covariance Σ."""
    counts, (_, n, d) = np.bincount(y), Z.shape
    means, scatter = class_moments([Z[:, y == k] for k in range(len(counts))])
    pooled, _ = floored(scatter.sum(axis=0) / max(n - len(counts), 1), np.ones(d))
    w = np.asarray(np.linalg.solve(pooled, means.transpose(1, 2, 0)), dtype=float).swapaxes(1, 2)
    return w, np.log(counts / n) - (w * means.swapaxes(0, 1)).sum(axis=2) / 2


def _logistic(Z: Floats, y: Ints) -> tuple[Floats, Floats]:
    """Newton's method on −Σᵢ log P(yᵢ | zᵢ) + ½ PENALTY Σₖ ‖wₖ‖²."""
    (R, n, d), K = Z.shape, int(y.max()) + 1
    A, m = np.concatenate([Z.swapaxes(1, 2), np.ones((R, 1, n))], axis=1), d + 1  # the last weight is b
    truth, ridge = np.arange(K)[:, None] == y, np.r_[np.full(d, PENALTY), 0]
    # Adding one number to every b changes nothing. The second term keeps their sum at 0.
    curvature = np.diag(np.tile(ridge, K)) + np.outer(*[np.tile(ridge == 0, K)] * 2)

    def loss(W: Floats) -> tuple[Floats, Floats]:
        log_P = log_normalized((W @ A).transpose(0, 2, 1).reshape(-1, K)).T.reshape(K, R, n).swapaxes(0, 1)
        return (ridge * W**2).sum(axis=(1, 2)) / 2 - (log_P * truth).sum(axis=(1, 2)), np.exp(log_P)

    W = np.zeros((R, K, m))
    value, P = loss(W)
    for _ in range(100):
        gradient = (P - truth) @ A.swapaxes(1, 2) + ridge * W
        PA = (P[:, :, None] * A[:, None]).reshape(R, K * m, n)
        within = np.tile(PA @ A.swapaxes(1, 2), K) * np.kron(np.eye(K), np.ones((m, m)))
        hessian = curvature + within - PA @ PA.swapaxes(1, 2)
        step = np.linalg.solve(hessian, gradient.reshape(R, -1, 1)).reshape(R, K, m)
        moving = ~((gradient * step).sum(axis=(1, 2)) < 1e-9)
        if not moving.any():
            return (W - step)[..., :-1], (W - step)[..., -1]
        while (overshot := moving & ((trial := loss(W - step))[0] > value)).any():
            step[overshot] /= 2
        W, (value, P) = W - step, trial
    raise BadInput("Logistic regression did not converge on these points.")


def fit_samples(samples: Floats, y: Ints) -> list[tuple[LinearPosterior, LinearPosterior]]:
    """`fit_both` for each of (R, n, d) samples with the same labels.

    A learning curve takes hundreds of tiny fits. One by one, their overhead is several times their work.
    """
    middle, unit = samples.mean(axis=1)[:, None], spread(samples)[:, None]
    Z = (samples - middle) / unit

    def in_units_of_X(w: Floats, b: Floats) -> list[LinearPosterior]:
        return list(map(LinearPosterior, w / unit, b - (w / unit * middle).sum(axis=2)))

    return list(zip(in_units_of_X(*_lda(Z, y)), in_units_of_X(*_logistic(Z, y)), strict=True))


def fit_both(X: Floats, y: Ints) -> tuple[LinearPosterior, LinearPosterior]:
    """LDA and logistic regression, on labels 0 to K − 1. Both are fitted on standardised features."""
    class_members(X, y)  # refuses a single class
    return fit_samples(X[None], y)[0]


def learning_curves(X: Floats, y: Ints, sizes: Ints, repeats: int) -> Floats:
    """Test error, (sizes, repeats, 2). Both models train on the same stratified draw, and face the other rows."""
    rng, counts = np.random.default_rng(0), np.bincount(y)
    # The classes take turns in proportion to their sizes. Only the rows that fill the turns are random.
    places = np.concatenate([np.arange(count) / count for count in counts])
    labels = np.sort(y)[np.argsort(places, kind="stable")]
    order = np.empty((repeats, len(y)), dtype=np.intp)
    for k in range(len(counts)):
        order[:, labels == k] = rng.permuted(np.tile(np.flatnonzero(y == k), (repeats, 1)), axis=1)
    draws, errors = X.take(order, axis=0), np.empty((len(sizes), repeats, 2))
    for i, n in enumerate(sizes):
        progress(i / len(sizes), "Training on many samples")
        for repeat, both in enumerate(fit_samples(draws[:, :n], labels[:n])):
            errors[i, repeat] = [model.error(draws[repeat, n:], labels[n:]) for model in both]
    return errors
