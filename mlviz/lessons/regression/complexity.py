"""The Complexity view: a larger hypothesis space always fits better, and often predicts worse."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.data.regression import CURVES
from mlviz.figures.blocks import Block, Column, Formula, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.marks import area, curve, dots, rule
from mlviz.figures.palette import INK, MUTED, color, symbol
from mlviz.figures.words import count, num, tex, tinted
from mlviz.lessons.core.lesson import Facts, Scene, View, reseed
from mlviz.lessons.core.points import CLEAR_EDITS
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.regression.drawing import DATA, ERROR, MODEL, OTHER, sample, tidy, xy_lines
from mlviz.lessons.regression.settings import Settings, columns_of
from mlviz.lessons.regression.study import REFITS, Study, refits, split, study, truth_is_known
from mlviz.supervised.polynomial import bias_and_variance, orthogonal_basis, validated_errors

FAN = 20  # of the refits are drawn


def _near(data: Dataset, values: Floats) -> Floats:
    """Values far off the chart, brought in to where the browser can still draw towards them."""
    low, high = data.bounds.y
    return values.clip(low - 200 * (high - low), high + 200 * (high - low))


def _by_degree(
    series: dict[str, tuple[Floats, int]], y: Floats, degree: int, top: int, floor: float
) -> Chart:
    unit = 10 ** np.round(np.log10(y.var() or 1))
    low, high = floor * unit, 30 * unit
    marks = [rule(x=degree, color=color(MODEL), dash="solid")]
    for name, (values, k) in series.items():
        if len(values):
            shown, marker = values.clip(low / 1e3, high * 1e3), {"size": 7, "symbol": symbol(k)}
            dash, style = "dot" if k == OTHER else "solid", {"mode": "lines+markers", "marker": marker}
            marks.append(curve(np.arange(len(shown)), shown, color(k), name, 2, dash, **style))
    handle = Handle(
        "degree", degree, high / 2.5, "The degree", color=color(MODEL), along="x", anywhere=True, nudge=1
    )
    across = Axis("degree", (-0.4, top + 0.4), ticks={p: str(p) for p in range(0, top + 1, 1 + top // 15)})
    up = Axis("squared error", (low, high), log=True)
    return Chart(marks, across, up, f"By degree: {', '.join(series)}.", handles=[handle])


def _model(theta: Floats) -> Formula:
    p = len(theta) - 1
    terms = [tex(theta[0])] + [rf"{tex(theta[1], sign=True)}\,z" for _ in theta[1:2]]
    if p > 1:
        terms.append(r"+\dots" * (p > 2) + rf"{tex(theta[p], sign=True)}\,z^{{{p}}}")
    return Formula("f = " + tinted(MODEL, " ".join(terms)))


def _fan(data: Dataset, found: Study, weights: Floats) -> list[Mark]:
    curves = _near(data, weights @ found.on_grid.elsewhere[: weights.shape[1], ::2])
    grid, (low, high) = found.grid[::2], _middle(curves)
    strands = np.c_[curves[:FAN], np.full(FAN, np.nan)].ravel()
    return [
        area(np.r_[grid, grid[::-1]], np.r_[low, high[::-1]], color(MODEL, 0.15), "95% of refits", "toself"),
        curve(np.tile(np.r_[grid, np.nan], FAN), strands, color(MODEL, 0.45), width=1),
    ]


def _middle(samples: Floats) -> Floats:
    """The ends of the middle 95% of each column."""
    tail = len(samples) // 40
    return np.sort(samples, axis=0)[[tail, -1 - tail]]


def _intervals(theta: Floats, samples: Floats) -> Table:
    (low, high), p = _middle(samples), len(theta) - 1
    shown = sorted({0, min(1, p), min(2, p), p})
    rows = [[rf"$\theta_{{{k}}}$", num(theta[k]), f"{num(low[k])} to {num(high[k])}"] for k in shown]
    return Table(["", "this fit", "95% of refits"], rows)


def _verdict(found: Study, degree: int, train: float, n: int) -> str:
    if degree + 1 == n:
        return "As many parameters as points: the curve passes through every one, noise and all."
    chosen = found.validated.argmin()
    choice = f"Cross-validation, which sees no test point, would choose degree **{chosen}**."
    return choice + (" More parameters never raise the training error." if train else "")


def _picture(
    s: Settings, data: Dataset, test: Floats, found: Study, degree: int, weights: Floats | None
) -> Chart:
    """The fit, over the fan of its refits or else the test points."""
    basis, (x, y), marks = found.on_grid, data.X.T, []
    if weights is not None:
        marks = _fan(data, found, weights)
    elif len(test):
        marks = [dots(test[:: 1 + len(test) // 500], color(ERROR, 0.5), symbol(ERROR), 4.5, "test")]
    if s.generated:
        truth = CURVES[s.data].truth(found.grid)
        marks.append(curve(found.grid, truth, INK if s.refits else MUTED, "truth", 1.8, "dash"))
    model = _near(data, basis.fits(y, basis.elsewhere)[degree])
    marks.append(curve(found.grid, model, color(MODEL), f"degree {degree}", 3.2))
    marks.insert(0 if len(x) > 100 else len(marks), sample(data, "training"))  # a crowd would hide the curves
    return plane(data, marks, f"A polynomial of degree {degree} fitted to {len(x)} points.", brushes=())


def _errors(s: Settings, found: Study, degree: int, facts: Facts, n: int, refitted: bool) -> list[Block]:
    names = {"training": "train", "test": "test", "cross-val.": "validated"}
    stats = Stats({label: num(facts[name]) if name in facts else "none" for label, name in names.items()})
    if s.refits:
        words = f"{REFITS} refits on redrawn residuals show the variance. Bias cannot be seen without the true curve."
        none = "No residual is left to resample, so these points cannot say how far to trust the fit."
        return [stats, Text(words if refitted else none, "muted")]
    verdict = _verdict(found, degree, facts["train"], n)
    blocks: list[Block] = [Text("Mean squared error", "heading"), stats, Text(verdict)]
    if "validated" not in facts:
        blocks.append(Text("With a fold held out, too few points remain to fit this degree.", "muted"))
    return blocks


def _parts_of_error(bias: float, variance: float, noise: float, total: float) -> list[Block]:
    words = f"They sum to the expected test error, {num(total, 2)}. Each of {REFITS} refits saw the same $x$ with fresh noise."
    return [
        Stats({"bias²": num(bias, 2), "+ variance": num(variance, 2), "+ noise²": num(noise**2, 2)}),
        Text(words, "muted"),
    ]


def draw(s: Settings) -> Scene:
    data, test = split(s)
    x, y = columns_of(data)
    found = study(data.X, test, data.bounds.x)
    basis = found.on_grid
    degree = min(s.degree, basis.degree)
    if degree < s.degree:
        data = data.noting(
            f"These points determine no polynomial beyond degree {degree}, so that one is shown."
        )
    theta, fitted = basis.fits(y, basis.powers)[degree, : degree + 1], basis.fits(y, basis.train)[degree]
    errors = {"train": found.train, "test": found.test, "validated": found.validated}
    facts = {name: tidy(values[degree], y) for name, values in errors.items() if degree < len(values)}
    series = {
        "training": (found.train, DATA),
        "test": (found.test, ERROR),
        "cross-validated": (found.validated, OTHER),
    }
    size = f"{count(degree + 1, 'parameter')} for {len(x):,} points"
    readout: list[Block] = [
        Text(
            f"**Hypothesis space:** polynomials of degree up to {degree} in $z$, the standardised $x$: {size}."
        ),
        _model(theta),
    ]
    weights = refits(s, data.X, basis, degree) if s.refits else None
    if weights is not None:
        readout.append(_intervals(theta, weights @ basis.powers[: degree + 1, : degree + 1]))
    split_up = weights is not None and truth_is_known(s)
    if split_up:
        truth = CURVES[s.data].truth
        bias, variance = bias_and_variance(found.on_test, truth(x), truth(test[:, 0]), s.noise)
        total = bias + variance + s.noise**2
        series = {"bias²": (bias, DATA), "variance": (variance, OTHER), "expected test error": (total, ERROR)}
        facts |= {"bias": tidy(bias[degree], y), "variance": float(variance[degree])}
        readout += _parts_of_error(facts["bias"], facts["variance"], s.noise, tidy(total[degree], y))
    else:
        readout += _errors(s, found, degree, facts, len(x), weights is not None)
    if s.experiment and not s.guess:  # the higher degrees would give the answer away
        series = {name: (values[: degree + 1], k) for name, (values, k) in series.items()}
    picture, best = _picture(s, data, test, found, degree, weights), found.test.min(initial=np.inf)
    return Scene(
        Column([picture, _by_degree(series, y, degree, basis.degree, 1e-4 if split_up else 1e-3)], (3, 2)),
        readout,
        caption="**Drag the degree**, or a point. Which curve would you trust with a new $x$?",
        facts=facts | {"theta": theta.tolist(), "degree": degree, "points": len(x), "best_test": best},
        data=data,
        rows=lambda: data.frame(prediction=fitted, residual=y - fitted),
    )


def code(s: Settings) -> str:
    (data, test), facts = split(s), draw(s).facts
    printed = {
        "theta": "basis.fits(y, basis.powers)[degree]",
        "train": "np.mean((y - basis.fits(y, basis.train)[degree]) ** 2)",
        "test": "np.mean((y_test - basis.fits(y, basis.elsewhere)[degree]) ** 2)",
        "validated": "validated_errors(x, y, degree)[degree]",
    }
    decomposed = ""
    if "bias" in facts:
        truth = CURVES[s.data].truth
        decomposed = (
            f"{array('truth', truth(data.X[:, 0]))}\n{array('truth_test', truth(test[:, 0]))}\n"
            f"bias, variance = bias_and_variance(basis, truth, truth_test, noise={s.noise})\n"
        ) + report(bias="bias[degree]", variance="variance[degree]")
    return script(
        source_of(orthogonal_basis, validated_errors, bias_and_variance),
        f"{xy_lines(data)}\n{array('x_test', test[:, 0])}\n{array('y_test', test[:, 1])}",
        f"degree = {facts['degree']}\nbasis = orthogonal_basis(x, degree, x_test)\n"
        + report(**{name: line for name, line in printed.items() if name in facts}),
        decomposed,
    )


RESAMPLE = reseed("New sample", when=lambda s: s.data != "blank")
VIEW = View(
    "complexity",
    "Complexity",
    draw,
    code,
    ("data", "degree", "n", "train", "refits", RESAMPLE),
    more=("x", "y", "standardize", "noise", CLEAR_EDITS),
    opens_with={"data": "wave"},
)
