"""Draw a digit or paint over a garment, and watch the scores move."""

import numpy as np
import pandas as pd

from mlviz.arrays import Floats
from mlviz.data.ink import from_hex, to_hex
from mlviz.figures.blocks import (
    Bar,
    Bars,
    Block,
    Canvas,
    Column,
    Formula,
    Gallery,
    Row,
    Stats,
    Table,
    Text,
    Tile,
)
from mlviz.figures.palette import color
from mlviz.figures.words import num, pct, tex_name, tex_unsure, unsure
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import report
from mlviz.lessons.images import pen
from mlviz.lessons.images.export import fit_line, program, wrapped
from mlviz.lessons.images.fits import accuracy, dataset, fitted, split_of
from mlviz.lessons.images.settings import MODELS, Settings
from mlviz.lessons.images.tiles import picture
from mlviz.supervised.pixel_models import NEIGHBOURS, TREES
from mlviz.supervised.pixels import centred, reduced
from mlviz.work import remember

HINTS = {
    "digits": "Press Clear, then draw at any size, anywhere.",
    "clothing": "Add sleeves, or erase a gap between two legs.",
}
# Models that vote: how many votes a class can get, and who casts them.
VOTES = {"knn": (NEIGHBOURS, "neighbours"), "svm": (9, "duels won"), "forest": (TREES, "trees")}


@remember(2)
def starts(pictures: str) -> list[str]:
    """A drawing of each class: pen strokes, or the held-out garment nearest to its class's mean."""
    if pictures == "digits":
        return [pen.written(strokes) for strokes in pen.DIGITS]
    split = split_of(pictures, "plain")
    classes = [split.X_test[split.y_test == k] for k in range(10)]
    return [to_hex(X[((X - X.mean(axis=0)) ** 2).sum(axis=1).argmin()]) for X in classes]


@remember(2)
def _start_pictures(pictures: str) -> list[Floats]:
    return [from_hex(each) for each in starts(pictures)]


def ink_of(s: Settings) -> str:
    start = starts(s.pictures)[s.sample]
    return s.ink if len(s.ink) == len(start) else start


def _score(model: str, score: float) -> str:
    return f"{round(score * VOTES[model][0])} of {VOTES[model][0]}" if model in VOTES else unsure(score)


def _formula(model: str, name: str, score: float) -> str:
    if model in VOTES:
        votes, voters = VOTES[model]
        return rf"\text{{{voters} for }}{name} = {round(score * votes)}\text{{ of }}{votes}"
    return rf"P(y = {name} \mid x) {tex_unsure(score)}"


def _everyone(s: Settings, x: Floats) -> Table:
    rows = []
    for model, label in MODELS.items():
        scores = fitted(s.pictures, s.training, model).scores(x)[0]
        rows.append(
            [label, f"**{dataset(s.pictures).classes[scores.argmax()]}**", _score(model, scores.max())]
        )
    return Table(["model", "says", "score"], rows)


def _choices(s: Settings) -> Gallery:
    tiles = [
        Tile(picture(each), sets={"sample": k, "ink": ""}, chosen=k == s.sample and not s.ink)
        for k, each in enumerate(_start_pictures(s.pictures))
    ]
    return Gallery(tiles, 10, "Or start from")


def _remark(model: str, x: Floats, scores: Floats) -> str:
    if not x.any():
        return "The picture is blank, and still gets a class: “none of these” is not on offer."
    if (scores == scores.max()).sum() > 1:
        return "The vote is tied, and the first of the tied classes is taken."
    if model in VOTES:
        return "These are counts of votes, not probabilities."
    return "The ten probabilities add up to 1, whatever you draw."


def draw(s: Settings) -> Scene:
    data, split, digits = dataset(s.pictures), split_of(s.pictures, s.training), s.pictures == "digits"
    ink = ink_of(s)
    drawing = from_hex(ink)
    bitmap = centred(drawing) if digits else drawing
    x = split.seen(reduced(bitmap) if digits else bitmap.reshape(1, -1))
    scores = fitted(s.pictures, s.training, s.model).scores(x)[0]
    best = int(scores.argmax())
    distances = np.linalg.norm(split.X - x, axis=1)
    nearest, distance = int(distances.argmin()), float(distances.min())

    steps = [Tile(picture(bitmap), "centred")] * digits + [
        Tile(picture(x), "model input"),
        Tile(picture(split.X[nearest]), f"nearest: {data.classes[split.y[nearest]]}"),
    ]
    label = f"{'Draw' if digits else 'Paint'} here. It says {data.classes[best]}"
    canvas = Canvas("ink", ink, label, pen.BRUSH if digits else 1.1)
    stage = Column([Row([canvas, Gallery(steps, 1)], [3, 1]), _choices(s)], [6, 1])

    bars = [
        Bar(f"**{name}**" if k == best else name, float(scores[k]), _score(s.model, scores[k]), color(k))
        for k, name in enumerate(data.classes)
    ]
    right = accuracy(s.pictures, s.training, s.model)
    held = f"{MODELS[s.model]} gets {pct(right)} of held-out pictures right."
    readout: list[Block] = [
        Formula(_formula(s.model, tex_name(data.classes[best], best), scores[best])),
        Stats({"It says": data.classes[best], "Nearest training picture": f"{num(distance)} away"}),
        Bars(bars),
        _everyone(s, x) if s.everyone else Text(f"{_remark(s.model, x, scores)} {held}", "muted"),
    ]
    return Scene(
        stage,
        readout,
        caption=HINTS[s.pictures],
        facts={"scores": scores, "answer": best, "distance": distance, "ink": float(x.sum())},
        data=data,
        rows=lambda: pd.DataFrame({"class": data.classes, "score": scores}),
    )


def code(s: Settings) -> str:
    ink, digits = ink_of(s), s.pictures == "digits"
    lines = wrapped(ink, pen.SIDE if digits else 28)
    return program(
        s,
        [from_hex, centred, reduced] if digits else [from_hex],
        fit_line(s),
        f'ink = """\n{lines}\n"""',
        'drawing = from_hex("".join(ink.split()))',
        f"x = split.seen({'reduced(centred(drawing))' if digits else 'drawing.reshape(1, -1)'})",
        "scores = model.scores(x)[0]",
        report(
            scores="scores", answer="scores.argmax()", distance="np.linalg.norm(split.X - x, axis=1).min()"
        ),
    )


AGAIN = Action("Start again", lambda s: {"ink": ""}, lambda s: bool(s.ink))
VIEW = View("draw", "Draw", draw, code, ["pictures", "model", "everyone", AGAIN], more=["training"])
