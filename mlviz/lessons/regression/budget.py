"""What the Constrain and Paths views share: the fit on a budget, its formula and its script."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.blocks import Formula, Text
from mlviz.figures.words import tex
from mlviz.lessons.core.script import array, literal, report, script
from mlviz.lessons.regression.drawing import tidy
from mlviz.lessons.regression.settings import Settings
from mlviz.supervised.shrinkage import shrinkage_path
from mlviz.work import remember

path_of = remember(16)(shrinkage_path)


@dataclass(frozen=True, eq=False)
class Budgeted:
    w: Floats
    free: Floats  # the weights of least squares
    t: float  # the norm allowed
    alpha: float  # the penalty with the same solution
    fitted: Floats
    loss: float

    @property
    def facts(self) -> dict[str, object]:
        zeros = int((self.w == 0).sum())
        return {"w": self.w.tolist(), "loss": self.loss, "zeros": zeros, "alpha": self.alpha}


def norm(s: Settings, w: Floats) -> float:
    return float(np.linalg.norm(w, 1 if s.penalty == "lasso" else 2))


def budgeted(s: Settings, X: Floats, y: Floats) -> Budgeted:
    """X is standardised, so the intercept is the mean of y."""
    alphas, (w, free) = path_of(X, y, s.penalty).at(np.array([s.budget, 1.0]))
    fitted = y.mean() + X @ w
    loss = tidy(np.mean((y - fitted) ** 2), y)
    return Budgeted(w, free, s.budget * norm(s, free), float(alphas[0]), fitted, loss)


def problem(s: Settings, fit: Budgeted) -> Formula:
    size = r"\sum_j |w_j|" if s.penalty == "lasso" else r"\sqrt{\sum_j w_j^2}"
    return Formula(rf"\min L(w) \ \text{{ with }} \textstyle {size} \le {tex(fit.t)}")


def as_penalty(s: Settings, fit: Budgeted) -> Text:
    if s.budget >= 1:
        return Text("The budget no longer binds: this is plain least squares.", "muted")
    alpha = tex(fit.alpha)
    term = rf"\tfrac12 L + {alpha}\,\|w\|_1" if s.penalty == "lasso" else rf"nL + {alpha}\,\|w\|^2"
    return Text(f"A penalty gives the same weights: minimise ${{{term}}}$.", "muted")


def budget_script(s: Settings, ids: list[str]) -> str:
    data, X, y = s.design(ids)
    alpha = budgeted(s, X, y).alpha
    if s.budget == 0:
        fit = "w = np.zeros(X.shape[1])  # no budget at all"
    else:
        kind, options = s.penalty.capitalize(), f"{alpha=}"
        if not alpha:
            kind, options = "LinearRegression", ""
        elif s.penalty == "lasso":
            options += ", tol=1e-12, max_iter=10_000_000"
        fit = f"from sklearn.linear_model import {kind}\nw = {kind}({options}).fit(X, y).coef_"
    return script(
        f"{literal('features', list(data.features[:-1]))}\n{array('X', data.X[:, :-1])}\n{array('y', y)}",
        f"from sklearn.preprocessing import StandardScaler\nX = StandardScaler().fit_transform(X)\n{fit}",
        report(w="w", loss="np.mean((y - y.mean() - X @ w) ** 2)"),
    )
