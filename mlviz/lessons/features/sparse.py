"""The Sparse coding view: a learned dictionary, and a picture rebuilt atom by atom."""

from dataclasses import dataclass, replace
from math import ceil, sqrt

import numpy as np
import pandas as pd

from mlviz.arrays import Floats
from mlviz.data.bundled import digits
from mlviz.data.ink import from_hex, to_hex
from mlviz.figures.blocks import Block, Canvas, Column, Formula, Gallery, Row, Stats, Text, Tile
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.marks import curve, dots
from mlviz.figures.palette import INK, MUTED
from mlviz.figures.words import count, fixed, num, tex
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.features.drawing import SIGNS, lit, signed
from mlviz.lessons.features.pictures import all_patches, as_data, pasted, picture, random_patches
from mlviz.lessons.features.settings import NEW_START, TRAINING, Settings
from mlviz.lessons.features.training import unseen
from mlviz.unsupervised.pca import Pca, pca
from mlviz.unsupervised.sparse import Step, learn_dictionary, pursuit_steps
from mlviz.work import remember


@dataclass(frozen=True, eq=False)
class Dictionary:
    atoms: Floats
    tiles: tuple[Tile, ...]
    rival: Pca  # fitted to the same rows


@dataclass(frozen=True, eq=False)
class Coding:
    base: Floats  # what the atoms are added to
    steps: tuple[Step, ...]
    errors: Floats  # (steps, 2): with k atoms, and with k principal components


@remember(16)
def _learned(subject: str, size: int, sparsity: int, seed: int) -> Dictionary:
    X = digits().X[:TRAINING] if subject == "digits" else random_patches(picture(subject), TRAINING)
    X = X - X.mean(axis=0 if subject == "digits" else 1, keepdims=True)
    atoms = learn_dictionary(X, size, sparsity, seed=seed)
    return Dictionary(atoms, tuple(Tile(signed(atom)) for atom in atoms), pca(X))


@remember(4)
def _coded(X: Floats, subject: str, size: int, sparsity: int, seed: int) -> Coding:
    learned = _learned(subject, size, sparsity, seed)
    base = digits().X[:TRAINING].mean(axis=0) if subject == "digits" else X.mean(axis=1, keepdims=True)
    centered = X - base
    steps = pursuit_steps(centered, learned.atoms, sparsity)
    errors = [
        ((step.residual**2).mean(), ((learned.rival.rebuilt(centered, k) - centered) ** 2).mean())
        for k, step in enumerate(steps)
    ]
    return Coding(base, steps, np.array(errors))


def _pixels(s: Settings) -> str:
    """The digit in the canvas's 16 shades."""
    return s.ink or to_hex(unseen().X[s.digit - 1])


def _target(s: Settings) -> Floats:
    if s.subject == "digits":
        return from_hex(_pixels(s)).reshape(1, -1)
    return all_patches(picture(s.subject))


def _error_chart(errors: Floats, k: int) -> Chart:
    used = np.arange(len(errors))
    marks = [
        curve(used, errors[:, 1], MUTED, "PCA components", 2, "dash"),
        curve(used, errors[:, 0], INK, "atoms"),
        dots(np.array([[k, errors[k, 0]]]), size=11),
    ]
    across = Axis("how many are used", (-0.3, used[-1] + 0.3), ticks={j: str(j) for j in used.tolist()})
    up = Axis("mean squared error", (0, 1.08 * errors.max() or 1))
    return Chart(marks, across, up, "The error, by the number of atoms or components.")


def _digit_stage(s: Settings, learned: Dictionary, step: Step, rebuilt: Floats) -> Block:
    chosen = step.chosen[0].tolist()
    tiles = [replace(tile, chosen=j in chosen) for j, tile in enumerate(learned.tiles)]
    terms = [Tile(lit(digits().X[:TRAINING].mean(axis=0)), "mean")] + [
        Tile(learned.tiles[j].picture, fixed(step.codes[0, j], 2, sign=True)) for j in chosen
    ]
    result = Gallery([Tile(lit(rebuilt))], 1, f"From {count(len(chosen), 'atom')}")
    left = Column([Canvas("ink", _pixels(s), "Draw here", brush=0.8), result])
    dictionary = Gallery(tiles, ceil(sqrt(len(tiles))), "The dictionary, with the atoms in use outlined")
    return Column(
        [Row([left, dictionary], (1, 1.9)), Gallery(terms, max(s.sparsity + 1, 7), "The sum")], (3.6, 1)
    )


