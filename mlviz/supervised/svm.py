"""The support vector machine. A fit is returned only if its duality gap proves it optimal."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linprog

from mlviz.arrays import BadInput, Bools, Floats, as_classes, as_matrix, in_blocks, standardized
from mlviz.supervised.kernels import Kernel
from mlviz.supervised.svm_dual import EPS, approach, finish, intercept

ON_EDGE = 1e-6  # how near y f(x) = 1 counts as on the edge of the band
GAP = 1e-6  # the largest duality gap of an answer, as a share of the objective


class Inseparable(BadInput):
    """A hard margin was asked for where none exists."""


class Unsolved(BadInput):
    """The optimum exists, but double precision cannot find it in bounded time."""


@dataclass(frozen=True, eq=False)
class SVM:
    classes: NDArray[Any]  # the second, larger label is +1
    X: Floats  # (n, d)
    signs: Floats  # (n,) yᵢ = ±1
    alpha: Floats  # (n,)
    b: float
    C: float
    kernel: Kernel
    weights: Floats | None  # w, where the kernel's features can be written down
    norm: float  # ‖w‖ in the kernel's feature space
    margins: Floats  # (n,) yᵢ f(xᵢ)
    dual: float  # Σ αᵢ − ½ Σᵢⱼ αᵢ αⱼ yᵢ yⱼ k(xᵢ, xⱼ)

    @property
    def support(self) -> Bools:
        return self.alpha > 0

    @property
    def w(self) -> Floats:
        """w = Σ αᵢ yᵢ xᵢ."""
        if self.kernel.name != "linear" or self.weights is None:
            raise BadInput("Only the linear kernel has a weight vector w in the space of the features.")
        return self.weights

    @property
    def margin(self) -> float:
        return 1 / self.norm if self.norm else np.inf

    @property
    def slack(self) -> Floats:
        """ξᵢ = max(0, 1 − yᵢ f(xᵢ)), without the rounding of points on an edge."""
        return np.where(self.margins < 1 - ON_EDGE, 1 - self.margins, 0.0)

    @property
    def primal(self) -> float:
        """½‖w‖² + C Σ ξᵢ."""
        return self.norm**2 / 2 + (self.C * float(self.slack.sum()) if self.slack.any() else 0.0)

    @property
    def violations(self) -> Floats:
        """How far each row is from its KKT conditions: y f ≥ 1 unless α = C, and y f ≤ 1 unless α = 0."""
        short, beyond = (1 - self.margins) * (self.alpha < self.C), (self.margins - 1) * self.support
        return np.maximum(short, beyond).clip(0)

    def decision(self, X: ArrayLike) -> Floats:
        """f(x) = w·φ(x) + b = Σ αᵢ yᵢ k(xᵢ, x) + b."""
        X = as_matrix(X, n_features=self.X.shape[1])
        if self.weights is not None:
            return self.kernel.features(X) @ self.weights + self.b
        vectors, votes = self.X[self.support], (self.alpha * self.signs)[self.support]
        return in_blocks(lambda block: self.kernel(block, vectors) @ votes + self.b, X, len(vectors))


def separable(X: Floats, signs: Floats, kernel: Kernel) -> bool:
    """Whether some f in the kernel's space has y f(x) ≥ 1 on every row: a linear program."""
    if kernel.name == "rbf":  # it separates any distinct points
        return len(np.unique(X, axis=0)) == len(np.unique(np.c_[X, signs], axis=0))
    if kernel.name == "linear" or kernel.coef0:  # the same boundaries exist in any units
        X, kernel = standardized(X), Kernel(kernel.name, 1 / X.shape[1], kernel.degree)
    features = kernel.features(X) if kernel.explicit(X.shape[1]) else kernel(X, X)
    A = signs[:, None] * np.c_[standardized(features), np.ones(len(X))]
    program = linprog(np.zeros(A.shape[1]), A_ub=-A, b_ub=-np.ones(len(A)), bounds=(None, None))
    return bool(program.status != 2)  # only "infeasible" is a no: any doubt is left to the fit


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
) -> SVM:
    """Minimise ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0. `C=inf` is the hard margin."""
    X = as_matrix(X)
    classes, index = as_classes(y, len(X))
    if len(classes) != 2:
        raise BadInput(f"An SVM separates exactly two classes, and there are points of {len(classes)}.")
    if kernel not in ("linear", "poly", "rbf"):
        raise BadInput(f"kernel must be 'linear', 'poly' or 'rbf', not {kernel!r}.")
    for name, value in {"C": C, "gamma": gamma, "degree": degree, "coef0": coef0}.items():
        if not isinstance(value, Real):
            raise BadInput(f"{name} must be a number, not {value!r}.")
    if not (C > 0 and 0 < gamma < np.inf and 0 <= coef0 < np.inf and degree >= 1 and degree % 1 == 0):
        raise BadInput("C and gamma must be positive, coef0 at least 0, and degree a whole number from 1.")
    k, signs = Kernel(kernel, gamma, int(degree), coef0), 2.0 * index - 1
    if np.isinf(C) and not separable(X, signs, k):
        raise Inseparable("There is no hard margin: no boundary of this kind separates the classes.")
    try:
        with np.errstate(over="raise", invalid="raise"):
            model = _solve(classes, X, signs, float(C), k)
        if _proven(model):
            return model
    except (FloatingPointError, ValueError):  # an overflow, here or in libsvm
        pass
    milder = "Try a milder C or a lower degree" if kernel == "poly" else "Try a milder C"
    cure = "Use a soft margin" if np.isinf(C) else milder
    raise Unsolved(
        f"At this scale, rounding keeps the solver from the optimum. {cure}, or standardise the features."
    )


