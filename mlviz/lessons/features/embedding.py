"""The t-SNE view: the map as it forms, beside PCA's."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Column, Formula, Row, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import curve
from mlviz.figures.palette import FAINT, INK
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.features.drawing import in_plane, placed, square_bounds
from mlviz.lessons.features.settings import MORE, NEW_START, Settings
from mlviz.unsupervised.pca import pca
from mlviz.unsupervised.tsne import EXAGGERATED, Step, nearest, neighbours_kept, tsne_steps
from mlviz.work import if_known, remember

LIMIT = 300  # an iteration costs n²
NEIGHBOURS = 10
UNIT = Axis(range=(0, 1), hidden=True)
FRAME = {
    "layer": "shapes",
    "item": {"type": "rect", "x0": 0, "x1": 1, "y0": 0, "y1": 1, "line": {"color": FAINT, "width": 1}},
}
ABOUT = Text(
    "$P$ says who is whose neighbour in the data, and $Q$ on the map. "
    "Sizes, gaps and directions on the map mean little.",
    "muted",
)


@dataclass(frozen=True, eq=False)
class Maps:
    steps: tuple[Step, ...]
    neighbours: Ints
    flat: Floats  # PCA's map
    flat_kept: float


def _neighbour_count(n: int) -> int:
    return min(NEIGHBOURS, max(n // 3, 1))


def _perplexity(s: Settings, n: int) -> int:
    return max(min(s.perplexity, n - 2), 1)


def _flat(X: Floats) -> Floats:
    return in_plane(pca(X).project(X, 2))


@remember(24)
def _maps(X: Floats, perplexity: int, start: int) -> Maps:
    flat, steps = _flat(X), tsne_steps(X, perplexity, start)
    neighbours = nearest(X, _neighbour_count(len(X)))
    return Maps(steps, neighbours, flat, neighbours_kept(neighbours, flat))


def proportions(X: Floats, y: Ints) -> tuple[float, float]:
    """The widest class over the tightest, and the farthest two class means over the nearest. 0 if undefined."""
    groups = [X[y == k] for k in np.unique(y)]
    means = np.array([group.mean(axis=0) for group in groups])
    widths = np.array([np.sqrt(group.var(axis=0).sum()) for group in groups])
    gaps = np.linalg.norm(means[:, None] - means, axis=2)[np.triu_indices(len(means), 1)]
    sizes, spacing = (
        float(each.max() / each.min()) if len(each) > 1 and each.min() > 1e-6 * each.max() else 0.0
        for each in (widths, gaps)
    )
    return sizes, spacing


def _map(data: Dataset, Z: Floats, title: str, size: float, main: bool) -> Chart:
    """Zoomed to fit, since only proportions on a map mean anything."""
    (x0, x1), (y0, y1) = square_bounds(Z)
    marks = placed(data, (Z - np.array([x0, y0])) / np.array([x1 - x0, y1 - y0]), size, legend=main)
    return Chart(
        [*marks, FRAME], UNIT, UNIT, f"The {len(Z)} rows as mapped by {title}.", title=title, equal=True
    )


def _descent(steps: tuple[Step, ...], index: int) -> Chart:
    when, kl = np.array([(step.iteration, step.kl) for step in steps]).T
    marks = [curve(when, kl, FAINT, width=2), curve(when[: index + 1], kl[: index + 1], INK)]
    up = Axis("KL divergence", (0, 1.08 * kl.max() or 1))
    return Chart(marks, Axis("iteration", (0, when[-1])), up, f"The divergence ends at {num(kl[-1])}.")


def _caption(step: Step, last: bool) -> str:
    if step.iteration == 0:
        return "**Start:** the points lie at random. Each frame is zoomed to fit."
    if step.iteration <= EXAGGERATED:
        return (
            f"**Iteration {step.iteration}:** attraction is exaggerated, so that neighbours find each other."
        )
    if last:
        return f"**Stopped after {step.iteration} iterations.** Press play to watch the map form."
    return f"**Iteration {step.iteration}:** neighbours attract, and all points repel."


def _scene(data: Dataset, maps: Maps, index: int) -> Scene:
    step, k, last = maps.steps[index], maps.neighbours.shape[1], index == len(maps.steps) - 1
    kept = neighbours_kept(maps.neighbours, step.Z)
    true, shown = proportions(data.X, data.y), proportions(step.Z, data.y)
    ratios = [
        [label, f"{num(before, 2)}×", f"{num(after, 2)}×"]
        for label, before, after in zip(("widest ÷ tightest", "farthest ÷ nearest"), true, shown, strict=True)
        if before and after
    ]
    readout: list[Block] = [
        Formula(rf"L = \sum_{{i \ne j}} P_{{ij}} \log \frac{{P_{{ij}}}}{{Q_{{ij}}}} = {tex(step.kl)}"),
        Text(f"Of each point's {k} nearest neighbours:"),
        Stats({"t-SNE keeps": pct(kept, 0), "PCA keeps": pct(maps.flat_kept, 0)}),
        *([Table(["classes", "data", "t-SNE"], ratios)] if ratios else []),
        ABOUT,
    ]
    beside = Column([_map(data, maps.flat, "PCA", 6, False), _descent(maps.steps, index)], (1.3, 1))
    return Scene(
        Row([_map(data, step.Z, "t-SNE", 9, True), beside], (1.8, 1)),
        readout,
        caption=_caption(step, last),
        facts={"kl": step.kl, "kept": kept, "true": true, "shown": shown, "done": last},
        data=data,
        rows=lambda: data.frame(**{"t-SNE 1": step.Z[:, 0], "t-SNE 2": step.Z[:, 1]}),
    )


def _waiting(data: Dataset) -> Scene:
    """A map takes hundreds of iterations, so during a drag only PCA's follows."""
    words = "The t-SNE map returns when you let go."
    empty = Chart([curve([], []), FRAME], UNIT, UNIT, words, title="t-SNE", equal=True)
    below = Chart([curve([], [])], UNIT, UNIT, words)
    beside = Column([_map(data, _flat(data.X), "PCA", 6, False), below], (1.3, 1))
    return Scene(Row([empty, beside], (1.8, 1)), [ABOUT], caption=words, data=data)