def _photo_stage(learned: Dictionary, X: Floats, rebuilt: Floats, k: int) -> Block:
    pair = [
        Tile(lit(pasted(X)), "The picture"),
        Tile(lit(pasted(rebuilt)), f"**{count(k, 'atom')} a square**"),
    ]
    columns = ceil(2 * sqrt(len(learned.tiles)))
    return Column([Gallery(pair, 2), Gallery(learned.tiles, columns, "The dictionary")], (1.7, 1))


def _scene(s: Settings, X: Floats, learned: Dictionary, coding: Coding, k: int) -> Scene:
    step, (error, rival) = coding.steps[k], coding.errors[k].tolist()
    rebuilt = coding.base + step.codes @ learned.atoms
    if s.subject == "digits":
        data, stage = replace(unseen(), notes=()), _digit_stage(s, learned, step, rebuilt)
        opening = "the mean of all digits"
    else:
        data, stage = as_data(s.subject, pasted(X)), _photo_stage(learned, X, rebuilt, k)
        opening = "the mean brightness of each square"
    terms = [f"{tex(step.codes[0, j], 2, sign=True)}\\,a_{{{j + 1}}}" for j in step.chosen[0]]
    total = "".join(terms[:2]) + r"+\cdots" * (k > 2) if len(X) == 1 else r"+\sum_j z_j a_j"
    readout: list[Block] = [
        Formula(rf"x \approx \mu {total}"),
        Stats({"atoms": f"{k} of {s.atoms}", "error": num(error, 2), "PCA's": num(rival, 2)}),
        _error_chart(coding.errors, k),
        Text(
            "PCA uses the same directions for every picture. A sparse code picks its own, and must also store which."
        ),
        Text(f"In an atom: {SIGNS.lower()}", "muted"),
    ]
    row, atom = np.repeat(np.arange(len(X)), k), step.chosen.ravel()
    return Scene(
        stage,
        readout,
        caption=f"**Atom {k}:** take the one most like what is still missing, then refit every weight."
        if k
        else f"**Start** from {opening}.",
        facts={"error": error},
        data=data,
        rows=lambda: pd.DataFrame({"square": row + 1, "atom": atom + 1, "weight": step.codes[row, atom]}),
    )


def draw(s: Settings) -> Reel:
    X, recipe = _target(s), (s.subject, s.atoms, s.sparsity, s.start)
    learned, coding = _learned(*recipe), _coded(X, *recipe)
    return Reel(len(coding.steps), lambda k: _scene(s, X, learned, coding, k))


def code(s: Settings) -> str:
    if s.subject == "digits":
        data = f"from sklearn.datasets import load_digits\nX = load_digits().data[:{TRAINING}] / 16\n"
        data += f"{array('target', _target(s))}\nX, target = X - X.mean(axis=0), target - X.mean(axis=0)"
    else:
        data = f"{source_of(picture, random_patches, all_patches)}\n\n\nimage = picture({s.subject!r})\n"
        data += f"X, target = random_patches(image, {TRAINING}), all_patches(image)\n"
        data += "X, target = X - X.mean(axis=1, keepdims=True), target - target.mean(axis=1, keepdims=True)"
    return script(
        source_of(learn_dictionary),
        data,
        f"atoms = learn_dictionary(X, size={s.atoms}, sparsity={s.sparsity}, seed={s.start})\n"
        f"step = pursuit_steps(target, atoms, {draw(s).index(s.step)})[-1]\n"
        + report(error="(step.residual**2).mean()"),
    )


RESTORE = Action("Restore the digit", lambda s: {"ink": ""}, when=lambda s: bool(s.ink))
VIEW = View(
    "sparse", "Sparse coding", draw, code, ("subject", "digit", "atoms", "sparsity", NEW_START, RESTORE)
)
