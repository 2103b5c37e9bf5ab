"""The factors of naive Bayes, as a chart and as tables of counts."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.blocks import Cell, Table
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import area, labels
from mlviz.figures.palette import color
from mlviz.figures.words import cut, named, plain
from mlviz.lessons.bayes.cases import Worked
from mlviz.lessons.bayes.settings import Settings
from mlviz.lessons.bayes.wording import chance, trimmed

WINDOW = 5  # rows of factors that fit under the chart


def belief_chart(w: Worked, t: int) -> Chart:
    """One bar per factor, split among the classes."""
    shares, classes = np.nan_to_num(w.beliefs[: t + 1]), w.table.classes
    ends, rows = shares.cumsum(axis=1), -np.arange(t + 1)
    y = (rows[:, None] + [-0.42, -0.42, 0.42, 0.42, np.nan]).ravel()
    marks = []
    for k, name in enumerate(classes):
        x = ends[:, [k]] - shares[:, [k]] * [1, 0, 0, 1, np.nan]
        marks.append(area(x.ravel(), y, color(k, 0.55), cut(name, 16), "toself"))
    i, k_wide = np.nonzero(shares > 0.07)
    words = [
        f"{cut(classes[k], 12)} {percent(shares[j], k)}"
        if shares[j, k] > 0.09 + 0.011 * len(classes[k][:12])
        else cut(classes[k], 6)
        for j, k in zip(i.tolist(), k_wide.tolist(), strict=True)
    ]
    marks.append(labels((ends - shares / 2)[i, k_wide], -i, words, size=15 if len(w.beliefs) < 9 else 11))
    ticks = {0: "prior"}
    for j, name in enumerate(w.table.attributes):
        value = cut(w.value(j), 8)
        ticks[-j - 1] = f"× {cut(name, 18 - len(value))}: {value}"
    return Chart(
        marks,
        Axis(f"P({cut(w.table.data.label, 20)} | the factors so far)", (0, 1.02), format=".0%"),
        Axis("", (0.5 - len(w.beliefs), 0.5), ticks=ticks),
        f"The belief in each class after the prior and {t} of {len(w.case)} attributes.",
        phone_height=max(18, 6 + 1.4 * len(w.beliefs)),
    )


def percent(belief: Floats, k: int) -> str:
    return chance(belief[k], np.delete(belief, k).sum(), 1)


def factor_table(s: Settings, w: Worked, t: int) -> Table:
    """The factors as counts, around the current one."""
    sizes, d = w.model.sizes, len(w.case)
    first = max(0, min(t - WINDOW + 2, d + 1 - WINDOW))
    rows: list[list[str | Cell]] = []
    for i in range(first, min(first + WINDOW, d + 1)):
        head: list[str | Cell] = [Cell("prior", sets={"step": 0}, chosen=t == 0), ""]
        above: Floats = np.ones(len(sizes)) if s.uniform else sizes.astype(float)
        below: Floats = np.full(len(sizes), above.sum())
        if i:
            name, counts, case = w.table.attributes[i - 1], w.model.counts[i - 1], w.case.tolist()
            above, below = counts[case[i - 1]] + s.alpha, sizes.astype(float) + s.alpha * len(counts)
            case[i - 1] = (case[i - 1] + 1) % len(counts)
            head = [
                Cell(plain(cut(name, 28)), sets={"step": i}, chosen=t == i),
                Cell(
                    f"{plain(cut(w.value(i - 1), 12))} ▸", sets={"case": case}, label=f"Next value of {name}"
                ),
            ]
        cells = [
            Cell(
                f"{trimmed(a)}/{trimmed(b)}",
                tone="muted" if i > t else "plain" if a else "bad",
                fill=color(k, 0.35 * a / b) if i <= t else "",
            )
            for k, (a, b) in enumerate(zip(above, below, strict=True))
        ]
        rows.append(head + cells)
    longest = max(3, 48 // len(sizes))
    return Table(
        ["factor", "this case", *(named(k, cut(c, longest)) for k, c in enumerate(w.table.classes))], rows
    )


def count_table(w: Worked, j: int) -> Table:
    """Where one attribute's factors come from. Pressing a value gives it to the case."""
    rows: list[list[str | Cell]] = []
    for v, (value, counts) in enumerate(zip(w.table.values[j], w.model.counts[j], strict=True)):
        case = [*w.case[:j].tolist(), v, *w.case[j + 1 :].tolist()]
        button = Cell(plain(cut(value, 10)), sets={"case": case}, chosen=bool(v == w.case[j]))
        rows.append([button, *map(str, counts)])
    header = [named(k, cut(name, 20 // len(w.table.classes))) for k, name in enumerate(w.table.classes)]
    return Table(["", *header], rows, f"Rows counted for {plain(cut(w.table.attributes[j], 20))}")
