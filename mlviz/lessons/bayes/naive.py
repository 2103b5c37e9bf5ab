"""The Naive Bayes view: one case, factor by factor."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.arrays import Floats, Ints
from mlviz.figures.blocks import Bar, Bars, Block, Cell, Changes, Column, Formula, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import area, labels
from mlviz.figures.palette import color
from mlviz.figures.words import named, plain, tex_name
from mlviz.lessons.bayes.cases import Coded, case_of, coded
from mlviz.lessons.bayes.settings import Settings
from mlviz.lessons.bayes.wording import chance, equals_chance, fixed, short
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import literal, report, script, table_lines
from mlviz.probability.bayes import beliefs
from mlviz.probability.naive_bayes import NaiveBayes, fit_naive_bayes

WINDOW = 5  # rows of factors that fit under the chart


@dataclass(frozen=True)
class Worked:
    table: Coded
    model: NaiveBayes
    case: Ints
    row: int | None
    factors: Floats  # (d + 1, K): the prior, then each P(x_j | y)
    beliefs: Floats  # (d + 1, K), NaN once every class is ruled out

    def value(self, j: int) -> str:
        return self.table.values[j][int(self.case[j])]


def worked(s: Settings) -> Worked:
    table = coded(s)
    model = fit_naive_bayes(table.X, table.y, s.alpha, s.uniform)
    case, row = case_of(s, table)
    factors = model.factors(case)
    return Worked(table, model, case, row, np.vstack([model.prior, factors]), beliefs(model.prior, factors))


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _chart(w: Worked, t: int) -> Chart:
    """One bar per factor, split among the classes."""
    shares, classes = np.nan_to_num(w.beliefs[: t + 1]), w.table.classes
    ends, rows = shares.cumsum(axis=1), -np.arange(t + 1)
    y = (rows[:, None] + [-0.42, -0.42, 0.42, 0.42, np.nan]).ravel()
    marks = []
    for k, name in enumerate(classes):
        x = ends[:, [k]] - shares[:, [k]] * [1, 0, 0, 1, np.nan]
        marks.append(area(x.ravel(), y, color(k, 0.55), _cut(name, 16), "toself"))
    i, k_wide = np.nonzero(shares > 0.07)
    words = [
        f"{_cut(classes[k], 12)} {_percent(shares[j], k)}" if shares[j, k] > 0.22 else _cut(classes[k], 6)
        for j, k in zip(i.tolist(), k_wide.tolist(), strict=True)
    ]
    marks.append(labels((ends - shares / 2)[i, k_wide], -i, words, size=15 if len(w.beliefs) < 9 else 11))
    ticks = {0: "prior"} | {
        -j - 1: f"× {_cut(name, 11)}: {_cut(w.value(j), 8)}" for j, name in enumerate(w.table.attributes)
    }
    return Chart(
        marks,
        Axis("P(class | the factors so far)", (0, 1), format=".0%"),
        Axis("", (0.5 - len(w.beliefs), 0.5), ticks=ticks),
        f"The belief in each class after the prior and {t} of {len(w.case)} attributes.",
    )


def _percent(belief: Floats, k: int) -> str:
    return chance(belief[k], np.delete(belief, k).sum(), 1)


def _factors(s: Settings, w: Worked, t: int) -> Table:
    """The factors as counts, around the current one."""
    sizes, d = w.model.sizes, len(w.case)
    first = max(0, min(t - WINDOW + 2, d + 1 - WINDOW))
    rows: list[list[str | Cell]] = []
    for i in range(first, min(first + WINDOW, d + 1)):
        head: list[str | Cell] = [Cell("prior", sets={"step": 0}, chosen=t == 0), ""]
        above, below = (np.ones(len(sizes)), [len(sizes)]) if s.uniform else (sizes, [sizes.sum()])
        if i:
            name, counts, case = w.table.attributes[i - 1], w.model.counts[i - 1], w.case.tolist()
            above, below = counts[case[i - 1]] + s.alpha, sizes + s.alpha * len(counts)
            case[i - 1] = (case[i - 1] + 1) % len(counts)
            head = [
                Cell(plain(_cut(name, 22)), sets={"step": i}, chosen=t == i),
                Cell(
                    f"{plain(_cut(w.value(i - 1), 12))} ▸", sets={"case": case}, label=f"Next value of {name}"
                ),
            ]
        cells = [
            Cell(
                f"{fixed(a)}/{fixed(b)}",
                tone="muted" if i > t else "plain" if a else "bad",
                fill=color(k, 0.35 * a / b) if i <= t else "",
            )
            for k, (a, b) in enumerate(zip(above, np.broadcast_to(below, len(sizes)), strict=True))
        ]
        rows.append(head + cells)
    longest = max(3, 48 // len(sizes))
    return Table(
        ["factor", "this case", *(named(k, _cut(c, longest)) for k, c in enumerate(w.table.classes))], rows
    )


def _formula(w: Worked, t: int, best: int) -> Formula:
    products, belief = w.factors[: t + 1].prod(axis=0), w.beliefs[t]
    name = tex_name(w.table.classes[best], best, 12)
    terms = [short(p, 3) for p in w.factors[: t + 1, best]]
    chain = r" \cdot ".join(terms) if t < 5 else rf"{terms[0]} \cdot {terms[1]} \cdots {terms[-1]}"
    lines = [
        rf"P({name}) \textstyle\prod_j P(x_j \mid {name})",
        f"= {chain}",
        rf"P({name} \mid x) = \frac{{{short(products[best])}}}{{{short(products.sum())}}}",
        equals_chance(belief[best], np.delete(belief, best).sum()),
    ]
    shown = lines if t else [rf"P({name}) {lines[-1]}"]
    return Formula(r"\begin{aligned}&" + r"\\[2pt]&".join(shown) + r"\end{aligned}")


def _remark(w: Worked, t: int) -> Text:
    if np.isnan(w.beliefs[t]).any():
        return Text("Every class has met a count of 0, so the posterior is 0/0. Raise the smoothing.", "bad")
    if (w.factors[: t + 1] == 0).any():
        return Text("One count of 0 rules a class out, whatever the rest say. Smoothing prevents it.")
    return Text("Multiplying assumes that the attributes are independent within each class.", "muted")


def _rows(w: Worked) -> pd.DataFrame:
    shares = w.model.posterior(w.table.X)
    return w.table.data.frame(**{f"P({name} | x)": shares[:, k] for k, name in enumerate(w.table.classes)})


def _scene(s: Settings, w: Worked, t: int) -> Scene:
    belief, classes = w.beliefs[t], w.table.classes
    readout: list[Block] = [_remark(w, t)]
    if not np.isnan(belief).any():
        best = int(belief.argmax())
        tied = np.isclose(belief, belief[best], rtol=1e-9, atol=0).sum() > 1
        stats = {
            "likeliest": "a tie" if tied else plain(_cut(classes[best], 11)),
            "posterior": _percent(belief, best),
        }
        shown = [
            Bar(named(k, name), belief[k], _percent(belief, k), color(k)) for k, name in enumerate(classes)
        ]
        readout = [Stats(stats), _formula(w, t, best), Bars(shown), *readout]
    if w.row is not None:
        known = int(w.table.y[w.row])
        item = plain(_cut(w.table.data.names[w.row], 30))
        readout.append(Text(f"This case is {item}, a training row of class {named(known, classes[known])}."))
    doing = f"**Factor {t} of {len(w.case)}:** multiply each class by how often it shows this value."
    return Scene(
        Column([_chart(w, t), _factors(s, w, t)]),
        readout,
        caption=(doing if t else "**The prior:** no attribute is used yet.") + " Press a value to change it.",
        facts={
            "posterior": belief,
            "products": w.factors[: t + 1].prod(axis=0),
            "factors": w.factors[: t + 1],
        },
        data=w.table.data,
        rows=lambda: _rows(w),
    )


def draw(s: Settings) -> Reel:
    w = worked(s)
    return Reel(len(w.beliefs), lambda t: _scene(s, w, t), seconds=1.2 if len(w.case) < 8 else 0.7)


def code(s: Settings) -> str:
    w, t = worked(s), draw(s).index(s.step)
    facts = {"products": "products"}
    if not np.isnan(w.beliefs[t]).any():
        facts["posterior"] = "products / products.sum()"
    return script(
        table_lines(w.table.data) + "\n" + literal("labels", list(w.table.data.labels)),
        literal("case", [w.value(j) for j in range(len(w.case))]),
        f"""
        from sklearn.naive_bayes import CategoricalNB
        from sklearn.preprocessing import OrdinalEncoder
        encoder = OrdinalEncoder(dtype=int).fit(table.to_numpy())
        model = CategoricalNB(alpha={s.alpha!r}, fit_prior={not s.uniform})
        with np.errstate(divide="ignore"):  # without smoothing, a count of 0 has log −∞
            model.fit(encoder.transform(table.to_numpy()), labels)

        products = np.exp(model.class_log_prior_)
        for j, value in enumerate(encoder.transform([case])[0][:{t}]):
            products = products * np.exp(model.feature_log_prob_[j][:, value])
        """,
        report(**facts),
    )


def _next_row(s: Settings) -> Changes:
    """The weather table opens on a day that is not in it; the others open on their first row."""
    row = s.row or (0 if s.table == "weather" else 1)
    return {"row": row % 1_000_000 + 1, "case": ()}


VIEW = View(
    "naive",
    "Naive Bayes",
    draw,
    code,
    ("table", "alpha", "uniform", Action("Next row as the case", _next_row)),
)
