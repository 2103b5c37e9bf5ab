"""The Fit view: a model, a loss, and the line that the loss prefers."""

import numpy as np

from mlviz.arrays import Floats, significant
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.marks import area, curve, dots, joined, polygons, segments
from mlviz.figures.palette import INK, MUTED, color
from mlviz.figures.words import num, tex, tinted
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.regression.drawing import DATA, ERROR, MODEL, OTHER, sample, straight, tidy, xy_lines
from mlviz.lessons.regression.settings import MAX_POINTS, MORE, Settings, columns_of
from mlviz.supervised.losses import Loss, fit_with_loss
from mlviz.work import remember

MOST_SQUARES = 80  # more would hide each other
COSTS = {"squared": "r_i^2", "absolute": "|r_i|", "huber": r"\rho_\delta(r_i)"}
NOISES = {
    "squared": "Gaussian noise",
    "absolute": "Laplace noise",
    "huber": "Gaussian noise with heavy tails",
}
SEEN_AS = {
    "squared": "the mean area of the squares",
    "absolute": "the mean length of the sticks",
    "huber": "the mean area of the squares, cut down beyond δ",
}


def _loss(s: Settings) -> Loss:
    raw = s.features() and not s.standardize
    unit = s.source([s.x, s.y]).X[:, 1].std() if raw and s.loss == "huber" else 1
    return Loss(s.loss, s.delta * float(unit or 1))


@remember(32)
def _best(points: Floats, loss: Loss) -> Floats:
    fit = fit_with_loss(points[:, :1], points[:, 1], loss)
    return np.array([fit.intercept, fit.coef[0]])


def _places(data: Dataset, *shares: float) -> Floats:
    return np.interp(shares, (0, 1), data.bounds.x)


def _ends(data: Dataset, theta: Floats) -> list[Handle]:
    x = _places(data, 0.03, 0.97)
    y = np.clip(theta[0] + theta[1] * x, *data.bounds.y)
    return [
        Handle(side, x[i], float(y[i]), f"The line's {side} end", color=color(MODEL), along="y")
        for i, side in enumerate(("left", "right"))
    ]


def _squares(data: Dataset, r: Floats, slope: float, loss: Loss, stretch: float) -> Mark:
    """A square on each residual, away from the line. Huber's lacks a corner: r² − (|r| − δ)² = 2δ|r| − δ²."""
    kept = r.clip(-loss.delta, loss.delta) if loss.kind == "huber" else r
    zero, gap = 0 * r, np.nan * r
    out = np.c_[zero, zero, kept, kept, r, r, zero, gap] * (-stretch if slope >= 0 else stretch)
    up = np.c_[zero, r, r, kept, kept, zero, zero, gap]
    x, y = data.X[:, :1] + out, (data.X[:, 1] - r)[:, None] + up
    edge = {"mode": "lines", "line": {"color": color(ERROR, 0.7), "width": 1}}
    return area(x.ravel(), y.ravel(), color(ERROR, 0.25), fill="toself") | edge


def _bells(data: Dataset, theta: Floats, r: Floats, loss: Loss, tau: float) -> Mark:
    """p(y | x) on its side, at four values of x."""
    offsets = np.linspace(-4, 4, 81) * np.sqrt(np.mean(r**2))
    log_p = loss.log_density(offsets, tau)
    bulge = np.r_[0, np.exp(log_p - log_p.max()), 0] * 0.13 * np.ptp(data.bounds.x)
    offsets = np.r_[offsets[0], offsets, offsets[-1]]
    places = _places(data, 0.14, 0.36, 0.58, 0.8)
    path = joined([np.c_[x + bulge, theta[0] + theta[1] * x + offsets] for x in places])
    return polygons(path, color(OTHER, 0.4), "p(y | x)")


def _cost_chart(data: Dataset, r: Floats, loss: Loss) -> Chart:
    height = np.ptp(data.bounds.y)
    reach = height / 4 * 2 ** np.ceil(np.log2(max(4 * np.abs(r).max() / height, 1)))
    grid = np.linspace(-reach, reach, 61)
    cost = loss.cost(grid)
    marks = [curve(grid, cost, color(ERROR)), dots(np.c_[r, loss.cost(r)], color(DATA), size=7)]
    axes = Axis("residual r", (-1.04 * reach, 1.04 * reach)), Axis("cost", (-0.07 * cost[0], 1.05 * cost[0]))
    return Chart(marks, *axes, f"What each point costs under the {loss.kind} loss.")


def _words(s: Settings, theta: Floats, loss: Loss, mine: float, least: float) -> list[Block]:
    line = tinted(MODEL, rf"{tex(theta[0])} {tex(theta[1], sign=True)}\,x")
    delta = rf" with $\delta = {tex(loss.delta)}$" if s.loss == "huber" else ""
    optimiser = "For now, that is you." if s.line else r"It finds the $\theta$ of least loss."
    found = {
        r"intercept $\theta_0$": num(theta[0]),
        r"slope $\theta_1$": num(theta[1]),
        "loss $L$": num(mine),
    }
    return [
        Text("**1. Model.** The hypothesis space is every straight line."),
        Formula(rf"f(x) = \theta_0 + \theta_1 x = {line}"),
        Text(f"**2. Loss.** The mean cost of the residuals ${{r_i = y_i - f(x_i)}}${delta}."),
        Formula(rf"L(\theta) = \frac1n \sum_i {COSTS[s.loss]} = {tex(mine)}"),
        Text(f"**3. Optimiser.** {optimiser}"),
        Stats({"your loss": num(mine), "least possible": num(least)} if s.line else found),
    ]


