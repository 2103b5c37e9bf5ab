"""The Known classes view: clusters found without the labels, then compared with them."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from mlviz.arrays import Ints
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Cell, Column, Formula, Row, Stats, Table, Text
from mlviz.figures.chart import plane
from mlviz.figures.marks import points, rings
from mlviz.figures.palette import MUTED, color
from mlviz.figures.words import count, fixed, named, num, pct, plain, tex
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.kmeans.ends import best_of_ten, picture, shares, small_points
from mlviz.lessons.kmeans.settings import Settings
from mlviz.unsupervised.kmeans import best_run, update
from mlviz.unsupervised.scores import adjusted_rand, contingency, pairs

LISTED = 4  # features in the readout


def partners(y: Ints, labels: Ints) -> Ints:
    """Each row's cluster, renumbered as the class that it is paired with so that most rows agree.

    A cluster without a partner gets a number that no class has.
    """
    classes, clusters = np.unique(y), np.unique(labels)
    down, across = linear_sum_assignment(contingency(y, labels), maximize=True)
    numbers = np.full(len(clusters), -1)
    numbers[across] = classes[down]
    numbers[numbers < 0] = np.setdiff1d(np.arange(len(clusters)), classes)[: len(clusters) - len(across)]
    return numbers[np.searchsorted(clusters, labels)]


def _table(data: Dataset, groups: Ints) -> Table:
    clusters = np.unique(groups).tolist()
    rows: list[list[str | Cell]] = []
    for k, counts in zip(np.unique(data.y).tolist(), contingency(data.y, groups), strict=True):
        cells = [
            Cell(str(n), tone="plain" if n else "muted", fill=color(j, 0.45 * n / counts.sum()))
            for j, n in zip(clusters, counts, strict=True)
        ]
        rows.append([named(k, data.classes[k]), *cells])
    return Table(["class \\ cluster", *(f"[[{j}]]{j + 1}" for j in clusters)], rows)


def _formula(table: Ints, ari: float) -> list[Block]:
    both, a, b = pairs(table), pairs(table.sum(axis=1)), pairs(table.sum(axis=0))
    if a == b == 0:
        return [Text("Every point is alone in both partitions, so they agree.", "muted")]
    chance = tex(a * b / pairs(table.sum()), 5)
    return [
        Formula(rf"\text{{ARI}} = \frac{{{both} - {chance}}}{{{(a + b) / 2:.10g} - {chance}}} = {ari:.3f}"),
        Text(f"{count(both, 'pair')} share both class and cluster. 0 is chance, 1 is a full match.", "muted"),
    ]


def _weights(data: Dataset) -> list[Block]:
    parts = shares(data.X)
    order = np.argsort(-parts.round(9), kind="stable")
    names = [name.removesuffix(", standardised") for name in data.features]
    bars = [Bar(plain(names[j]), parts[j], pct(parts[j]), MUTED) for j in order[:LISTED]]
    if len(rest := order[LISTED:]):
        bars.append(Bar(count(len(rest), "other"), parts[rest].sum(), pct(parts[rest].sum()), MUTED))
    return [Text("Share of the squared distances", "heading"), Bars(bars)]


def _unlabelled(s: Settings, data: Dataset, shown: Dataset, title: str) -> Scene:
    run = best_of_ten(data.X, s.k)
    said = "There are no classes to compare with. Draw a second class, or choose data with labels."
    return Scene(
        picture(shown, run, title, brushes=data.classes),
        [Stats({"inertia $J$": num(run.inertia, 4)}), Text(said), *_weights(data)],
        facts={"inertia": run.inertia},
        data=data,
        rows=lambda: data.frame(cluster=run.labels + 1),
    )


def draw(s: Settings) -> Scene:
    data, shown = s.spaces()
    run, flat, size = best_of_ten(data.X, s.k), data is shown, small_points(data)
    title = "k-means, on " + ("these two features" if flat else f"all {len(data.features)} features")
    if not np.ptp(data.y):
        return _unlabelled(s, data, shown, title)
    groups = partners(data.y, run.labels)
    ari, strays = adjusted_rand(data.y, groups), groups != data.y
    matched = int((~strays).sum())
    means = update(data.X, data.y, np.zeros((len(data.classes), data.X.shape[1])))
    by_class = float(((data.X - means[data.y]) ** 2).sum())
    found = [*points(shown, groups, size=size), rings(shown.X[strays], color=MUTED, size=size + 6)]
    known = points(shown, size=size, legend=False)
    pictures = [
        plane(shown, found, f"{title}: {matched} rows match.", title=title, equal=flat, editable=False),
        plane(shown, known, "The points by class.", title="The known classes", equal=flat, editable=flat),
    ]
    readout = [
        *_formula(contingency(data.y, groups), ari),
        Stats({"adjusted Rand": fixed(ari), "matched": f"{matched} of {len(groups)}"}),
        Text(f"Inertia: **{num(run.inertia, 4)}** for the clusters, **{num(by_class, 4)}** for the classes."),
        *_weights(data),
    ]
    facts = {"inertia": run.inertia, "ari": ari, "matched": matched, "class_inertia": by_class}
    return Scene(
        Column([Row(pictures), _table(data, groups)]),
        readout,
        caption="k-means never saw the classes. **Ringed** points fell outside their class's cluster.",
        facts=facts,
        data=data,
        rows=lambda: data.frame(cluster=groups + 1, matched=~strays),
    )


def code(s: Settings) -> str:
    data, _ = s.spaces()
    fit = f"run = best_run(X, {s.k})\n" + report(inertia="run.inertia")
    compare = """
        from scipy.optimize import linear_sum_assignment
        from sklearn.metrics import adjusted_rand_score
        from sklearn.metrics.cluster import contingency_matrix
        table = contingency_matrix(y, run.labels)
        paired = linear_sum_assignment(table, maximize=True)  # one cluster for each class
        """
    scores = report(ari="adjusted_rand_score(y, run.labels)", matched="table[paired].sum()")
    return script(source_of(best_run), data_lines(data), fit, *([compare, scores] if np.ptp(data.y) else []))


VIEW = View(
    "classes",
    "Known classes",
    draw,
    code,
    (*DATA, "use", "standardize", "k"),
    more=[each for each in MORE_DATA if each != "standardize"],
    opens_with={"data": "iris", "k": 3},
)
