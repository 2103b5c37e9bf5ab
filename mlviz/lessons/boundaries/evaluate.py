"""The Evaluate view: one class against the rest, with a threshold to move."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from mlviz.arrays import BadInput, Bools, Floats, Ints
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Block, Cell, Changes, Column, Row, Stats, Table, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle, plane
from mlviz.figures.edges import sharp_edges
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import area, curve, dots, labels, point_size, points, rings, rule, stroke
from mlviz.figures.palette import ALERT, INK, MUTED, color, symbol
from mlviz.figures.words import equals, named, num, pct, plain
from mlviz.lessons.boundaries.export import fit_lines, rows_lines, sources
from mlviz.lessons.boundaries.picture import cautions, fitted, shown
from mlviz.lessons.boundaries.settings import MODEL, SAMPLE, Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import report, script
from mlviz.supervised.classifiers import VOTING, Classifier
from mlviz.supervised.evaluation import ROC, confusion, roc
from mlviz.work import remember


@dataclass(frozen=True)
class Trial:
    data: Dataset
    test: Bools
    model: Classifier
    k: int  # the positive class
    beliefs: Floats  # (n, K)
    score: Floats  # (n,) of the positive class
    ranking: Floats  # (n,) the same, on the scale where rows are compared
    curve: ROC  # of the test rows

    def level(self, cut: float | Floats) -> Floats:
        """A threshold on the ranking's scale."""
        return np.asarray(logit(cut) if self.model.softmax else cut)


def _column(model: Classifier, k: int) -> int:
    return int(model.classes.tolist().index(k))


def _trial(s: Settings) -> Trial:
    data, test = s.split(thin=True)
    model, k = fitted(data, test, s.recipe()), int(s.positive or 0)
    if k not in model.classes:
        raise BadInput("No training point is of the positive class. Add some, or choose another class.")
    scores, column = model.scores(data.X), _column(model, k)
    beliefs, ranking = model.beliefs(scores), model.ranking(scores, column)
    found = roc(data.y[test] == k, ranking[test])
    return Trial(data, test, model, k, beliefs, beliefs[:, column], ranking, found)


def _threshold(s: Settings) -> tuple[str, float, float]:
    """The setting that holds it, and its range."""
    return ("cut", -3, 3) if s.model == "svm" else ("threshold", 0, 1)


def _ranking(model: Classifier, k: int, X: Floats) -> Floats:
    return model.ranking(model.scores(X), _column(model, k))


@remember(4)
def _field(model: Classifier, k: int, bounds: Bounds) -> tuple[Grid, Floats]:
    grid = Grid(bounds, 80, 60)
    return grid, _ranking(model, k, grid.points)


def _plane(s: Settings, t: Trial, level: float, wrong: Bools) -> Chart:
    grid, field = _field(t.model, t.k, t.data.bounds)
    if s.model in VOTING:
        boxes = s.model != "knn" and s.degree == 1
        path = sharp_edges(
            grid, 1 * (field > level), lambda X: 1 * (_ranking(t.model, t.k, X) > level), 3, boxes
        )
        line = stroke(path, width=2)
    else:
        line = contours(grid, field, [level] if np.isfinite(level) else [], width=2)
    tested = t.data.take(t.test)
    size = point_size(len(tested.y)) * 0.75
    marks = [
        shading(grid, t.k, (field > level).astype(float), 0.2),
        line,
        *(mark | {"opacity": 0.3} for mark in points(t.data.take(~t.test), size=size * 0.6, legend=False)),
        *points(tested, size=size, hollow=True),
        rings(tested.X[wrong], "error", ALERT, size + 7),
    ]
    about = f"The test points, the training points faintly, and the flagged region, with {wrong.sum()} errors ringed."
    return plane(t.data, marks, about, equal=s.one_scale, title="Shaded is flagged")


def _area(found: ROC) -> str:
    return ">0.999" if 0.9995 <= found.area < 1 - 1e-12 else num(found.area)


