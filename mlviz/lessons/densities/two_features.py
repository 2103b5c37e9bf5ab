"""The Two features view: what each kind of covariance can see, and new points drawn from the model."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Column, Formula, Stats, Text, aligned
from mlviz.figures.chart import Mark, plane
from mlviz.figures.field import Grid, boundary, confidence, contours
from mlviz.figures.handles import probe_handle
from mlviz.figures.marks import dots, ellipse, points
from mlviz.figures.palette import MUTED, color, symbol
from mlviz.figures.words import named, num, pct, tex, tinted
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.densities import model as models
from mlviz.lessons.densities.model import Model
from mlviz.lessons.densities.priors import dragged_divider, prior_bar
from mlviz.lessons.densities.settings import COUNTED_PRIORS, Settings
from mlviz.supervised.gaussian import GaussianClasses

SHAPES = {
    "full": "Each class has its own tilted ellipse, so the boundaries curve.",
    "shared": "All classes have the same ellipse, so the boundaries are straight.",
    "diagonal": "Features are taken as independent within a class, so no ellipse can tilt.",
    "kernel": "A bump on every point lets a class take any shape. A small bandwidth learns the noise.",
}


def _outlines(s: Settings, data: Dataset, model: Model, grid: Grid) -> list[Mark]:
    """Where each density is e⁻² of its peak: for a Gaussian, two standard deviations out."""
    classes = list(enumerate(model.classes.tolist()))
    if isinstance(model, GaussianClasses):
        return [ellipse(model.means[i], model.covariances[i], color(k)) for i, k in classes]
    logs = models.log_density(models.counted(s, data), grid.points)
    return [contours(grid, logs[:, i], [logs[:, i].max() - 2], color(k), width=2) for i, k in classes]


def invented(s: Settings, model: Model) -> list[Floats]:
    """New points of each class. The first ones stay where they are as their number grows."""
    picks = np.random.default_rng([s.batch, 0]).choice(len(model.priors), size=s.new, p=model.priors)
    counts = np.bincount(picks, minlength=len(model.priors))
    return [model.sample(i, 600, np.random.default_rng([s.batch, 1 + i]))[:n] for i, n in enumerate(counts)]


def _formula(model: Model, i: int) -> Formula:
    density = tinted(int(model.classes[i]), r"p(x \mid y)")
    if isinstance(model, GaussianClasses):
        mean = r",\ ".join(map(tex, model.means[i]))
        matrix = r"\\".join("&".join(map(tex, row)) for row in model.covariances[i])
        sigma = rf"\Sigma &= \begin{{pmatrix}}{matrix}\end{{pmatrix}}"
        return aligned(rf"{density} &= \mathcal N(x;\ \mu, \Sigma)", rf"\mu &= ({mean})", sigma)
    n, widths = len(model.kernels[i].points), r",\ ".join(map(tex, model.kernels[i].bandwidth))
    return aligned(
        rf"{density} &= \tfrac1{{{n}}} \textstyle\sum_i \mathcal N(x;\ x_i, h^2)", f"h &= ({widths})"
    )


def _size(s: Settings, data: Dataset, K: int) -> dict[str, str]:
    """K − 1 priors, 2K means, and the covariances."""
    if s.model == "kernel":
        return {"points kept": f"{len(data.y):,}"}
    return {"parameters": str(3 * K - 1 + {"full": 3 * K, "shared": 3, "diagonal": 2 * K}[s.model])}


def draw(s: Settings) -> Scene:
    data = s.dataset(models.row_limit(s))
    model, probe = models.fit(s, data), models.plane_probe(s, data)
    grid = Grid(data.bounds, 52, 39) if s.draft and s.model == "kernel" else Grid(data.bounds)
    field = models.log_posterior(s, data, grid.points)
    of_rows = np.exp(models.log_posterior(s, data, data.X))
    error = models.training_error(model, data, of_rows)
    densities, posterior = np.exp(model.log_density([probe])[0]), model.posterior([probe])[0]
    best = int(posterior.argmax())
    k = int(model.classes[best])

    marks = [confidence(grid, np.exp(field), model.classes), boundary(grid, field), *points(data)]
    if s.new:
        # The data steps back, so that the invented points can be told from it.
        marks[2:] = [each | {"opacity": 0.4} for each in marks[2:]]
        for each, X in zip(model.classes.tolist(), invented(s, model), strict=True):
            marks.append(dots(X, color(each), f"{symbol(each)}-open", 7))
        marks.append(dots(np.empty((0, 2)), MUTED, "circle-open", name="new, from the model"))
    chart = plane(
        data,
        [*marks, *_outlines(s, data, model, grid)],
        f"Each class's density and the decision regions. {SHAPES[s.model]}",
        handles=[probe_handle(probe)],
        phone_height=21,
    )
    readout: list[Block] = [
        Text(f"$P(y \\mid x)$ at the probe ({num(probe[0])}, {num(probe[1])})", "heading"),
        models.posterior_bars(data, model.classes, posterior),
        Text(f"The density fitted to {named(k, data.classes[k])}", "heading"),
        _formula(model, best),
        Stats({**_size(s, data, len(posterior)), "training error": pct(error)}),
        *(models.floor_notice(data, model) or [Text(SHAPES[s.model])]),
    ]
    outline = (
        "Outlines mark 13.5% of each peak"
        if s.model == "kernel"
        else "Each ellipse holds 86% of its Gaussian"
    )
    return Scene(
        Column([prior_bar(s, data, model), chart]),
        readout,
        caption=f"{outline}. Drag a point, or click to probe.",
        facts={
            "priors": model.priors,
            "densities": densities,
            "evidence": float(densities @ model.priors),
            "posterior": posterior,
            "error": error,
        },
        data=data,
        rows=lambda: data.frame(**models.outputs(data, model.classes, of_rows)),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    if name.startswith("divider-"):
        return dragged_divider(models.fit(s, s.dataset(models.row_limit(s))), name, x)
    return {"probe": (x, y)} if name == "probe" else {}


def code(s: Settings) -> str:
    data = s.dataset(models.row_limit(s))
    return models.model_script(s, data, models.plane_probe(s, data))


DRAW_AGAIN = Action("Draw them again", lambda s: {"batch": (s.batch + 1) % 1000}, when=lambda s: s.new > 0)
VIEW = View(
    "two",
    "Two features",
    draw,
    code,
    (*DATA, "model", "bandwidth", "new", DRAW_AGAIN, COUNTED_PRIORS),
    more=MORE_DATA,
    opens_with={"data": "penguins"},
    on_drag=on_drag,
)
