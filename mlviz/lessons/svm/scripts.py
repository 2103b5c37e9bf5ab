"""The lines of a script that fit the SVM on screen."""

import numpy as np
from sklearn.svm import SVC

from mlviz.lessons.core.script import source_of
from mlviz.supervised.svm import SVM, fit_svm

TOLERANCE = 1e-8  # libsvm's default of 1e-3 shows in the third digit


def _svc_agrees(model: SVM) -> bool:
    """Whether scikit-learn alone reaches the page's answer, and soon."""
    k, X = model.kernel, model.X
    if k.name != "rbf" and not 1e-12 < np.abs(k(X, X)).max() < 1e12:
        return False
    svc = SVC(C=model.C, kernel=k.name, gamma=k.gamma, degree=k.degree, coef0=k.coef0, tol=TOLERANCE)
    svc.set_params(max_iter=20_000_000 // max(len(X), 100)).fit(X, model.signs)
    if svc.fit_status_ or not np.array_equal(np.sort(svc.support_), np.flatnonzero(model.support)):
        return False
    if not np.array_equal(np.abs(svc.dual_coef_[0]) == model.C, model.alpha[svc.support_] == model.C):
        return False
    f, b = svc.decision_function(X), svc.intercept_[0]
    squared = svc.dual_coef_[0] @ (f[svc.support_] - b)
    same_scores = np.allclose(f, model.signs * model.margins, rtol=2e-5, atol=2e-5)
    return same_scores and np.allclose([b, squared], [model.b, model.norm**2], rtol=5e-5, atol=0)


def fit_lines(model: SVM, rows: str = "X") -> str:
    """Defines `decision`, `alpha`, `b` and `norm`: by scikit-learn if that gives the same numbers."""
    k = model.kernel
    arguments = f'C={model.C if np.isfinite(model.C) else "np.inf"}, kernel="{k.name}"'
    arguments += f", gamma={k.gamma}" * (k.name != "linear")
    arguments += f", degree={k.degree}, coef0=1" * (k.name == "poly")
    if _svc_agrees(model):
        return f"""
        from sklearn.svm import SVC
        model = SVC({arguments}, tol={TOLERANCE}).fit({rows}, y)
        decision, b = model.decision_function, model.intercept_[0]
        alpha = np.zeros(len(y))
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        norm = np.sqrt(model.dual_coef_[0] @ (decision(model.support_vectors_) - b))
        """
    return f"""# Here SVC alone stops short of the optimum, or picks another of several equally good α.
{source_of(fit_svm)}


import warnings
# SVC is stopped early on purpose: the code above finishes its work, and checks the optimum.
warnings.filterwarnings("ignore", "Solver terminated early")
model = fit_svm({rows}, y, {arguments})
decision, b, alpha, norm = model.decision, model.b, model.alpha, model.norm"""