def draw(s: Settings) -> Scene:
    equal = not s.features()
    data, loss = s.dataset(MAX_POINTS), _loss(s)
    x, y = columns_of(data)
    best = _best(data.X, loss)
    theta = np.array(s.line) if s.line else best
    fitted = theta[0] + theta[1] * x
    r, power = y - fitted, 1 if s.loss == "absolute" else 2
    mine = tidy(loss.cost(r).mean(), y, power)
    least = tidy(loss.cost(y - best[0] - best[1] * x).mean(), y, power)
    facts = {"theta": theta.tolist(), "loss": mine, "least": least}

    marks, readout = [], _words(s, theta, loss, mine, least)
    boxed = s.loss != "absolute" and len(x) <= MOST_SQUARES and not s.density
    if boxed:
        stretch = 1 if equal else 0.75 * np.ptp(data.bounds.x) / np.ptp(data.bounds.y)
        marks.append(_squares(data, r, theta[1], loss, stretch))
    if s.density and mine:
        tau = loss.likeliest_tau(r)
        facts["log_likelihood"] = total = float(loss.log_density(r, tau).sum())
        marks.append(_bells(data, theta, r, loss, tau))
        readout += [
            Formula(rf"\ell = \sum_i \log p(y_i \mid x_i) = {tex(total)}"),
            Text(
                f"Under {NOISES[s.loss]}, the line of least loss is the line of greatest likelihood.", "muted"
            ),
        ]
    elif s.density:
        readout.append(Text("Every residual is 0, so the fitted noise has no width to draw.", "muted"))
    else:
        readout.append(_cost_chart(data, r, loss))
    tint, width = (color(ERROR), 3) if len(x) <= MOST_SQUARES else (color(ERROR, 0.5), 0.8)
    marks.append(segments(data.X, np.c_[x, fitted], tint, "residual r", width))
    if s.line:
        marks.append(straight(data, best, INK, "least loss", 1.8, "dash"))
    if s.loss != "squared":
        usual = _best(data.X, Loss("squared"))
        facts["least_squares"] = usual.tolist()
        marks.append(straight(data, usual, MUTED, "least squares", 2, "dot"))
    marks += [
        straight(data, theta, color(MODEL), "your line" if s.line else "model f(x)", 4),
        sample(data, "data"),
    ]
    seen = f" The loss is {SEEN_AS[s.loss]}." if boxed or s.loss == "absolute" else ""
    description = f"{len(x)} points and the line {num(theta[0])} + {num(theta[1])} x, with loss {num(mine)}."
    return Scene(
        plane(data, marks, description, equal=equal, handles=_ends(data, theta), brushes=()),
        readout,
        caption=f"**Drag a point, or an end of the line.**{seen}",
        facts=facts,
        data=data,
        rows=lambda: data.frame(prediction=fitted, residual=r, cost=loss.cost(r)),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    """The line turns about its other end."""
    data = s.dataset(MAX_POINTS)
    columns_of(data)
    intercept, slope = s.line or _best(data.X, _loss(s))
    moved, pivot = _places(data, 0.03, 0.97)[:: 1 if name == "left" else -1]
    slope = (y - intercept - slope * pivot) / (moved - pivot)
    return {"line": (significant(y - slope * moved, 13), significant(slope, 13))}


def code(s: Settings) -> str:
    if s.loss == "squared":
        method, fit = "", "from sklearn.linear_model import LinearRegression\n"
        fit += "fit = LinearRegression().fit(x[:, None], y)\nbest = [fit.intercept_, fit.coef_[0]]\ncost = np.square"
    else:
        method, fit = source_of(fit_with_loss), f"loss = {_loss(s)!r}\n"
        fit += (
            "fit = fit_with_loss(x[:, None], y, loss)\nbest = [fit.intercept, fit.coef[0]]\ncost = loss.cost"
        )
    return script(
        method,
        xy_lines(s.dataset(MAX_POINTS)),
        f"{fit}\n{array('theta', s.line) if s.line else 'theta = best'}",
        report(
            theta="theta",
            loss="cost(y - theta[0] - theta[1] * x).mean()",
            least="cost(y - best[0] - best[1] * x).mean()",
        ),
    )


OPTIMISE = Action("Let the optimiser fit it", lambda s: {"line": ()}, when=lambda s: bool(s.line))
VIEW = View(
    "fit",
    "Fit",
    draw,
    code,
    ("data", "x", "y", "loss", "delta", "density", OPTIMISE),
    more=("standardize", *MORE),
    on_drag=drag,
)
