"""The Naive Bayes view: one case, factor by factor."""

import numpy as np
import pandas as pd

from mlviz.figures.blocks import Bar, Bars, Block, Changes, Column, Formula, Stats, Text
from mlviz.figures.palette import color
from mlviz.figures.words import cut, named, plain, tex_name
from mlviz.lessons.bayes.cases import Worked, worked
from mlviz.lessons.bayes.factors import belief_chart, count_table, factor_table, percent
from mlviz.lessons.bayes.settings import Settings
from mlviz.lessons.bayes.wording import equals_chance, short, stacked
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import literal, report, script, table_lines


def _formula(w: Worked, t: int, best: int) -> Formula:
    products, belief = w.factors[: t + 1].prod(axis=0), w.beliefs[t]
    name = tex_name(w.table.classes[best], best, 12)
    terms = [short(p, 3) for p in w.factors[: t + 1, best]]
    chain = r" \cdot ".join(terms) if t < 5 else rf"{terms[0]} \cdot {terms[1]} \cdots {terms[-1]}"
    lines = [
        rf"P({name}) \textstyle\prod_j P(x_j \mid {name})",
        f"= {chain}",
        rf"P({name} \mid x) = \frac{{{short(products[best], 5)}}}{{{short(products.sum(), 5)}}}",
        equals_chance(belief[best], np.delete(belief, best).sum(), 1),
    ]
    return stacked(lines if t else [rf"P({name}) {lines[-1]}"])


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
            "likeliest": "a tie" if tied else plain(cut(classes[best], 11)),
            "posterior": percent(belief, best),
        }
        shown = [
            Bar(named(k, name), belief[k], percent(belief, k), color(k)) for k, name in enumerate(classes)
        ]
        other = f"with $\\alpha = {w.other_alpha}$"
        stats[other] = percent(w.other_beliefs[t], best)
        readout = [Stats(stats), _formula(w, t, best), Bars(shown), *readout]
    if t and len(classes) <= 4 and len(w.table.values[t - 1]) <= 5:  # a larger table would not fit
        readout.append(count_table(w, t - 1))
    if w.row is not None:
        known = int(w.table.y[w.row])
        item = plain(cut(w.table.data.names[w.row], 30))
        readout.append(Text(f"This case is {item}, a training row of class {named(known, classes[known])}."))
    doing = f"**Factor {t} of {len(w.case)}:** multiply each class by how often it shows this value."
    return Scene(
        Column([belief_chart(w, t), factor_table(s, w, t)]),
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


NEXT_ROW = Action("Next row as the case", _next_row)
VIEW = View("naive", "Naive Bayes", draw, code, ("table", "alpha", "uniform", NEXT_ROW))
