"""The SVD view: a picture rebuilt rank by rank."""

import numpy as np
import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Column, Formula, Gallery, Stats, Text, Tile
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.field import Png
from mlviz.figures.marks import curve
from mlviz.figures.palette import MUTED, color
from mlviz.figures.words import num, pct
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import report, script, source_of
from mlviz.lessons.features.drawing import SIGNS, lit, signed
from mlviz.lessons.features.pictures import SIDE, as_data, picture
from mlviz.lessons.features.settings import Settings
from mlviz.unsupervised.pca import Svd, svd
from mlviz.work import remember

SHOWN = 6  # layers
FLOOR = 1e-3  # of the logarithmic axis


@remember(8)
def _taken_apart(name: str, tilt: int) -> tuple[Dataset, Svd, Png]:
    A = picture(name, tilt)
    return as_data(name, A), svd(A), lit(A)


@remember(64)
def _layer(name: str, tilt: int, j: int) -> Tile:
    parts = _taken_apart(name, tilt)[1]
    if j >= parts.rank:
        return Tile(signed(np.zeros(1)), f"$\\sigma_{{{j + 1}}}$ = 0", {"rank": j + 1})
    layer = parts.layer(j)[::3, ::3]
    thumbnail = signed(layer, float(np.quantile(np.abs(layer), 0.98)))
    return Tile(thumbnail, f"$\\sigma_{{{j + 1}}}$ = {num(parts.sigma[j])}", {"rank": j + 1})


def _spectrum(parts: Svd, k: int) -> Chart:
    order, sigma = np.arange(1, SIDE + 1), parts.sigma.clip(FLOOR / 10)
    marks = [
        curve(order[k - 1 :], sigma[k - 1 :], MUTED, "dropped", 2, "dot"),
        curve(order[:k], sigma[:k], color(2), "kept", 3),
    ]
    handle = Handle("rank", k, max(sigma[k - 1], FLOOR), "The rank", along="x", anywhere=True, nudge=1)
    up = Axis("singular value σ", (FLOOR, 200), log=True)
    return Chart(marks, Axis("layer", (-4, SIDE + 4)), up, "The singular values, falling.", handles=[handle])


def draw(s: Settings) -> Scene:
    data, parts, original = _taken_apart(s.picture, s.tilt)
    k, energy = s.rank, parts.sigma[: parts.rank] ** 2
    error = float(np.sqrt(energy[k:].sum() / energy.sum()))
    stored = k * (2 * SIDE + 1)
    first = max(k - SHOWN, 0)
    pair = [
        Tile(original, f"The picture: rank {parts.rank}"),
        Tile(lit(parts.rebuilt(k)), f"**Layers 1 to {k}**" if k > 1 else "**Layer 1**"),
    ]
    layers = [_layer(s.picture, s.tilt, j) for j in range(first, k)]
    title = "The layers that it adds up" if first == 0 else f"The last {SHOWN} layers that it adds up"
    readout: list[Block] = [
        Formula(rf"A \approx \sum_{{j=1}}^{{{k}}} \sigma_j \, u_j v_j^\top"),
        Stats({"relative error": pct(error), "storage": pct(stored / SIDE**2, 0)}),
        _spectrum(parts, k),
        Text(
            f"A layer is a column times a row. Those kept take {stored:,} numbers; the pixels take {SIDE**2:,}."
        ),
        Text(f"No picture of rank {k} comes closer in squared error.", "muted"),
    ]
    return Scene(
        Column([Gallery(pair, 2), Gallery(layers, SHOWN, title)], (2.6, 1)),
        readout,
        caption=f"Each layer is shown at full contrast. {SIGNS}",
        facts={"error": error, "rank": parts.rank},
        data=data,
        rows=lambda: pd.DataFrame(
            {"layer": np.arange(1, SIDE + 1), "singular value": parts.sigma, "kept": np.arange(SIDE) < k}
        ),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    return {"rank": min(max(round(x), 1), SIDE)}


def code(s: Settings) -> str:
    return script(
        source_of(picture),
        f"""
        A, k = picture({s.picture!r}, tilt={s.tilt}), {s.rank}
        U, sigma, Vt = np.linalg.svd(A)
        rebuilt = U[:, :k] * sigma[:k] @ Vt[:k]
        """,
        report(error="np.linalg.norm(A - rebuilt) / np.linalg.norm(A)", rank="np.linalg.matrix_rank(A)"),
    )


ADD = Action("Add a layer", lambda s: {"rank": min(s.rank + 1, SIDE)})
VIEW = View("svd", "SVD", draw, code, ("picture", "rank", "tilt", ADD), on_drag=drag)
