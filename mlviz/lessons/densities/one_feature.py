"""The One feature view: Bayes' theorem in three panels, read at a probe."""

from dataclasses import replace

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset, Range
from mlviz.figures.blocks import Block, Cell, Changes, Column, Stats, Table, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import dots, rule
from mlviz.figures.palette import FAINT, INK, color, symbol
from mlviz.figures.words import (
    SPELLED,
    named,
    num,
    num_exp,
    pct,
    plain,
    tex,
    tex_exp,
    tex_name,
    tex_unsure,
    tinted,
)
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import MORE_DATA
from mlviz.lessons.core.steps import evenly
from mlviz.lessons.densities import model as models
from mlviz.lessons.densities.model import Model
from mlviz.lessons.densities.panels import Panel, filled, histogram, regions, stroked
from mlviz.lessons.densities.priors import dragged_divider, prior_bar
from mlviz.lessons.densities.settings import COUNTED_PRIORS, Settings
from mlviz.supervised.gaussian import GaussianClasses

HEIGHT = 4.2  # of the three panels, their titles and the rows of points
MOST_DOTS = 150  # of one class


def line_data(s: Settings) -> Dataset:
    """The feature across. Edits belong to a plane; without any, gaps in the other feature do not matter."""
    data = (s if s.edits else replace(s, y=s.x)).dataset(models.row_limit(s))
    low, high = data.bounds.x
    room = (high - low) / 10  # for the tails, and for the probe to leave the data
    bounds = data.bounds._replace(x=(low - room, high + room))
    return replace(data, X=data.X[:, :1], features=data.features[:1], bounds=bounds)