def _roc_chart(t: Trial, false_alarms: float, recall: float) -> Chart:
    x, y = t.curve.false_positive_rate, t.curve.recall
    return Chart(
        [
            area(x, y, color(t.k, 0.14)),
            curve([0, 1], [0, 1], MUTED, width=1, dash="dot"),
            curve(x, y, color(t.k)),
        ],
        Axis("false-positive rate", (-0.04, 1.04), format=".0%"),
        Axis("recall", (-0.04, 1.04), format=".0%"),
        f"The ROC curve, with area {_area(t.curve)}.",
        title="ROC: every threshold at once",
        handles=[Handle("roc", false_alarms, recall, "Operating point", anywhere=True, nudge=0.1)],
    )


def _strip(s: Settings, t: Trial, cut: float) -> Chart:
    name, low, high = _threshold(s)
    score, y = t.score[t.test], t.data.y[t.test]
    height = (y == t.k) + np.random.default_rng(0).uniform(-0.27, 0.27, len(y))
    marks = [
        dots(np.c_[score, height][y == k], color(k), symbol(k) + "-open", 6) for k in np.unique(y).tolist()
    ]
    low, high = min(low, float(score.min())), max(high, float(score.max()))
    pad = 0.02 * (high - low)
    left, right = cut > low + 2 * pad, cut < high - 2 * pad  # whether a label has room on its own side
    names = ["FN" * left, "TP" * right, "TN" * left, "FP" * right]
    corners = labels([low + pad, high - pad] * 2, [1.45, 1.45, -0.45, -0.45], names, MUTED)
    quantity = "score" if s.model == "svm" else "probability"
    return Chart(
        [*marks, corners, rule(x=cut, color=INK, width=2, dash="solid")],
        Axis(f"the model's {quantity} of {t.data.classes[t.k]}", (low - pad, high + pad)),
        Axis("", (-0.65, 1.65), ticks={0: "negative", 1: "positive"}),
        f"Each test point at its {quantity}. Those to the right of {num(cut)} are flagged.",
        handles=[Handle(name, cut, 0.5, "Threshold", along="x", anywhere=True, nudge=0.01)],
    )


def _matrix(counts: Ints, header: list[str], names: list[str], title: str) -> Table:
    def cell(i: int, j: int) -> Cell:
        return Cell(
            f"**{counts[i, j]}**" if i == j else str(counts[i, j]),
            tone="bad" if i != j and counts[i, j] else "plain",
        )

    return Table(
        ["", *header],
        [[name, *(cell(i, j) for j in range(len(names)))] for i, name in enumerate(names)],
        title,
    )


def _ratio(name: str, other: str, hits: int, errors: int) -> str:
    value = equals(pct(hits / (hits + errors))) if hits + errors else r"\text{ is undefined}"
    return rf"\text{{{name}}} &= \frac{{TP}}{{TP + {other}}} = \frac{{{hits}}}{{{hits + errors}}} {value}"