def draw(s: Settings) -> Reel:
    data = s.all_features(LIMIT)
    perplexity = _perplexity(s, len(data.y))
    maps = if_known(lambda: _maps(data.X, perplexity, s.start), s.draft)
    if maps is None:
        return Reel(1, lambda _: _waiting(data))
    if perplexity < s.perplexity:
        data = data.noting(f"With only {len(data.y)} points, the perplexity is lowered to {perplexity}.")
    return Reel(len(maps.steps), lambda index: _scene(data, maps, index), seconds=0.12)


def code(s: Settings) -> str:
    data = s.all_features(LIMIT)
    n = len(data.y)
    digits = f"from sklearn.datasets import load_digits\n{array('rows', data.rows)}\nX = load_digits().data[rows] / 16"
    return script(
        source_of(tsne_steps, nearest, neighbours_kept),
        digits if s.data == "digits" else data_lines(data, labels=False),
        "# The descent magnifies rounding, so another computer may draw a somewhat different map.\n"
        f"step = tsne_steps(X, perplexity={_perplexity(s, n)}, seed={s.start})[{draw(s).index(s.step)}]\n"
        + report(kl="step.kl", kept=f"neighbours_kept(nearest(X, {_neighbour_count(n)}), step.Z)"),
    )


VIEW = View(
    "tsne",
    "t-SNE",
    draw,
    code,
    ("data", "standardize", "perplexity", NEW_START),
    more=MORE,
    opens_with={"data": "digits", "standardize": True},
)
