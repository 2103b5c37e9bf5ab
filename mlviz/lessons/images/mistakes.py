"""The confusion matrix on held-out pictures. A cell opens the pictures that it counts."""

import numpy as np
import pandas as pd

from mlviz.arrays import Floats, Ints
from mlviz.figures.blocks import Block, Cell, Column, Formula, Gallery, Stats, Table, Text, Tile
from mlviz.figures.palette import color
from mlviz.figures.words import count, equals, pct, unsure
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import report
from mlviz.lessons.images.export import fit_line, program
from mlviz.lessons.images.fits import dataset, held_out_scores, split_of
from mlviz.lessons.images.settings import Settings
from mlviz.lessons.images.tiles import picture
from mlviz.supervised.evaluation import confusion

SHOWN = 20
PROBABILISTIC = ("bayes", "softmax", "network")


def _matrix(counts: Ints, names: tuple[str, ...], chosen: tuple[int, ...]) -> Table:
    worst = max(int((counts - np.diag(counts.diagonal())).max()), 1)

    def cell(true: int, said: int) -> Cell:
        n = int(counts[true, said])
        if n == 0:
            return Cell("·", tone="muted", chosen=(true, said) == chosen)
        fill = color(0, 0.3 * n / counts[true].sum()) if true == said else color(4, 0.12 + 0.45 * n / worst)
        label = f"{names[true]} taken for {names[said]}: {n}"
        return Cell(
            str(n), fill=fill, chosen=(true, said) == chosen, sets={"cell": (true, said)}, label=label
        )

    rows: list[list[str | Cell]] = [[names[k], *(cell(k, said) for said in range(10))] for k in range(10)]
    return Table(["true ↓ said →", *(name.split()[-1] for name in names)], rows)


def _gallery(s: Settings, said: Ints, sure: Floats) -> tuple[Ints, Block]:
    """The pictures of the chosen cell, or else the mistakes: their rows, and their tiles."""
    names, split = dataset(s.pictures).classes, split_of(s.pictures, s.training)
    y = split.y_test
    if s.cell:
        true, answer = s.cell
        rows = np.flatnonzero((y == true) & (said == answer))
        title = f"True class {names[true]}, and the model said {names[answer]}: {count(len(rows), 'picture')}"
    else:
        rows = np.flatnonzero(said != y)
        title = count(len(rows), "mistake")
        title += ", as true → said" if s.pictures == "digits" else ", with the wrong answer"
    rows = rows[np.argsort(-sure[rows], kind="stable")]
    if len(rows) > SHOWN:
        title += f" (the {SHOWN} with the highest scores)"
    rows = rows[:SHOWN]

    def caption(row: int) -> str:
        if s.cell:
            return unsure(sure[row], 0) if s.model in PROBABILISTIC else ""
        return f"{names[y[row]]} → {names[said[row]]}" if s.pictures == "digits" else names[said[row]]

    X = split.seen(split.X_test[rows])
    tiles = [Tile(picture(x), caption(int(row))) for row, x in zip(rows, X, strict=True)]
    return rows, Gallery(tiles, min(len(tiles), 10), title) if tiles else Text(f"{title}.", "muted")


def draw(s: Settings) -> Scene:
    data = dataset(s.pictures)
    names, y = data.classes, split_of(s.pictures, s.training).y_test
    scores = held_out_scores(s.pictures, s.training, s.model)
    said, sure = scores.argmax(axis=1), scores.max(axis=1)
    counts, wrong = confusion(y, said, 10), said != y
    n, right = len(y), int(counts.trace())
    rows, gallery = _gallery(s, said, sure)
    accuracy, confidence = right / n, float(sure[wrong].sum() / max(wrong.sum(), 1))
    error = float(np.sqrt(accuracy * (1 - accuracy) / n))
    figures = {"Mistakes": str(n - right), "Standard error": f"{100 * error:.1f} points"}
    errors = counts - np.diag(counts.diagonal())
    a, b = s.cell or divmod(int(errors.argmax()), 10)
    tied = (errors == errors.max()).sum() > 1
    commonest = "One of the commonest mistakes" if tied else "The commonest mistake"
    readout: list[Block] = [
        Formula(rf"\text{{accuracy}} = \frac{{{right}}}{{{n}}} {equals(pct(accuracy))}"),
        Stats(figures),
        Text(
            f"{'This cell' if s.cell else commonest}: of {counts[a].sum()} pictures of class "
            f"**{names[a]}**, the model puts {counts[a, b]} in class **{names[b]}**."
        ),
        Text(
            f"Class **{names[a]}** has recall {counts[a, a]}/{counts[a].sum()}, along its row, and precision "
            f"{counts[a, a]}/{counts[:, a].sum()}, down its column."
        ),
    ]
    if s.model in PROBABILISTIC and wrong.any():
        readout.append(Text(f"Its wrong answers get probability **{pct(confidence)}** on average."))
    readout.append(Text("None of these pictures was used in training.", "muted"))
    return Scene(
        Column([_matrix(counts, names, s.cell), gallery]),
        readout,
        caption="Press a cell to see its pictures.",
        facts={"accuracy": accuracy, "counts": counts, "confidence": confidence, "shown": rows},
        data=data,
        rows=lambda: pd.DataFrame(
            {"held-out picture": np.arange(n), "class": np.array(names)[y], "said": np.array(names)[said]}
            | {f"score of {name}": column for name, column in zip(names, scores.T, strict=True)}
        ),
    )


def code(s: Settings) -> str:
    return program(
        s,
        [confusion],
        fit_line(s),
        "said = model.scores(split.seen(split.X_test)).argmax(axis=1)",
        report(accuracy="np.mean(said == split.y_test)", counts="confusion(split.y_test, said, 10)"),
    )


ALL = Action("Show all mistakes", lambda s: {"cell": ()}, lambda s: bool(s.cell))
VIEW = View("mistakes", "Mistakes", draw, code, ["pictures", "model", "training", ALL])
