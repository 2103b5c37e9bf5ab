"""The Descend view: every line is a point on a surface of loss, and the optimiser walks down it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlviz.arrays import BadInput, Floats, significant, standardized
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Block, Changes, Column, Formula, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.field import Grid, shading
from mlviz.figures.marks import curve, dots, joined, rings, rule, stroke
from mlviz.figures.palette import FAINT, INK, color
from mlviz.figures.words import count, num, tex, tinted
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.regression.drawing import ERROR, MODEL, sample, straight, tidy, xy_lines
from mlviz.lessons.regression.settings import MAX_POINTS, MORE, Settings, columns_of
from mlviz.supervised.descent import Descent, curvatures, descend, gradient
from mlviz.supervised.linear import fit_linear
from mlviz.work import remember

RULES = {
    "batch": r"\theta \leftarrow \theta - RATE\,\nabla L(\theta)",
    "stochastic": r"\theta \leftarrow \theta - RATE\,\nabla L_{\text{batch}}(\theta)",
    "momentum": r"\begin{aligned} v &\leftarrow KEPT\,v - RATE\,\nabla L(\theta) \\ \theta &\leftarrow \theta + v \end{aligned}",
}


@dataclass(frozen=True, eq=False)
class Valley:
    """The mean squared error of θ₀ + θ₁z, where z is x or its standardised form."""

    z: Floats
    y: Floats
    best: Floats
    reach: float  # half the width of the picture

    @cached_property
    def A(self) -> Floats:
        return np.column_stack([np.ones_like(self.z), self.z])

    @cached_property
    def least(self) -> float:
        return tidy(float(np.mean((self.y - self.A @ self.best) ** 2)), self.y)

    @cached_property
    def bounds(self) -> Bounds:
        (a, b), r = self.best.tolist(), self.reach
        return Bounds((a - r, a + r), (b - 1.2 * r, b + 1.2 * r))

    @cached_property
    def marks(self) -> list[Mark]:
        """L − L* = (Δθ₀ + mean · Δθ₁)² + (sd · Δθ₁)², so the contours are ellipses."""
        grid, mean, sd = Grid(self.bounds, 60, 72), self.z.mean(), self.z.std()
        off = grid.points - self.best
        height = np.hypot(off[:, 0] + mean * off[:, 1], sd * off[:, 1])
        angle = np.linspace(0, 2 * np.pi, 121)
        ring = np.c_[np.cos(angle) - mean * np.sin(angle) / sd, np.sin(angle) / sd]
        path = joined([self.best + height.max() * (k / 11) ** 1.7 * ring for k in range(1, 11)])
        return [
            shading(grid, ERROR, (height / height.max()) ** 0.7, 0.42),
            stroke(path, color(ERROR, 0.75), "equal loss", 1),
        ]


@remember(16)
def _valley(points: Floats, rescale: bool) -> Valley:
    if np.abs(points).max() > 1e30:
        raise BadInput("These values are so large that a step would overflow. Rescale them first.")
    z, y = standardized(points[:, :1]) if rescale else points[:, :1], points[:, 1]
    fit = fit_linear(z, y)
    best = np.array([fit.intercept, fit.coef[0]])
    return Valley(z[:, 0], y, best, float(max(2.5 * y.std(), np.abs(best).max()) or 1))


def _setup(s: Settings) -> tuple[Dataset, Valley, Floats]:
    data = s.dataset(MAX_POINTS)
    columns_of(data)
    valley = _valley(data.X, s.rescale)
    start = np.array(s.start) if s.start else valley.best + valley.reach * np.array([-0.55, 0.85])
    return data, valley, start.clip(-1e40, 1e40)


def _options(s: Settings) -> tuple[float, int, float, int | None, int]:
    momentum, batch = s.beta * (s.method == "momentum"), s.batch if s.method == "stochastic" else None
    return s.learning_rate(), s.steps, momentum, batch, s.seed


def _limit(s: Settings) -> float:
    """Momentum widens the range of stable rates."""
    return (1 + s.beta * (s.method == "momentum")) * s.rate_limit()


def _verdict(s: Settings, valley: Valley, run: Descent, limit: float, ratio: float) -> Text:
    noisy = len(run.batches[0]) < len(valley.y)
    if s.learning_rate() > limit:
        return Text(
            f"**Diverging.** Above $\\eta = {tex(limit)}$, a step jumps the valley and lands higher on the far side.",
            "bad",
        )
    if noisy and run.losses[-1] > 100 * run.losses[0]:
        return Text(
            "**Diverging.** A few points can make a steeper valley than all of them: lower the rate.", "bad"
        )
    if noisy:
        return Text(
            "Each step sees only the ringed points, so a fixed rate jitters about the optimum.", "muted"
        )
    if ratio < 1.5:
        return Text("The valley is round, so the gradient points straight at the optimum.", "muted")
    cure = " Standardise $x$ to round it." if ratio > 100 else ""
    return Text(
        f"The valley curves {num(ratio, 2)} times as sharply across as along. The walls limit $\\eta$, and the floor sets the pace.{cure}",
        "muted",
    )


def _loss_chart(valley: Valley, run: Descent, index: int) -> Chart:
    losses, top = run.losses, run.losses.max() or 1
    low = max(valley.least, 1e-6 * losses[0]) or 1e-6 * top
    shown, steps = losses.clip(low / 100), np.arange(len(losses))
    marks = [
        rule(y=max(valley.least, low / 100), color=INK, dash="dash", width=1),
        curve(steps, shown, FAINT, width=2),
        curve(steps[: index + 1], shown[: index + 1], color(MODEL)),
    ]
    up = Axis("loss L", (low / 2, 2 * max(top, low)), log=True)
    told = f"The loss goes from {num(losses[0])} to {num(losses[-1])}."
    return Chart(marks, Axis("step", (0, len(losses) - 1)), up, told)


def _scene(s: Settings, data: Dataset, valley: Valley, run: Descent, index: int) -> Scene:
    theta, path, loss = run.thetas[index], run.thetas[: index + 1], tidy(run.losses[index], valley.y)
    name, limit, (flat, steep) = "z" if s.rescale else "x", _limit(s), curvatures(valley.z)
    ratio = steep / flat if flat else np.inf
    surface = Chart(
        [
            *valley.marks,
            stroke(path, color(MODEL), "descent", 2, mode="lines+markers", marker={"size": 5}),
            dots(theta[None], color(MODEL), size=13),
            dots(valley.best[None], INK, "star", 12, "optimum"),
        ],
        Axis("intercept θ₀", valley.bounds.x),
        Axis("slope θ₁", valley.bounds.y),
        f"The loss of every line, and {count(index, 'step')} of descent.",
        equal=True,
        handles=[Handle("start", path[0, 0], path[0, 1], "The start", color=color(MODEL), anywhere=True)],
    )
    x = data.X[:, 0]
    to_x = np.array([[1, -x.mean() / x.std()], [0, 1 / x.std()]]) if s.rescale else np.eye(2)
    rows = run.batches[max(index - 1, 0)]
    marks = [
        sample(data, scale=0.8),
        straight(data, to_x @ valley.best, INK, "optimum", 1.5, "dash"),
        straight(data, to_x @ theta, color(MODEL), "this step", 3),
        rings(data.X[rows if index and len(rows) < len(x) else []], size=14),
    ]
    lines = plane(data, marks, "The data, with the line of this step.", editable=False)
    slope = gradient(valley.A, valley.y, theta)
    readout: list[Block] = [
        Text("**Optimiser:** step against the gradient of the mean squared error."),
        Formula(RULES[s.method].replace("RATE", tex(s.learning_rate())).replace("KEPT", f"{s.beta:g}")),
        Formula("f = " + tinted(MODEL, rf"{tex(theta[0])} {tex(theta[1], sign=True)}\,{name}")),
        Formula(rf"\nabla L = ({tex(slope[0], 2)},\ {tex(slope[1], 2)})"),
        Stats({"loss $L$": num(loss), "least": num(valley.least), r"limit on $\eta$": num(limit)}),
        Text("The star is the closed form, which solves $\\nabla L = 0$ directly:"),
        Formula(rf"\hat\theta = ({tex(valley.best[0])},\ {tex(valley.best[1])})"),
        _verdict(s, valley, run, limit, ratio),
    ]
    facts = {"theta": theta.tolist(), "loss": loss, "least": valley.least, "limit": limit, "ratio": ratio}
    fitted = valley.A @ theta
    return Scene(
        Row([surface, Column([lines, _loss_chart(valley, run, index)])], (3, 2)),
        readout,
        caption=f"**Step {index}.** Each point of the surface is one line. Drag the start, then press play.",
        facts=facts | {"first": float(run.losses[0]), "index": index},
        data=data,
        rows=lambda: data.frame(prediction=fitted, residual=valley.y - fitted),
    )


def draw(s: Settings) -> Reel:
    data, valley, start = _setup(s)
    run = descend(valley.A, valley.y, start, *_options(s))
    return Reel(len(run.thetas), lambda index: _scene(s, data, valley, run, index), seconds=0.15)


def _safe_rate(s: Settings) -> Changes:
    return {"rate": significant(0.4 * s.rate_limit(), 2)}


def code(s: Settings) -> str:
    data, _, start = _setup(s)
    rate, steps, momentum, batch, seed = _options(s)
    index = draw(s).index(s.step)
    return script(
        source_of(descend),
        f"{xy_lines(data)}\n{array('start', start)}",
        ("x = (x - x.mean()) / x.std()\n" if s.rescale else "")
        + "A = np.column_stack([np.ones_like(x), x])\n"
        + f"run = descend(A, y, start, {rate=}, {steps=}, {momentum=}, {batch=}, {seed=})\n"
        + "best = np.linalg.lstsq(A, y)[0]",
        report(
            theta=f"run.thetas[{index}]", loss=f"run.losses[{index}]", least="np.mean((y - A @ best) ** 2)"
        ),
    )


VIEW = View(
    "descend",
    "Descend",
    draw,
    code,
    ("data", "method", "rate", "beta", "batch", "rescale", Action("Choose a safe rate", _safe_rate)),
    more=("steps", "x", "y", "standardize", *MORE),
)
