"""The support vector machine. libsvm solves the dual; we check that what it returns is the optimum."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from mlviz.arrays import BadInput, Bools, Floats, as_classes, as_matrix, standardized

TOLERANCE = 1e-6  # libsvm's default of 1e-3 shows in the third digit
WORK = 4e7  # solver iterations times rows: a fit cannot be interrupted, so it is bounded


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K[i, j] = k(A[i], B[j])."""
        if self.name == "rbf":
            return np.asarray(np.exp(-self.gamma * cdist(A, B, "sqeuclidean")))
        if self.name == "poly":
            return (self.gamma * A @ B.T + self.coef0) ** self.degree
        return A @ B.T


@dataclass(frozen=True, eq=False)
class SVM:
    classes: NDArray[Any]  # the second, larger label is +1
    X: Floats  # (n, d)
    signs: Floats  # (n,) ±1
    alpha: Floats  # (n,)
    b: float
    C: float
    kernel: Kernel

    @property
    def support(self) -> Bools:
        return self.alpha > 0

    @property
    def w(self) -> Floats:
        """w = Σ αᵢ yᵢ xᵢ."""
        if self.kernel.name != "linear":
            raise BadInput("Only the linear kernel has a weight vector w in the space of the features.")
        return np.asarray((self.alpha * self.signs) @ (self.X - self.X.mean(axis=0)))

    @property
    def norm(self) -> float:
        """‖w‖ in the kernel's feature space: ‖w‖² = Σᵢⱼ αᵢ αⱼ yᵢ yⱼ k(xᵢ, xⱼ)."""
        weights = (self.alpha * self.signs)[self.support]
        return float(np.sqrt(max(weights @ (self.decision(self.X[self.support]) - self.b), 0)))

    def decision(self, X: ArrayLike) -> Floats:
        """f(x) = Σ αᵢ yᵢ k(xᵢ, x) + b."""
        X = as_matrix(X, n_features=self.X.shape[1])
        if self.kernel.name == "linear":
            return X @ self.w + self.b
        origin = _origin(self.X, self.kernel)
        K = self.kernel(X - origin, self.X[self.support] - origin)
        return K @ (self.alpha * self.signs)[self.support] + self.b


def _origin(X: Floats, kernel: Kernel) -> Floats:
    """Moving the origin changes only a polynomial kernel's answer, and centred data keeps more digits."""
    return np.zeros(X.shape[1]) if kernel.name == "poly" else X.mean(axis=0)


def separable(X: Floats, signs: Floats, kernel: Kernel) -> bool:
    """Whether some f in the kernel's space has y f(x) ≥ 1 on every row: a linear program."""
    if kernel.name == "rbf":
        return len(np.unique(X, axis=0)) == len(np.unique(np.c_[X, signs], axis=0))
    if kernel.name == "poly":
        X = PolynomialFeatures(
            (1 if kernel.coef0 else kernel.degree, kernel.degree), include_bias=False
        ).fit_transform(X)
    A = signs[:, None] * np.c_[standardized(X), np.ones(len(X))]
    return bool(linprog(np.zeros(A.shape[1]), A_ub=-A, b_ub=-np.ones(len(A)), bounds=(None, None)).success)


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
) -> SVM:
    """Minimise ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ. `C=inf` is the hard margin."""
    X = as_matrix(X)
    classes, index = as_classes(y, len(X))
    if len(classes) != 2:
        raise BadInput(f"An SVM separates exactly two classes, and there are points of {len(classes)}.")
    if kernel not in ("linear", "poly", "rbf"):
        raise BadInput(f"kernel must be 'linear', 'poly' or 'rbf', not {kernel!r}.")
    if not (C > 0 and 0 < gamma < np.inf and 0 <= coef0 < np.inf and degree >= 1 and degree % 1 == 0):
        raise BadInput("C and gamma must be positive, coef0 at least 0, and degree a whole number from 1.")
    k, signs = Kernel(kernel, gamma, int(degree), coef0), 2.0 * index - 1
    if np.isinf(C) and not separable(X, signs, k):
        raise BadInput(
            "There is no hard margin: no boundary of this kind separates the classes. Use a soft margin."
        )

    origin = _origin(X, k)
    solver = SVC(C=C, kernel=kernel, gamma=gamma, degree=k.degree, coef0=coef0, tol=TOLERANCE)
    solver.set_params(max_iter=max(int(WORK / len(X)), 5 * len(X)))
    # The status is checked below, and silencing a warning is not safe between threads.
    solver._warn_from_fit_status = lambda: None
    solver.fit(X - origin, signs)
    if solver.fit_status_:
        raise BadInput("The solver did not converge in its time limit. Lower C, or standardise the features.")

    alpha = np.zeros(len(X))
    alpha[solver.support_] = np.abs(solver.dual_coef_[0])
    shift = solver.coef_[0] @ origin if kernel == "linear" else 0.0
    return SVM(classes, X, signs, alpha, float(solver.intercept_[0] - shift), C, k)