def draw(s: Settings) -> Scene:
    t, cut = _trial(s), getattr(s, _threshold(s)[0])
    y, names = t.data.y[t.test], t.data.classes
    level = float(t.level(cut))
    positive, flagged = y == t.k, t.ranking[t.test] > level
    counts = confusion(1 * ~positive, 1 * ~flagged, 2)
    (tp, fn), (fp, tn) = counts.tolist()
    facts = {
        "confusion": counts,
        "accuracy": (tp + tn) / len(y),
        "recall": tp / (tp + fn),
        "precision": tp / (tp + fp) if tp + fp else None,
        "auc": t.curve.area,
        "baseline": (fp + tn) / len(y),
    }
    readout: list[Block] = [
        _matrix(counts, ["flagged", "not flagged"], [named(t.k, names[t.k]), "the rest"], "Confusion matrix"),
        aligned(_ratio("precision", "FP", tp, fp), _ratio("recall", "FN", tp, fn), gap=8),
        Stats({"accuracy": shown(facts["accuracy"]), "area under ROC": _area(t.curve)}),
        *(
            cautions(t.model, t.data)
            or [Text(f"Never flagging {plain(names[t.k])} would be {shown(facts['baseline'])} accurate.")]
        ),
    ]
    lower: Block = _strip(s, t, cut)
    if len(names) > 2:
        predicted = t.model.classes[t.beliefs[t.test].argmax(axis=1)]
        markers = [f"[[{k}]]" for k in range(len(names))]
        full = _matrix(confusion(y, predicted, len(names)), markers, markers, "True ↓, likeliest →")
        lower = Row([lower, full], [3, 1 + len(names) / 6])
    upper = Row(
        [_plane(s, t, level, positive != flagged), _roc_chart(t, fp / (fp + tn), tp / (tp + fn))], [5, 4]
    )
    return Scene(
        Column([upper, lower], [5, 3]),
        readout,
        caption="Only the hollow test points count. Drag the threshold: fewer misses cost more false alarms.",
        facts=facts,
        data=t.data,
        rows=lambda: t.data.frame(
            split=np.where(t.test, "test", "train"), score=t.score, flagged=t.ranking > level
        ),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    setting, low, high = _threshold(s)
    if name != "roc":
        return {setting: float(np.clip(round(x, 2), low, high))}
    t = _trial(s)
    found = t.curve

    def corner(cut: float | Floats) -> Ints:
        return np.asarray(np.searchsorted(-found.scores, -t.level(cut)))

    # Not every corner has a threshold of its own: some lie beyond the range, or within rounding of 1.
    scores = np.r_[high, expit(found.scores) if t.model.softmax else found.scores, low].clip(low, high)
    cuts = np.r_[(scores[1:] + scores[:-1]) / 2, high, low]
    best = float(cuts[np.hypot(found.false_positive_rate - x, found.recall - y)[corner(cuts)].argmin()])
    rounded = (round(best, digits) for digits in range(2, 16))
    return {setting: next((cut for cut in rounded if corner(cut) == corner(best)), best)}


def code(s: Settings) -> str:
    t, cut = _trial(s), getattr(s, _threshold(s)[0])
    column = _column(t.model, t.k)
    flagging = f"""
        score = fit(X[train], y[train])(X[test])[:, {column}]
        positive, flagged = y[test] == {t.k}, score > {cut}
        """
    if t.model.softmax:
        flagging = f"""
        from scipy.special import logit, logsumexp
        f = fit(X[train], y[train])(X[test])
        if f.shape[1] == 1:  # of two classes, the first has score 0
            f = np.c_[np.zeros(len(f)), f]
        # Log-odds rank the points as probabilities do, but never round to 0 or 1.
        score = (f[:, {column}] - logsumexp(np.delete(f, {column}, axis=1), axis=1)).round(12)
        positive, flagged = y[test] == {t.k}, score > logit({cut})
        """
    return script(
        rows_lines(t.data, t.test),
        sources([s.model]),
        fit_lines(s.recipe(), logs=t.model.softmax),
        "from sklearn import metrics",
        flagging,
        report(
            confusion="metrics.confusion_matrix(positive, flagged, labels=[True, False])",
            accuracy="metrics.accuracy_score(positive, flagged)",
            recall="metrics.recall_score(positive, flagged)",
            **{"precision": "metrics.precision_score(positive, flagged)"}
            if draw(s).facts["precision"] is not None
            else {},
            auc="metrics.roc_auc_score(positive, score)",
        ),
    )


VIEW = View(
    "evaluate",
    "Evaluate",
    draw,
    code,
    ("data", "x", "y", "model", "positive", "threshold", "cut", "keep"),
    more=(*MODEL[1:], "degree", "scale", "stretch", *SAMPLE),
    opens_with={"model": "logistic", "n": 400},
    on_drag=on_drag,
)
