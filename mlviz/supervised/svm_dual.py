"""The SVM's dual problem, in βᵢ = αᵢ yᵢ: minimise ½ βᵀKβ − y·β, with Σ βᵢ = 0 and 0 ≤ αᵢ ≤ C.

libsvm gets near the optimum quickly. But it keeps K in single precision, and crawls when C is large or
the features differ in scale, so an active-set method finishes its work.
"""

import warnings

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from mlviz.arrays import Floats
from mlviz.supervised.kernels import Kernel

EPS = float(np.finfo(float).eps)
WORK = 1e9  # roughly the multiplications that `finish` may spend: a fit cannot be interrupted

# libsvm is stopped early on purpose, and the final answer is checked by its duality gap.
warnings.filterwarnings("ignore", message="Solver terminated early", category=ConvergenceWarning)


def approach(X: Floats, y: Floats, C: float, k: Kernel) -> Floats:
    """A feasible β near the optimum, from a bounded run of libsvm."""
    # A power of two near the data's size changes no digit, and keeps K within single precision.
    unit = 2.0 ** np.frexp(np.abs(X).max())[1] if k.name == "linear" else 1.0
    solver = SVC(
        C=C * unit**2, kernel=k.name, gamma=k.gamma, degree=k.degree, coef0=k.coef0, max_iter=15 * len(X)
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):
        solver.fit(X / unit, y > 0)
    beta = np.zeros(len(X))
    beta[solver.support_] = solver.dual_coef_[0] / unit**2
    return beta


def limits(y: Floats, C: float) -> tuple[Floats, Floats]:
    """The least and the most that each βᵢ may be."""
    return np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)


def intercept(beta: Floats, asks: Floats, y: Floats, C: float) -> float:
    """The b of the points with 0 < α < C. Without any, the middle of the range that is optimal."""
    low, high = limits(y, C)
    if (free := (low < beta) & (beta < high)).any():
        return float(asks[free].mean())
    return float(asks[beta < high].max() + asks[beta > low].min()) / 2


def finish(X: Floats, y: Floats, C: float, k: Kernel, beta: Floats, scores: Floats) -> Floats:
    """From a feasible β with scores Kβ, towards the optimum until it is reached or the work is spent.

    Each point asks for the b that would put it on its edge of the band. At the optimum, no point
    whose β can rise asks for more than one whose β can fall.
    """
    beta, asks = beta.copy(), y - scores
    low, high = limits(y, C)
    free = np.flatnonzero((low < beta) & (beta < high))
    if k.name == "linear" and len(free) > 4 * (X.shape[1] + 1):  # d + 1 are enough: let them in singly
        free = free[:0]
    columns, blocked, spent = k(X, X[free]), False, 0.0
    while (spent := spent + 1e5 + 4 * columns.size + len(free) ** 3 / 30) < WORK:
        if len(free) > 1:
            step = _newton(columns[free], asks[free])
            wall = np.where(step > 0, high[free], low[free])
            room = np.divide(wall - beta[free], step, out=np.full(len(free), np.inf), where=step != 0)
            first, length = room.argmin(), min(room.min(), 1.0)
            beta[free] = np.clip(beta[free] + length * step, low[free], high[free])
            asks -= columns @ (length * step)
            if blocked := length < 1:
                beta[free[first]] = wall[first]
                free, columns = np.delete(free, first), np.delete(columns, first, axis=1)
        if blocked and len(free) > 1:
            continue
        rising, falling = np.where(beta < high, asks, -np.inf), np.where(beta > low, asks, np.inf)
        if rising.max() - falling.min() <= 1e-10 * min(np.ptp(y - asks), 1) + 8 * EPS:
            break
        b = asks[free].mean() if len(free) else falling.min()
        worst = np.maximum(rising - b, b - falling).argmax()
        if worst not in free:
            free, columns = np.append(free, worst), np.hstack([columns, k(X, X[[worst]])])
    # What rounding left next to a limit belongs on it.
    near = 1e-12 * np.abs(beta).max()
    return np.where(beta - low < near, low, np.where(high - beta < near, high, beta))


def _newton(K: Floats, asks: Floats) -> Floats:
    """The change of β, summing to 0, after which these points all ask for the same b."""
    curvature = K[1:, 1:] - K[1:, :1] - K[:1, 1:] + K[0, 0]
    # Along a flat direction the ridge makes the step long, so that it ends at a limit.
    ridge = 8 * EPS * np.trace(K) + 1e-200
    step = np.linalg.solve(curvature + ridge * np.eye(len(curvature)), asks[1:] - asks[0])
    return np.append(-step.sum(), step)
