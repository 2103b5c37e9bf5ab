"""Seeded point clouds. Each class is an ideal shape, blurred by Gaussian noise.

A shape takes a position t in [0, 1) for each point, its class y and the class count k. It returns
the ideal points (n, 2) and the matrix or matrices that stretch the noise.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Bounds, Dataset
from mlviz.data.edits import on_canvas
from mlviz.probability.kde import fit_kde
from mlviz.work import remember

CANVAS = Bounds((-4.0, 4.0), (-3.0, 3.0))
Shape = Callable[[Floats, Ints, int], tuple[Floats, Floats]]
ROUND = np.eye(2)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _ring_of_centers(y: Ints, k: int) -> Floats:
    return np.multiply(_polar(1.6, 2 * np.pi * y / k + 3.6), [1.25, 1.0], dtype=np.float64)


def blobs(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    return _ring_of_centers(y, k), 1.8 * ROUND


def moons(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    radius, side = 5.6 / (k + 1), 1 - 2 * (y % 2)
    arc = _polar(radius, np.pi * t)
    return np.c_[arc[:, 0] + radius * (y - (k - 1) / 2), side * (arc[:, 1] - radius / 4)], radius / 2 * ROUND


def circles(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    return _polar(2.3 * (y + 0.5) / (k - 0.5), 2 * np.pi * t), 1.4 / k * ROUND


def xor(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    """Two opposite blobs per class."""
    return _polar(1.9, np.pi * (y / k + (t >= 0.5) + 0.25)), 3 / k * ROUND


def spirals(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    along = np.sqrt(0.03 + 0.97 * t)
    return _polar(2.6 * along, 2 * np.pi * (y / k + 2.4 / k * along)), 0.4 * ROUND


def stretched(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    """Parallel cigars, closer to each other than they are long."""
    centers = np.outer((y - (k - 1) / 2) * 3.2 / k, [1.0, -0.35])
    return centers, np.array([[2.4, 2.8], [-1.2 / k, 1.0 / k]])


def unequal(t: Floats, y: Ints, k: int) -> tuple[Floats, Floats]:
    """One wide, crowded blob beside small, tight ones."""
    return 0.85 * _ring_of_centers(y, k), np.where(y == 0, 2.4, 0.8)[:, None, None] * ROUND


@dataclass(frozen=True)
class Generator:
    label: str
    shape: Shape | None  # None: uniform over the canvas, whatever the class
    first_share: int = 1  # how many times more points the first class gets

    def cycle(self, k: int) -> Ints:
        """Classes in the order in which points get them."""
        return np.array([*range(k), *[0] * (self.first_share - 1)])


GENERATORS = {
    "blobs": Generator("Blobs", blobs),
    "moons": Generator("Moons", moons),
    "circles": Generator("Circles", circles),
    "xor": Generator("XOR", xor),
    "spirals": Generator("Spirals", spirals),
    "stretched": Generator("Stretched blobs", stretched),
    "unequal": Generator("Unequal blobs", unequal, first_share=4),
    "uniform": Generator("Uniform noise", None),
}


@remember(64)
def generate(name: str, n: int, noise: float, n_classes: int, seed: int) -> Dataset:
    """The first points stay where they are when n grows."""
    generator = GENERATORS[name]
    y = np.resize(generator.cycle(n_classes), n)
    uniform = np.random.default_rng([seed, 0]).random((n, 2))
    if generator.shape is None:
        X = (uniform - 0.5) * np.array([7.2, 5.4])
    else:
        ideal, stretch = generator.shape(uniform[:, 0], y, n_classes)
        normal = np.random.default_rng([seed, 1]).standard_normal((n, 1, 2))
        X = ideal + noise * (normal @ stretch)[:, 0]
    X.flags.writeable = y.flags.writeable = False  # all visitors share them
    credit = f"Generated: {generator.label.lower()}, seed {seed}." if n else "A blank canvas."
    return on_canvas(CANVAS, X, y, n_classes, credit)


def true_posterior(name: str, X: Floats, noise: float, n_classes: int) -> Floats:
    """P(y | x) under the generator itself, (n, n_classes): what the Bayes-optimal classifier knows.

    p(x | y) is the noise density averaged along the shape, here by the midpoint rule.
    """
    generator = GENERATORS[name]
    counts = np.bincount(generator.cycle(n_classes))
    log_joint = np.tile(np.log(counts), (len(X), 1))
    t = (np.arange(120) + 0.5) / 120
    for k in range(n_classes if generator.shape else 0):
        assert generator.shape
        ideal, stretch = generator.shape(t, np.full(len(t), k), n_classes)
        whiten = np.linalg.inv(max(noise, 1e-3) * stretch.reshape(-1, 2, 2)[0])
        Z, centers = X @ whiten, np.unique(ideal, axis=0) @ whiten
        log_joint[:, k] += fit_kde(centers, 1).log_density(Z) + np.log(abs(np.linalg.det(whiten)))
    return np.asarray(softmax(log_joint, axis=1))
