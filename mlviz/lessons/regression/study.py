"""What the Complexity view computes: the errors of every degree, and refits of one."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.data.edits import edited
from mlviz.data.regression import CURVES, fresh_points
from mlviz.lessons.regression.settings import MAX_DEGREE, Settings
from mlviz.supervised.polynomial import Basis, bootstrap, orthogonal_basis, validated_errors
from mlviz.work import remember

TEST_POINTS = 300
REFITS = 200


def split(s: Settings) -> tuple[Dataset, Floats]:
    """The training data, and (m, 2) test points: fresh ones of a generator, or rows held out."""
    if not s.features():
        fresh = fresh_points(s.data, TEST_POINTS, s.noise, s.seed) if s.generated else np.zeros((0, 2))
        return s.dataset(), fresh
    data = replace(s, edits=()).dataset(1500)
    order = np.random.default_rng(s.seed).permutation(len(data.X))
    size = min(s.train, max(2 * len(order) // 3, 2))
    test = edited(data.take(order[size:]), s.edits)
    return edited(data.take(np.sort(order[:size])), s.edits), test.X[test.rows >= 0]


@dataclass(frozen=True, eq=False)
class Study:
    grid: Floats  # where curves are drawn
    on_grid: Basis
    on_test: Basis
    train: Floats  # the mean squared error of each degree
    test: Floats  # empty without test points
    validated: Floats  # for the lower degrees only


@remember(16)
def study(points: Floats, test: Floats, span: tuple[float, float]) -> Study:
    x, y = points.T
    # A wild curve is so steep that it would seem to miss a point that was not on the grid.
    grid = np.sort(np.r_[np.linspace(*span, 160), x if len(x) <= 40 else []])
    basis = orthogonal_basis(x, MAX_DEGREE, np.r_[grid, test[:, 0]])
    on_grid, on_test = (
        replace(basis, elsewhere=part) for part in np.split(basis.elsewhere, [len(grid)], axis=1)
    )
    train = ((y - basis.fits(y, basis.train)) ** 2).mean(axis=1)
    errors = ((test[:, 1] - basis.fits(y, on_test.elsewhere)) ** 2).mean(axis=1) if len(test) else np.zeros(0)
    return Study(grid, on_grid, on_test, train, errors, validated_errors(x, y, MAX_DEGREE))


def truth_is_known(s: Settings) -> bool:
    """Whether the points on screen are just the curve plus Gaussian noise."""
    return s.generated and not s.edits and not CURVES[s.data].outlier


def refits(s: Settings, points: Floats, basis: Basis, degree: int) -> Floats | None:
    """(REFITS, degree + 1) weights of the basis, or None if nothing is left to estimate the noise from."""
    (x, y), q = points.T, basis.train[: degree + 1]
    rng = np.random.default_rng([s.seed, 3])
    if truth_is_known(s):
        # The basis is orthonormal, so independent noise on y is the same independent noise on the weights.
        return q @ CURVES[s.data].truth(x) + s.noise * rng.standard_normal((degree + 1, REFITS)).T
    return bootstrap(y, q @ y @ q, degree + 1, REFITS, rng) @ q.T if degree + 1 < len(y) else None
