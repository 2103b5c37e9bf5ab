"""Linear regression: least squares, ridge and the lasso. The intercept is never penalised."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, as_floats, as_matrix


@dataclass(frozen=True, eq=False)
class LinearFit:
    """f(x) = coef · x + intercept."""

    intercept: float
    coef: Floats  # (d,)

    def predict(self, X: ArrayLike) -> Floats:
        return as_matrix(X, n_features=len(self.coef)) @ self.coef + self.intercept


def centered(X: Floats) -> Floats:
    """Each column minus its mean. A constant one becomes exactly 0, not rounding error."""
    shifted = X - X[0]
    return np.asarray(shifted - shifted.mean(axis=0))


def least_squares(X: Floats, y: Floats) -> Floats:
    """The w that minimises ‖y − Xw‖², or the shortest such w if there are many.

    By the SVD, since forming XᵀX would square the condition number.
    """
    size = np.abs(X).max(axis=0)
    varies = size > 0
    w = np.zeros(X.shape[1])
    # On one scale, a column in small units is not mistaken for a redundant one.
    scaled, _, rank, _ = np.linalg.lstsq(X[:, varies] / size[varies], y)
    w[varies] = scaled / size[varies]
    if rank < varies.sum():
        directions = np.linalg.svd(X[:, varies] / size[varies], full_matrices=False).Vh[:rank]
        row_space = np.linalg.qr((directions * size[varies]).T).Q
        w[varies] = row_space @ (row_space.T @ w[varies])
    return w


def ridge(X: Floats, y: Floats, alpha: float) -> Floats:
    """Minimises ‖y − Xw‖² + α‖w‖²: least squares with d more rows, each pulling one weight to 0."""
    d = X.shape[1]
    return least_squares(np.vstack([X, np.sqrt(alpha) * np.eye(d)]), np.r_[y, np.zeros(d)])


def lasso_knots(X: Floats, y: Floats, smallest: float = 0.0) -> tuple[Floats, Floats]:
    """The minimiser of ‖y − Xw‖²/2n + α‖w‖₁ as α falls: (m,) values of α and (m, d) weights.

    The path is straight between these knots. At each, one feature joins the model or leaves it.
    """
    n, d = X.shape
    lengths = np.linalg.norm(X, axis=0)
    signs, alpha = np.zeros(d), np.inf
    alphas, weights = [], []
    for _ in range(50 * (d + 1)):
        # Features in use satisfy x·r/n = ±α, so their weights are u − αv.
        used = signs != 0
        Q, R = np.linalg.qr(X[:, used])
        tilt = np.linalg.solve(R.T, n * signs[used])
        u, v = np.zeros(d), np.zeros(d)
        u[used], v[used] = np.linalg.solve(R, Q.T @ y), np.linalg.solve(R, tilt)

        # Any other has x·r/n = a + αb, and joins when that reaches ±α, if it has anything new to add.
        new = X - Q @ (Q.T @ X)
        a, b = new.T @ y / n, X.T @ (Q @ tilt) / n
        slack = 1 - np.sign(a) * b
        joins = ~used & (slack > 0) & (n * np.abs(a) > 1e-14 * lengths * np.linalg.norm(y))
        joins &= np.linalg.norm(new, axis=0) > 1e-11 * lengths
        leaves = (signs * u < 0) & (signs * v < 0)  # its weight is on the way through 0
        events = np.zeros(d)
        events[joins], events[leaves] = np.abs(a[joins]) / slack[joins], u[leaves] / v[leaves]

        j = events.argmax()
        alpha = max(min(alpha, events[j]), smallest)
        w = u - alpha * v
        if alpha > smallest:
            w[j], signs[j] = 0.0, 0.0 if used[j] else np.sign(a[j])
        alphas.append(alpha)
        weights.append(w)
        if alpha == smallest:
            return np.array(alphas), np.array(weights)
    raise BadInput("The lasso cannot tell these features apart: remove those that nearly repeat others.")


def fit_linear(X: ArrayLike, y: ArrayLike, penalty: str | None = None, alpha: float = 1.0) -> LinearFit:
    """Fit X (n, d) to y (n,). `penalty` is None, "ridge" or "lasso", with alpha as in scikit-learn."""
    X, y = as_matrix(X), as_floats(y, "y")
    if y.shape != (len(X),):
        raise BadInput(f"y must have one value for each of the {len(X)} rows, not shape {y.shape}.")
    if penalty not in (None, "ridge", "lasso"):
        raise BadInput(f"penalty must be None, 'ridge' or 'lasso', not {penalty!r}.")
    if not isinstance(alpha, int | float | np.number) or not 0 <= alpha < np.inf:
        raise BadInput(f"alpha must be a finite number, 0 or more, not {alpha!r}.")

    # The best fit passes through the means, so centring removes the intercept from the problem.
    Xc, yc = centered(X), centered(y)
    if penalty is None or alpha == 0:
        w = least_squares(Xc, yc)
    elif penalty == "ridge":
        w = ridge(Xc, yc, alpha)
    else:
        w = lasso_knots(Xc, yc, alpha)[1][-1]
    return LinearFit(float(y.mean() - X.mean(axis=0) @ w), w)
