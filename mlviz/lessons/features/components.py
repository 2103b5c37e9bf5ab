"""The PCA view: the scree plot, loadings and projection of data with many features."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Column, Formula, Gallery, Row, Stats, Text, Tile
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import bars, curve, point_size, rule
from mlviz.figures.palette import FAINT, INK, color
from mlviz.figures.words import count, cut, fixed, pct, plain, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import data_lines, report, script
from mlviz.lessons.features.drawing import SIGNS, in_plane, inked, placed, signed, square_bounds
from mlviz.lessons.features.settings import MORE, Settings
from mlviz.unsupervised.pca import Pca, pca
from mlviz.work import remember

LOADINGS = 8  # shown for each component
DIGITS_DRAWN = 400

_fit = remember(8)(pca)


def _name(data: Dataset, feature: int) -> str:
    return data.features[feature].removesuffix(", standardised")


def _scree(fit: Pca, k: int, keep: float) -> Chart:
    order = np.arange(1, len(fit.share) + 1)
    marks = [
        bars(order[:k], fit.share[:k], color(2)),
        bars(order[k:], fit.share[k:], FAINT),
        curve(order, fit.share.cumsum(), INK, "running total", 1.8, mode="lines+markers", marker={"size": 4}),
        rule(y=keep),
    ]
    ticks = {j: str(j) for j in order.tolist()} if len(order) < 8 else None
    across = Axis("component", (0.4, len(order) + 0.6), ticks=ticks)
    up = Axis("share of variance", (0, 1.04), format=".0%")
    return Chart(marks, across, up, f"Scree plot: the first component has {pct(fit.share[0])}.")


def _loadings(data: Dataset, fit: Pca) -> Block:
    blocks: list[Block] = []
    for j, weights in enumerate(fit.components[:2]):
        rows = []
        for feature in np.argsort(-np.abs(weights), kind="stable")[:LOADINGS]:
            label, weight = plain(cut(_name(data, feature), 18)), float(weights[feature])
            rows.append(Bar(label, abs(weight), fixed(weight, 2, sign=True), color(4 if weight > 0 else 0)))
        blocks += [
            Text(f"PC {j + 1}: {'largest ' * (len(weights) > LOADINGS)}loadings", "heading"),
            Bars(rows),
        ]
    return Column(blocks)


def _as_pictures(data: Dataset, fit: Pca, k: int, projection: Chart) -> Block:
    """A component of pictures is itself a picture."""
    patterns = [Tile(signed(row), f"PC {j + 1}") for j, row in enumerate(fit.components[:8])]
    examples = [Tile(inked(row)) for row in (*data.X[:10], *fit.rebuilt(data.X[:10], k))]
    below = Gallery(examples, 10, f"Ten digits, and each from {count(k, 'number')}")
    return Column([Row([projection, Gallery(patterns, 2, "Loadings")], (3, 1)), below], (2.6, 1))


def _projection(data: Dataset, fit: Pca, aspect: float) -> Chart:
    Z: Floats = in_plane(fit.project(data.X, 2))
    bounds, shares = square_bounds(Z, aspect), [*fit.share, 0.0]
    across, up = (Axis(f"PC {j + 1} ({pct(shares[j])} of the variance)", bounds[j]) for j in range(2))
    marks = placed(data, Z, point_size(len(Z)))
    return Chart(marks, across, up, "The rows on the first two components.", equal=True)


def _remark(s: Settings, data: Dataset, fit: Pca) -> str:
    d, leader = data.X.shape[1], int(fit.components[0].argmax())
    if fit.components[0, leader] > 0.95 and d > 2 and not s.standardize:
        return f"PC 1 is almost {plain(_name(data, leader))} alone. If units differ, standardise."
    meaning = r"$\lambda_j$ is the variance along component $j$."
    if s.standardize and s.features() and fit.variance.sum() > d:
        meaning += f" It divides by $n - 1$, so the total is a little above {d}."
    return f"{meaning} PCA never sees the classes."


def draw(s: Settings) -> Scene:
    data = s.all_features()
    fit = _fit(data.X)
    k, d = fit.needed(s.keep), data.X.shape[1]
    kept, total = float(fit.variance[:k].sum()), float(fit.variance.sum())
    if s.data == "digits":
        stage = _as_pictures(data, fit, k, _projection(data.at_most(DIGITS_DRAWN), fit, 1.4))
        caption = f"The map shows {DIGITS_DRAWN} of the {len(data.y):,} digits. In a loading: {SIGNS.lower()}"
    else:
        stage = Row([_projection(data, fit, 0.95), _loadings(data, fit)], (1.75, 1))
        caption = "A component is a weighted sum of the features. Its weights are the **loadings**."
    readout: list[Block] = [
        Formula(
            rf"\frac{{\sum_{{j \le {k}}} \lambda_j}}{{\sum_j \lambda_j}} = \frac{{{tex(kept)}}}{{{tex(total)}}}"
            rf" = {tex(kept / total)}"
        ),
        Stats({"components": f"{k} of {d}", "variance kept": pct(kept / total)}),
        _scree(fit, k, s.keep),
        Text(_remark(s, data, fit), "muted"),
    ]
    return Scene(
        stage,
        readout,
        caption=caption,
        facts={
            "k": k,
            "share": kept / total,
            "first": float(fit.share[0]),
            "loading": fit.components[0].max(),
        },
        data=data,
        rows=lambda: data.frame(**{f"PC {j + 1}": z for j, z in enumerate(fit.project(data.X, k).T)}),
    )


def code(s: Settings) -> str:
    digits = "from sklearn.datasets import load_digits\nX = load_digits().data / 16"
    return script(
        digits if s.data == "digits" else data_lines(s.all_features(), labels=False),
        f"""
        from sklearn.decomposition import PCA
        fit = PCA(svd_solver="full").fit(X)
        running = fit.explained_variance_ratio_.cumsum()
        k = np.argmax(running >= {s.keep!r} - 1e-12) + 1
        scores = fit.transform(X)[:, :k]
        """,
        report(k="k", share="running[k - 1]", first="running[0]", loading="fit.components_[0].max()"),
    )


VIEW = View(
    "pca",
    "PCA",
    draw,
    code,
    ("data", "standardize", "keep"),
    more=MORE,
    opens_with={"data": "wine", "standardize": True},
)
