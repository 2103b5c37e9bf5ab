"""What the probe finds inside each model: marks for the plane, and the working for the readout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Formula, Gallery, Table, Text, Tile, aligned
from mlviz.figures.chart import Mark
from mlviz.figures.field import Grid, level_lines, png
from mlviz.figures.marks import ellipse, joined, point_size, polygons, rings, segments, stroke
from mlviz.figures.palette import INK, MUTED, color
from mlviz.figures.words import SPELLED, count, equals, fixed, num, pct, plain, tex, tex_exp, tex_name, unsure
from mlviz.supervised.classifiers import COVARIANCE, Classifier

QUESTIONS = 5  # of a tree's path that fit the readout
LEAVES = 3  # of a forest that can be outlined without hiding it


@dataclass(frozen=True)
class Probe:
    model: Classifier
    train: Dataset
    x: Floats  # (1, 2)
    z: Floats  # (1, features)
    scores: Floats  # (K,)
    beliefs: Floats  # (K,)

    @property
    def best(self) -> int:
        return int(self.scores.argmax())

    @property
    def flat(self) -> bool:
        """No products were added, so the model's geometry can be drawn in the plane."""
        return self.model.recipe.degree == 1

    def name(self, column: int) -> str:
        k = int(self.model.classes[column])
        return tex_name(self.train.classes[k], k, longest=10)

    def percent(self, column: int) -> str:
        """Only a vote can be unanimous."""
        return (unsure if self.model.softmax else pct)(self.beliefs[column])

    def conclusion(self, working: str) -> str:
        return rf"P({self.name(self.best)} \mid x) &= {working} {equals(self.percent(self.best))}"


@dataclass(frozen=True)
class Inside:
    marks: list[Mark]
    working: list[Block]
    steps: list[str]  # for each class, what its probability is made from


def _gaussians(p: Probe) -> Inside:
    fit, marks = p.model.core, []
    for k, mean, covariance in zip(p.model.classes, fit.means, fit.covariances, strict=True):
        if p.flat:
            back = p.model.features.sd / p.model.features.units
            marks.append(ellipse(p.model.features.undo(mean), covariance * np.outer(back, back), color(k)))
    log_density = fit.log_density(p.z)[0]
    log_evidence = np.logaddexp.reduce(log_density + np.log(fit.priors))
    joint = rf"{tex(fit.priors[p.best])} \cdot {tex_exp(log_density[p.best])}"
    rule = r"\frac{\pi_k\, p(x \mid k)}{p(x)}"
    if abs(log_evidence) < SPELLED:  # rounded exponents would not give the quotient
        rule += rf" \\ &= \frac{{{joint}}}{{{tex_exp(log_evidence)}}}"
    steps = [f"$p = {tex_exp(each, 2)}$" for each in log_density]
    return Inside(marks, [aligned(p.conclusion(rule))], steps)


def _softmax(p: Probe, score: Formula) -> list[Block]:
    """`score` is the formula of the class whose weights are shown."""
    if len(p.scores) == 2:
        margin = p.scores[p.best] - p.scores[1 - p.best]
        working = rf"\frac{{1}}{{1 + e^{{{tex(-margin)}}}}}"
    else:
        working = rf"\frac{{e^{{{tex(p.scores[p.best])}}}}}{{\sum_j e^{{f_j}}}}"
    return [score, aligned(p.conclusion(working))]


def _shown_class(p: Probe) -> tuple[int, int]:
    """The column whose score is spelled out, and its row of weights. Two classes share one."""
    return (1, 0) if len(p.scores) == 2 else (p.best, p.best)


def _score_steps(p: Probe) -> list[str]:
    return [f"$f = {tex(score)}$" for score in p.scores]


def _logistic(p: Probe) -> Inside:
    column, row = _shown_class(p)
    w, b = p.model.core.coef_[row], p.model.core.intercept_[row]
    if p.flat:
        terms = rf"{tex(w[0])}({tex(p.z[0, 0])}) {tex(w[1], sign=True)}({tex(p.z[0, 1])})"
    else:
        terms = rf"\textstyle\sum_{{j=1}}^{{{len(w)}}} w_j z_j"
    ending = rf"&\quad {tex(b, sign=True)} = {tex(p.scores[column])}"
    return Inside([], _softmax(p, aligned(rf"f_{{{p.name(column)}}} &= {terms}", ending)), _score_steps(p))


def _network(p: Probe) -> Inside:
    column, row = _shown_class(p)
    (U, V), (a, b) = p.model.core.coefs_, p.model.core.intercepts_
    grid = Grid(p.train.bounds, 36, 27)
    inputs = p.model.features(grid.points) @ U + a
    path = joined([line for unit in inputs.T for line in level_lines(grid, unit, [0.0])])
    hidden = np.tanh(p.z[0] @ U + a)
    total = hidden @ V[:, row]
    greys = (140 + 100 * np.tanh(inputs.T)).astype(np.uint8).reshape(-1, grid.ny, grid.nx)[:, ::-1]
    tiles = [Tile(png(grey), fixed(h, 1)) for grey, h in zip(greys, hidden, strict=True)]
    units = Gallery(tiles, 3 if len(tiles) <= 6 else 6, "Hidden units, from −1 (dark) to +1")
    score = aligned(
        rf"f_{{{p.name(column)}}} &= \textstyle\sum_j v_j \tanh(u_j \cdot z + a_j) + b",
        f"&= {tex(total)} {tex(b[row], sign=True)} = {tex(p.scores[column])}",
    )
    mark = stroke(path, MUTED, "a unit's step", 1.2, dash="dot")
    return Inside([mark], [units, *_softmax(p, score)], _score_steps(p))


