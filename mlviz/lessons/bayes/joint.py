"""The Joint table view: marginals, conditionals and independence, all from P(x, y)."""

import numpy as np
import pandas as pd

from mlviz.arrays import BadInput, Floats
from mlviz.figures.blocks import Block, Cell, Changes, Column, Formula, Stats, Table, Text, aligned
from mlviz.figures.palette import color
from mlviz.figures.words import named, num, pct
from mlviz.lessons.bayes.mosaic import TEMPERATURES, mosaic, redrawn
from mlviz.lessons.bayes.settings import ILL, STATES, Settings
from mlviz.lessons.bayes.wording import TEX_ILL, equals_chance, trimmed
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.probability.bayes import Joint, joint_table

HIGH = 2
UPWARDS = (1, 0)  # tables list the states as the mosaic stacks them
ROUNDING = 1e-8  # a link keeps ten digits of each cell


def current(s: Settings) -> Joint:
    cells = np.reshape(s.joint, (len(STATES), len(TEMPERATURES))).round(12)
    if not cells.any():
        raise BadInput("Every cell of the table is 0. Press “Start again”.")
    own = joint_table(cells / cells.sum())
    return joint_table(s.dependence * own.table + (1 - s.dependence) * own.product)


def _editor(joint: Joint) -> Table:
    def cell(k: int, j: int) -> Cell:
        p, label = joint.table[k, j], f"P({TEMPERATURES[j]}, {STATES[k]})"
        return Cell(trimmed(p), edits=f"cell-{k}-{j}", label=label, fill=color(k, 0.06 + 0.45 * p))

    rows: list[list[str | Cell]] = [
        [named(k, STATES[k]), *(cell(k, j) for j in range(3)), f"**{trimmed(joint.p_y[k])}**"]
        for k in UPWARDS
    ]
    rows.append(["$P(x)$", *(f"**{trimmed(p)}**" for p in joint.p_x), "1"])
    return Table(["$P(x, y)$", *TEMPERATURES, "$P(y)$"], rows)


def _shown(title: str, table: Floats) -> Table:
    rows = [[named(k, STATES[k]), *("–" if np.isnan(p) else trimmed(p) for p in table[k])] for k in UPWARDS]
    return Table(["", *TEMPERATURES], rows, title)


def _formula(s: Settings, joint: Joint) -> Formula:
    high = r"\text{high}"
    asked, known, whole, answer = (
        (TEX_ILL, high, joint.p_x[HIGH], joint.y_given_x[ILL, HIGH])
        if s.given == "x"
        else (high, TEX_ILL, joint.p_y[ILL], joint.x_given_y[ILL, HIGH])
    )
    return aligned(
        rf"&P({asked} \mid {known}) = \frac{{P({high}, {TEX_ILL})}}{{P({known})}}",
        rf"&= \frac{{{trimmed(joint.table[ILL, HIGH], 6)}}}{{{trimmed(whole, 6)}}} {equals_chance(answer)}",
        gap=10,
    )


def draw(s: Settings) -> Scene:
    joint = current(s)
    independent = joint.distance < ROUNDING
    distance, information = (0.0, 0.0) if independent else (joint.distance, joint.information)
    conditional = joint.y_given_x if s.given == "x" else joint.x_given_y
    title = (
        r"$P(y \mid x)$: each column sums to 1" if s.given == "x" else r"$P(x \mid y)$: each row sums to 1"
    )
    verdict = (
        "**Independent:** the cuts line up, and temperature tells nothing about health."
        if independent
        else f"**Dependent:** {pct(distance)} of the probability must change cell to reach $P(x)P(y)$."
    )
    readout: list[Block] = [
        Stats({"from independence": pct(distance), "mutual information": f"{num(information, 2)} nats"}),
        _formula(s, joint),
        _shown(title, conditional),
        _shown("$P(x)P(y)$: if independent", joint.product),
        Text(verdict),
    ]
    if np.isnan(conditional).any():
        readout.append(Text("A dash: nothing can be conditioned on a value of probability 0.", "muted"))
    columns = {
        "temperature x": TEMPERATURES * 2,
        "health y": np.repeat(STATES, 3),
        "P(x, y)": joint.table.ravel(),
        "P(y | x)": joint.y_given_x.ravel(),
        "P(x | y)": joint.x_given_y.ravel(),
        "P(x) P(y)": joint.product.ravel(),
    }
    return Scene(
        Column([mosaic(joint, s.given), _editor(joint)]),
        readout,
        caption="A tile's area is $P(x, y)$. Drag a cut, or type in a cell: the others rescale to a sum of 1.",
        facts={
            "p_x": joint.p_x,
            "p_y": joint.p_y,
            "information": information,
            "distance": distance,
            "independent": independent,
        },
        rows=lambda: pd.DataFrame(columns),
    )


def _typed(table: Floats, k: int, j: int, p: float) -> Floats:
    """One cell is set, and the others share the rest in their old proportions."""
    if not 0 <= p <= 1:
        raise BadInput("A probability lies between 0 and 1.")
    others = table.copy() if np.delete(table, k * table.shape[1] + j).any() else np.ones_like(table)
    others[k, j] = 0
    others *= (1 - p) / others.sum()
    others[k, j] = p
    return others


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    joint = current(s)
    kind, *place = name.split("-")
    if kind == "cell":
        table = _typed(joint.table, int(place[0]), int(place[1]), x)
    else:
        table = redrawn(joint, s.given, name, x, y)
    return {"joint": tuple(round(float(p), 10) + 0.0 for p in table.clip(0, 1).ravel()), "dependence": 1}


def code(s: Settings) -> str:
    return script(
        source_of(joint_table),
        "# Rows: healthy, ill. Columns: normal, raised and high temperature.\n"
        + array("table", current(s).table.round(12))
        + "\njoint = joint_table(table)",
        report(p_x="joint.p_x", p_y="joint.p_y", information="joint.information", distance="joint.distance"),
    )


PERFECT = Action("A perfect symptom", lambda s: {"joint": (0.6, 0.2, 0, 0, 0, 0.2), "dependence": 1})
AGAIN = Action("Start again", lambda s: {"joint": Settings.joint, "dependence": 1})
VIEW = View("joint", "Joint table", draw, code, ("given", "dependence", PERFECT, AGAIN), on_drag=drag)
