"""The Autoencoder view: digits squeezed through a few numbers, epoch by epoch."""

import numpy as np
from scipy.linalg import subspace_angles

from mlviz.arrays import Floats
from mlviz.data.dataset import Bounds
from mlviz.figures.blocks import Block, Changes, Column, Formula, Gallery, Row, Stats, Text, Tile
from mlviz.figures.chart import Axis, Chart
from mlviz.figures.handles import probe_handle
from mlviz.figures.marks import curve
from mlviz.figures.palette import INK, MUTED, color
from mlviz.figures.words import count, num, tex
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import report, script, source_of
from mlviz.lessons.features.drawing import inked, placed
from mlviz.lessons.features.pictures import pasted
from mlviz.lessons.features.settings import NEW_START, TRAINING, Settings
from mlviz.lessons.features.training import EPOCHS, Run, digit_components, recipe, static, trained, unseen
from mlviz.unsupervised.autoencoder import Network, train_autoencoder

ATLAS = 5  # decoded digits along each side of the map


def _loss_chart(run: Run, index: int, pca_loss: float) -> Chart:
    epochs, (training, test) = np.array(EPOCHS), run.losses.T
    marks = [
        curve(epochs[[0, -1]], [pca_loss] * 2, MUTED, "PCA, test", 1.5, "dash"),
        curve(epochs[: index + 1], training[: index + 1], color(0), "training", 2, "dot"),
        curve(epochs[: index + 1], test[: index + 1], INK, "test"),
    ]
    up = Axis("error on clean digits", (0, 1.05 * run.losses.max()))
    return Chart(marks, Axis("epoch", (0, EPOCHS[-1])), up, f"The test error is {num(test[index])}.")


def _code_plane(s: Settings, network: Network, codes: Floats, bounds: Bounds) -> Block:
    test = unseen()
    low, high = np.array(bounds).T
    probe = bounds.nearest(s.probe) if s.probe else np.median(codes[test.y == 3], axis=0)
    handle = probe_handle(probe, "The code to decode")
    across, up = Axis("code z₁", bounds.x), Axis("code z₂", bounds.y)
    chart = Chart(
        placed(test, codes, 7.5), across, up, "The codes of unseen digits.", equal=True, handles=[handle]
    )
    # The middles of a grid of cells, from the top left.
    middles = low + (high - low) * (np.arange(ATLAS)[:, None] + 0.5) / ATLAS
    grid = np.c_[np.tile(middles[:, 0], ATLAS), np.repeat(middles[::-1, 1], ATLAS)]
    decoded = Gallery([Tile(inked(network.decode(probe[None])))], 1, "Decoded at the probe")
    spaced = np.pad(network.decode(grid).reshape(-1, 8, 8), ((0, 0), (1, 1), (1, 1)))
    atlas = Gallery([Tile(inked(pasted(spaced)))], 1, "The whole map, decoded")
    return Row([chart, Column([decoded, atlas])], (2.7, 1))


def _examples(rows: Floats) -> list[Tile]:
    """The first unseen example of each digit."""
    return [Tile(inked(row)) for row in rows[np.unique(unseen().y, return_index=True)[1]]]


def _scene(s: Settings, run: Run, index: int) -> Scene:
    test, network, fit = unseen(), run.networks[index], digit_components()
    inputs = test.X + s.test_noise * static()
    codes = network.encode(inputs)
    outputs, by_pca = network.decode(codes), fit.rebuilt(inputs, s.size)
    errors = ((outputs - test.X) ** 2).mean(axis=1)
    facts = {"loss": float(errors.mean()), "pca_loss": float(((by_pca - test.X) ** 2).mean())}
    stats = {"test error": num(facts["loss"]), "PCA's": num(facts["pca_loss"])}
    if s.network == "linear":
        angles = subspace_angles(network.weights[-1][:-1].T, fit.components[: s.size].T)
        facts["angle"] = float(np.degrees(angles.max()))
        stats["angle to PCA"] = f"{facts['angle']:.1f}°"
    numbers = count(s.size, "number")
    if run.bounds:
        pairs = Gallery(_examples(inputs) + _examples(outputs), 10, f"Unseen digits, and each from {numbers}")
        stage = Column([_code_plane(s, network, codes, run.bounds), pairs], (2.7, 1))
    else:
        strips = {"Unseen digits": test.X} | ({"What goes in: with noise": inputs} if s.test_noise else {})
        strips |= {f"The autoencoder, from {numbers}": outputs, f"PCA, from {numbers}": by_pca}
        stage = Column([Gallery(_examples(rows), 10, title) for title, rows in strips.items()])
    widths = [len(W) - 1 for W in network.weights] + [64]
    given = r"x + \varepsilon" if s.test_noise else "x"
    idea = {
        "linear": "The angle is the largest between the decoder's subspace and PCA's. "
        "It closes slowly if the last component kept and the next have about equal variance.",
        "plain": "Its hidden layers let it bend. PCA, with as many numbers, must stay flat.",
        "denoising": "It saw only noisy digits, and had to return clean ones. Add noise to the test.",
    }
    readout: list[Block] = [
        Formula(rf"\operatorname{{mean}}\,\bigl(x - g(f({given}))\bigr)^2 = {tex(facts['loss'])}"),
        Stats(stats),
        _loss_chart(run, index, float(((fit.rebuilt(test.X, s.size) - test.X) ** 2).mean())),
        Text(f"Layers: {' → '.join(map(str, widths))}."),
        Text(idea[s.network], "muted"),
    ]
    hint = "Drag the probe to decode any point." if run.bounds else "A code of two numbers is drawn as a map."
    if not index:
        hint = "The weights are random."
    if run.bounds:
        low, high = np.array(run.bounds).T
        if outside := int(((codes < low) | (codes > high)).any(axis=1).sum()):
            hint += f" Off the map: {count(outside, 'digit')}."
    return Scene(
        stage,
        readout,
        caption=f"**Epoch {EPOCHS[index]} of {EPOCHS[-1]}.** {hint}",
        facts=facts,
        data=test,
        rows=lambda: test.frame(**{f"code {j + 1}": z for j, z in enumerate(codes.T)}, error=errors),
    )


def draw(s: Settings) -> Reel:
    run = trained(*recipe(s))
    return Reel(len(EPOCHS), lambda index: _scene(s, run, index), seconds=0.25)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    return {"probe": (round(x, 3), round(y, 3))}


def code(s: Settings) -> str:
    size, hidden, noise, seed = recipe(s)
    return script(
        source_of(train_autoencoder),
        f"""
        from sklearn.datasets import load_digits
        from sklearn.decomposition import PCA
        X, test = np.split(load_digits().data / 16, [{TRAINING}])
        history = train_autoencoder(X, size={size}, hidden={hidden}, noise={noise!r}, epochs={EPOCHS[-1]}, seed={seed})
        network = history[{EPOCHS[draw(s).index(s.step)]}]
        inputs = test + {s.test_noise!r} * np.random.default_rng(0).standard_normal(test.shape)
        flat = PCA({size}, svd_solver="full").fit(X)
        """,
        report(
            loss="network.loss(inputs, test)",
            pca_loss="((flat.inverse_transform(flat.transform(inputs)) - test) ** 2).mean()",
        ),
    )


CONTROLS = ("network", "size", "train_noise", "test_noise", NEW_START)
VIEW = View("autoencoder", "Autoencoder", draw, code, CONTROLS, on_drag=drag)