def _nodes(model: Model, span: Range) -> Floats:
    """Even steps, and more wherever a density is too narrow for them."""
    if isinstance(model, GaussianClasses):
        bumps = list(zip(model.means, np.sqrt(model.covariances[:, 0, 0]), strict=True))
    else:
        bumps = [(each.points[:, 0], each.bandwidth[0]) for each in model.kernels]
    nodes, step = [np.linspace(*span, 200)], (span[1] - span[0]) / 199
    for centers, width in bumps:
        if width < 3 * step:
            # On a lattice, so that neighbouring kernels share their nodes.
            places = np.unique(np.rint((centers - centers[0]) / width * 3)[:, None] + np.arange(-12, 13))
            nodes.append(centers[0] + places[:: 1 + len(places) // 600] * width / 3)
    return np.unique(np.concatenate(nodes).clip(*span))


def _probe(s: Settings, data: Dataset) -> Floats:
    """It starts where the counted priors leave doubt, so that it holds still while the priors move."""
    if s.probe:
        return np.clip(s.probe[:1], *data.bounds.x)
    posterior = np.exp(models.log_posterior(replace(s, priors=()), data, data.X))
    return np.asarray(data.X[np.abs(posterior.max(axis=1) - 0.8).argmin()])


def _chart(s: Settings, data: Dataset, model: Model, probe: Floats) -> Chart:
    span, classes = data.bounds.x, model.classes.tolist()
    x = _nodes(model, span)
    density = np.exp(models.log_density(models.counted(s, data), x[:, None]))
    log_posterior = models.log_posterior(s, data, x[:, None])
    joint = density * model.priors
    outlines = [histogram(data.X[data.y == k, 0], span[1] - span[0]) for k in classes]

    # A floored class is a spike that would flatten all the others.
    peaks = density.max(axis=0) * (~model.singular | model.singular.all())
    top = 1.04 * max(peaks.max(), min(1.3 * peaks.max(), max(heights.max() for _, heights in outlines)))
    # Priors set by hand can lift p(x) as high as the highest density, and the axis must not move meanwhile.
    joint_top = top if models.by_hand(s, model) else 1.04 * min(joint.sum(axis=1).max(), top)
    first, second, third = Panel(2.95, 1.05, top), Panel(1.3, 1.05, joint_top), Panel(0.1, 0.92)
    decided = regions(x, log_posterior)

    fills, lines, rows = [], [], []
    for i, k in enumerate(classes):
        boxes = [third.box(left, right) for left, right, winner in decided if winner == i]
        fills.append(filled([first.under(*outlines[i]), *boxes], color(k, 0.2)))
        paths = [first.path(x, density[:, i]), second.path(x, joint[:, i])]
        lines.append(stroked([*paths, third.path(x, np.exp(log_posterior[:, i]))], color(k)))
        values = evenly(np.unique(data.X[data.y == k, 0]).tolist(), MOST_DOTS)
        level = first.base - 0.3 * (i + 0.8) / len(classes)
        rows.append(dots(np.c_[values, np.full(len(values), level)], color(k), symbol(k), 7, data.classes[k]))

    at = np.exp(model.log_density([probe])[0])
    readings = [(first, at), (second, at * model.priors), (third, model.posterior([probe])[0])]
    read = np.concatenate([panel.path(np.repeat(probe, len(at)), values) for panel, values in readings])
    frame = [panel.path(np.array(span), [0, 0]) for panel in (first, second, third)]
    cuts = [third.path(np.array([left, left]), [0, 1]) for left, _, _ in decided[1:]]
    marks: list[Mark] = [
        stroked(frame, FAINT, width=1),
        *fills,
        stroked(cuts, INK, width=1.5),
        *lines,
        *rows,
        stroked([second.path(x, joint.sum(axis=1))], INK, "p(x)", width=1.6, dash="dash"),
        rule(x=float(probe[0]), color=INK),
        dots(read, [color(k) for k in classes] * 3, size=10),
        first.title("1  Densities p(x | y), over the data"),
        second.title("2  Times the priors: p(x | y) P(y), and their sum p(x)"),
        third.title("3  Divided by the sum: P(y | x), and the decision"),
    ]
    return Chart(
        marks,
        Axis(data.features[0], span),
        Axis(range=(0, HEIGHT), ticks=first.ticks() | second.ticks() | third.ticks()),
        f"Class densities along {data.features[0]}, then weighted by the priors, then as posteriors.",
        handles=[Handle("probe", float(probe[0]), 0, "Probe", look="probe", along="x", anywhere=True)],
        phone_height=30,
    )


def _term(log: float) -> str:
    return num_exp(log, 3 if log >= np.log(1e-3) else 1)


def _working(data: Dataset, model: Model, log_densities: Floats, best: int) -> Table:
    """Of many classes, the largest terms."""
    joint = log_densities + np.log(model.priors)
    shown = np.sort(np.argsort(-joint, kind="stable")[:6])
    rows: list[list[str | Cell]] = []
    for i, k in zip(shown, model.classes[shown].tolist(), strict=True):
        product = Cell(_term(joint[i]), fill=color(k, 0.2) if i == best else "")
        prior = f"{model.priors[i]:.3f}" if model.priors[i] >= 1e-3 else num(model.priors[i], 1)
        rows.append([named(k, data.classes[k][:10]), _term(log_densities[i]), prior, product])
    total = "sum $p(x)$" if len(shown) == len(joint) else f"sum of {len(joint)}"
    rows.append([total, "", "", num_exp(np.logaddexp.reduce(joint))])
    return Table(["", r"$p(x|y)$", "$P(y)$", "product"], rows)


def draw(s: Settings) -> Scene:
    data = line_data(s)
    model, probe = models.fit(s, data), _probe(s, data)
    logs, posterior = model.log_density([probe])[0], model.posterior([probe])[0]
    log_evidence, best = np.logaddexp.reduce(logs + np.log(model.priors)), int(posterior.argmax())
    k = int(model.classes[best])
    of_rows = np.exp(models.log_posterior(s, data, data.X))
    error = models.training_error(model, data, of_rows)
    outside = not data.X.min() <= probe[0] <= data.X.max()

    joint = rf"{tinted(k, tex_exp(logs[best]))} \cdot {tex(model.priors[best])}"
    numbers = rf"= \frac{{{joint}}}{{{tex_exp(log_evidence)}}}" if abs(log_evidence) < SPELLED else ""
    readout: list[Block] = [
        Text(f"At {plain(data.features[0])} = {num(probe[0], 4)}", "heading"),
        _working(data, model, logs, best),
        aligned(
            rf"&P({tex_name(data.classes[k], k, 10)} \mid x) = \frac{{p(x \mid y)\,P(y)}}{{p(x)}}",
            rf"&\quad {numbers} {tex_unsure(posterior[best])}",
            gap=6,
        ),
        models.posterior_bars(data, model.classes, posterior, 3),
        Stats({"decision": named(k, data.classes[k][:10]), "training error": pct(error)}),
        *models.floor_notice(data, model),
    ]
    if len(posterior) <= 4:
        advice = (
            "No row lies this far out. The posterior only compares the classes; $p(x)$ says how unusual $x$ is."
            if outside
            else "The largest product wins. Dividing by $p(x)$ only makes the posteriors sum to 1."
        )
        readout.append(Text(advice, "muted"))
    return Scene(
        Column([prior_bar(s, data, model), _chart(s, data, model, probe)]),
        readout,
        caption="Drag the probe along x, and Bayes' theorem fills in with its numbers.",
        facts={
            "probe": float(probe[0]),
            "priors": model.priors,
            "densities": np.exp(logs),
            "evidence": float(np.exp(log_evidence)),
            "posterior": posterior,
            "decision": data.classes[k],
            "error": error,
            "outside": outside,
        },
        data=data,
        rows=lambda: data.frame(**models.outputs(data, model.classes, of_rows)),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    if name.startswith("divider-"):
        return dragged_divider(models.fit(s, line_data(s)), name, x)
    return {"probe": (x,)} if name == "probe" else {}


def code(s: Settings) -> str:
    data = line_data(s)
    return models.model_script(s, data, _probe(s, data))


VIEW = View(
    "one",
    "One feature",
    draw,
    code,
    ("data", "x", "model", "bandwidth", COUNTED_PRIORS),
    more=MORE_DATA,
    on_drag=on_drag,
)