def _proven(model: SVM) -> bool:
    """The gap is closed, and the KKT conditions hold far more closely than the scores differ."""
    spread = np.ptp(model.signs * model.margins) if model.norm else 1.0
    exact = model.violations.max() + EPS <= min(ON_EDGE, 1e-4 * spread)
    return bool(exact and abs(model.primal - model.dual) <= GAP * model.primal)


def _solve(classes: NDArray[Any], X: Floats, y: Floats, C: float, k: Kernel) -> SVM:
    if k.explicit(X.shape[1]):
        # A linear SVM on φ(x). Centring changes only b, and keeps more digits.
        phi, linear = k.features(X), Kernel("linear")
        Z = (phi - phi.mean(axis=0)) * (np.ptp(phi, axis=0) > 0)
        beta = approach(Z, y, C, linear)
        beta = finish(Z, y, C, linear, beta, Z @ (beta @ Z))
        w = _weights(Z, y, C, beta)
        scores, shift = Z @ w, float(phi.mean(axis=0) @ w)
        squared, dual_squared = float(w @ w), float((beta @ Z) @ (beta @ Z))
    else:
        beta = approach(X - X.mean(axis=0) * (k.name == "rbf"), y, C, k)
        beta = finish(X, y, C, k, beta, k(X, X[beta != 0]) @ beta[beta != 0])
        w, scores, shift = None, k(X, X[beta != 0]) @ beta[beta != 0], 0.0
        flat = np.ptp(scores) <= min(10 * EPS * np.abs(beta).sum(), 1e-9)
        squared = dual_squared = 0.0 if flat else max(float(beta @ scores), 0.0)
    alpha, b = np.abs(beta), intercept(beta, y - scores, y, C)
    norm, dual = float(np.sqrt(squared)), float(alpha.sum() - dual_squared / 2)
    return SVM(classes, X, y, alpha, float(b - shift), C, k, w, norm, y * (scores + b), dual)


def _weights(Z: Floats, y: Floats, C: float, beta: Floats) -> Floats:
    """w = Σ βᵢ zᵢ. Its terms nearly cancel, so the points on the edges restore its last digits."""
    w = beta @ Z
    free = (beta != 0) & (np.abs(beta) < C)
    if free.sum() > 1:
        asks = y[free] - Z[free] @ w
        w = w + np.linalg.lstsq(Z[free][1:] - Z[free][0], asks[1:] - asks[0], rcond=1e-13)[0]
    # Where no direction helps, w is 0 and all that remains is rounding.
    flat = np.ptp(Z @ w) < 1e-9 and (np.abs(w) <= 1e3 * EPS * (np.abs(beta) @ np.abs(Z))).all()
    return np.zeros(len(w)) if flat else np.asarray(w)