def _neighbours(p: Probe) -> Inside:
    (rows,) = p.model.core.nearest(p.z)
    near, k = p.train.X[rows], len(rows)
    marks = [segments(np.repeat(p.x, k, axis=0), near, INK, width=1)]
    if p.flat:
        radius = np.linalg.norm(p.model.features(near) - p.z, axis=1).max()
        reach = radius * p.model.features.sd / p.model.features.units
        marks.append(ellipse(p.x[0], np.diag(reach**2), INK, 1, "neighbourhood", width=1.2, dash="dot"))
    votes = np.rint(p.scores * k).astype(int)
    working = aligned(p.conclusion(rf"\frac{{\text{{votes}}}}{{k}} = \frac{{{votes[p.best]}}}{{{k}}}"))
    return Inside(marks, [working], [count(each, "vote") for each in votes])


def _walk(p: Probe, tree: Any) -> tuple[list[tuple[int, bool, float]], Floats, int]:
    """The questions (feature, answered ≤, threshold) on the way to the probe's leaf, its outline, and it."""
    box, questions, node = np.array(p.train.bounds), [], 0
    while tree.children_left[node] >= 0:
        feature, cut = int(tree.feature[node]), float(tree.threshold[node])
        left = float(np.float32(p.z[0, feature])) <= cut
        if p.flat:
            cut = float(p.model.features.undo(np.full(2, cut))[feature])
            box[feature, int(left)] = np.clip(cut, *box[feature])
        questions.append((feature, left, cut))
        node = (tree.children_left if left else tree.children_right)[node]
    return questions, np.c_[box[0, [0, 1, 1, 0, 0]], box[1, [0, 0, 1, 1, 0]]], node


def _feature_name(p: Probe, feature: int) -> str:
    if p.model.features.products is None:
        return plain(p.train.features[feature])
    powers = enumerate(p.model.features.products.powers_[feature], 1)
    return "$" + "".join(f"z_{j}" + f"^{power}" * int(power > 1) for j, power in powers if power) + "$"


def _tree(p: Probe) -> Inside:
    tree = p.model.core[0]
    questions, box, leaf = _walk(p, tree)
    asked = [[f"{_feature_name(p, j)} ≤ {num(cut)}?", "yes" if left else "no"] for j, left, cut in questions]
    if len(asked) > QUESTIONS:
        asked[3:-1] = [[f"{len(asked) - 4} more questions", ""]]
    size = int(tree.n_node_samples[leaf])
    counts = np.rint(p.scores * size).astype(int)
    marks = [
        polygons(box, color(p.model.classes[p.best], 0.22)),
        stroke(box, INK, "the probe's leaf", 1.5, dash="dot"),
    ]
    working: list[Block] = [
        Table([], [*asked, ["a leaf of", count(size, "point")]]),
        aligned(p.conclusion(f"{counts[p.best]} / {size}")),
    ]
    return Inside(marks if p.flat else [], working, [count(each, "point") for each in counts])


def _forest(p: Probe) -> Inside:
    walks = [_walk(p, tree) for tree in p.model.core]
    leaves = np.array([tree.value[leaf, 0] for tree, (_, _, leaf) in zip(p.model.core, walks, strict=True)])
    path = joined([box for _, box, _ in walks[:LEAVES]])
    name = f"its leaf in {count(min(len(walks), LEAVES), 'tree')}"
    marks = [stroke(path, MUTED, name, 1.2, dash="dot")]
    favourites = " ".join(f"[[{k}]]" for k in np.sort(p.model.classes[leaves.argmax(axis=1)]))
    mean = rf"\textstyle\frac1T \sum_t P_t = \frac{{{tex(leaves[:, p.best].sum())}}}{{{len(leaves)}}}"
    working: list[Block] = [Text(f"Each tree's choice: {favourites}"), aligned(p.conclusion(mean))]
    return Inside(marks if p.flat else [], working, [])


def _svm(p: Probe) -> Inside:
    column, row = _shown_class(p)
    machine = p.model.core[row]
    support = p.train.X[machine.support]
    marks = [rings(support, "support vector", MUTED, point_size(len(p.train.y)) + 6)]
    if machine.kernel.name == "rbf":
        pull = machine.alpha[machine.support] * machine.kernel(p.z, machine.X[machine.support])[0]
        strongest = support[np.argsort(-pull)[:5]]
        marks.append(
            segments(np.repeat(p.x, len(strongest), axis=0), strongest, INK, "largest terms", 1.5, dash="dot")
        )
    f = p.scores[column]
    working = aligned(
        rf"f_{{{p.name(column)}}} &= \textstyle\sum_i \alpha_i y_i\, k(x_i, x) + b",
        f"&= {tex(f - machine.b)} {tex(machine.b, sign=True)} = {tex(f)}",
    )
    return Inside(marks, [working, Text("These are scores, not probabilities.", "muted")], [])


LOOK: dict[str, Callable[[Probe], Inside]] = dict.fromkeys(COVARIANCE, _gaussians) | {
    "logistic": _logistic,
    "knn": _neighbours,
    "tree": _tree,
    "forest": _forest,
    "svm": _svm,
    "network": _network,
}
