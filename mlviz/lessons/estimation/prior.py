"""The Prior view: a belief about one parameter, as the data arrives."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset, Range
from mlviz.figures.blocks import Block, Changes, Column, Formula, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import area, curve, rule
from mlviz.figures.palette import color
from mlviz.figures.words import count, num, pct, tex, tinted
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import NEW_SAMPLE
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.estimation.drawing import rug
from mlviz.lessons.estimation.settings import Settings, deviations, digits_for, is_binary
from mlviz.probability.conjugate import CoinBelief, MeanBelief
from mlviz.probability.known import KNOWN, MIDPOINTS, STEP

PRIOR, DATA, POSTERIOR = 2, 4, 0
FLIPS_SHOWN = 30
TAILS = np.array([0.025, 0.975])
Belief = CoinBelief | MeanBelief


def _model(s: Settings, data: Dataset) -> tuple[Belief, Range, float | None]:
    """The prior, the range of θ on show, and the true θ if it is known."""
    if is_binary(data.X):
        coin = CoinBelief(1 + s.weight * s.belief, 1 + s.weight * (1 - s.belief))
        return coin, (0, 1), s.bias if s.data == "coin" else None
    if s.data in KNOWN:
        mass = KNOWN[s.data].density(MIDPOINTS) * STEP
        mean = round(float(mass @ MIDPOINTS), 2)
        sigma, truth = round(float(np.sqrt(mass @ (MIDPOINTS - mean) ** 2)), 2), mean
    else:
        mean, sigma, truth = float(data.X.mean()), float(deviations(data)[0]), None
    low, high = mean - 2.5 * sigma, mean + 2.5 * sigma
    return MeanBelief(low + s.belief * (high - low), s.weight, sigma), (low, high), truth


def _sizes(n: int) -> list[int]:
    """Every size up to 100, then ever larger strides."""
    return sorted({*range(min(n, 100) + 1), *np.geomspace(min(n, 100), n, 50).round().astype(int).tolist()})


def _likelihood(prior: Belief, x: Floats) -> Belief:
    """The likelihood scaled to area 1, which is the posterior of a flat prior."""
    if isinstance(prior, CoinBelief):
        return CoinBelief(1, 1).after(x)
    return MeanBelief(x.mean(), len(x), prior.sigma)


def _peak(belief: Belief) -> float:
    return float(belief.density(np.array([belief.mode]))[0])


def _flips(x: Floats) -> str:
    """The latest flips, with the newest in bold."""
    *earlier, newest = ("H" if flip else "T" for flip in x[-FLIPS_SHOWN:])
    return "… " * (len(x) > FLIPS_SHOWN) + " ".join([*earlier, f"**{newest}**"])


def _digits(prior: Belief, data: Dataset) -> int:
    return 3 if isinstance(prior, CoinBelief) else digits_for(data.X[:, 0])


def _beliefs(s: Settings, data: Dataset, n: int, prior: Belief, span: Range, truth: float | None) -> Chart:
    every, x, coin = data.X[:, 0], data.X[:n, 0], isinstance(prior, CoinBelief)
    posterior, name = prior.after(x), "chance θ of a 1" if coin else f"mean θ of {data.features[0]}"
    name = "chance θ of heads" if s.data == "coin" else name
    low, high = posterior.quantiles(TAILS)
    inside = np.linspace(low, high, 80)
    at = np.union1d(np.linspace(*span, 401), inside)  # a sharp posterior needs nodes of its own
    top = 1.2 * _peak(_likelihood(prior, every)) * np.sqrt(1 + s.weight / len(every))
    top = max(top, 1.05 * _peak(prior.after(every)))
    marks = [
        area(inside, posterior.density(inside), color(POSTERIOR, 0.18)),
        curve(at, prior.density(at), color(PRIOR), "prior", dash="dash"),
    ]
    if n:
        scaled = _likelihood(prior, x).density(at)
        marks.append(curve(at, scaled, color(DATA), "likelihood, scaled", dash="dot"))
    marks += [
        curve(at, posterior.density(at), color(POSTERIOR), "posterior", 3),
        *([] if coin else [rug(x)]),
        *([] if truth is None else [rule(x=truth)]),
    ]
    height = min(_peak(prior), top)
    handle = Handle("prior", prior.mode, height, "The prior's best guess", color=color(PRIOR), along="x")
    peak = num(posterior.mode, _digits(prior, data))
    told = f"After {count(n, 'observation')} the posterior peaks at {peak}."
    return Chart(marks, Axis(name, span), Axis("density", (0, top)), told, handles=[handle])


def _history(mle: Floats, peak: Floats, total: int, span: Range, truth: float | None) -> Chart:
    seen = np.arange(len(peak))
    style = {"mode": "lines+markers" if len(mle) <= 40 else "lines", "marker": {"size": 5}}
    paths = [
        curve(seen[1:], mle, color(DATA), "MLE", 2, "dot", **style),
        curve(seen, peak, color(POSTERIOR), "MAP", 2.5, "solid", **style),
        *([] if truth is None else [rule(y=truth)]),
    ]
    pad = 0.06 * (span[1] - span[0])
    axes = Axis("observations", (0, total * 1.01)), Axis("estimate", (span[0] - pad, span[1] + pad))
    return Chart(paths, *axes, "The MLE and the MAP estimate as the observations arrive.")


def _readout(s: Settings, x: Floats, prior: Belief, digits: int) -> list[Block]:
    n, posterior = len(x), prior.after(x)
    low, high = posterior.quantiles(TAILS)
    m, guess = tinted(PRIOR, f"{s.weight:.4g}"), tinted(PRIOR, tex(prior.mode, digits))
    evidence = tinted(DATA, rf"{n} \cdot {tex(x.mean(), digits)}") if n else "0"
    factors = tinted(DATA, r"p(x \mid \theta)") + r"\," + tinted(PRIOR, r"p(\theta)")
    mle, say = num(x.mean(), digits) if n else "none", pct(s.weight / (s.weight + n), 0)
    model = (
        f"{count(int(x.sum()), 'head' if s.data == 'coin' else 'one')} in {n:,}. The posterior is Beta({posterior.a:.5g}, {posterior.b:.5g})."
        if isinstance(posterior, CoinBelief)
        else rf"The data is taken to be Gaussian with known $\sigma = {tex(posterior.sigma)}$."
    )
    return [
        Formula(rf"p(\theta \mid x) \propto {factors}"),
        aligned(
            r"\hat\theta_\text{MAP} &= \frac{m\,\theta_0 + n\,\bar x}{m + n}",
            rf"&= \frac{{{m} \cdot {guess} + {evidence}}}{{{m} + {tinted(DATA, str(n))}}}",
            gap=10,
        ),
        Stats({"MLE": mle, "MAP": num(posterior.mode, digits), "prior's say": say}),
        *([Text(_flips(x))] if s.data == "coin" and n else []),
        Text(f"{model} The shaded 95% of the posterior runs from {num(low, digits)} to {num(high, digits)}."),
        Text(
            "The MAP estimate is the posterior's peak: the prior's guess and the data's mean, averaged by weight.",
            "muted",
        ),
    ]


def _scene(s: Settings, data: Dataset, n: int) -> Scene:
    x, (prior, span, truth) = data.X[:n, 0], _model(s, data)
    posterior, seen, gains = prior.after(x), np.arange(n + 1), np.r_[0, np.cumsum(x - prior.mode)]
    mle, peak = prior.mode + gains[1:] / seen[1:], prior.mode + gains / (seen + s.weight)
    charts = [_beliefs(s, data, n, prior, span, truth), _history(mle, peak, len(data.X), span, truth)]
    facts = {"n": n, "map": posterior.mode, "interval": posterior.quantiles(TAILS)}
    return Scene(
        Column(charts, (1.5, 1)),
        _readout(s, x, prior, _digits(prior, data)),
        caption=f"After **{count(n, 'observation')}**. Press play, or drag the prior."
        + " The grey line is the truth." * (truth is not None),
        facts=facts | ({"mle": float(x.mean())} if n else {}),
        data=data,
        rows=lambda: data.take(np.arange(n)).frame(MLE=mle, MAP=peak[1:]),
    )


def draw(s: Settings) -> Reel:
    data = s.sample()
    _model(s, data)  # refuses now, not in the middle of a playback
    sizes = _sizes(len(data.X))
    return Reel(len(sizes), lambda index: _scene(s, data, sizes[index]), 0.3)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    low, high = _model(s, s.sample())[1]
    return {"belief": round(float(np.clip((x - low) / (high - low), 0, 1)), 2)}


def code(s: Settings) -> str:
    data = s.sample()
    prior, n = _model(s, data)[0], s.current(_sizes(len(data.X)))
    arguments = ", ".join(f"{name}={float(value)!r}" for name, value in vars(prior).items())
    return script(
        source_of(type(prior)),
        array("x", data.X[:n, 0]),
        f"posterior = {type(prior).__name__}({arguments}).after(x)\n"
        + report(
            map="posterior.mode",
            interval="posterior.quantiles(np.array([0.025, 0.975]))",
            **({"mle": "x.mean()"} if n else {}),
        ),
    )


VIEW = View(
    "prior",
    "Prior",
    draw,
    code,
    ("data", "x", "bias", "n", "belief", "weight", NEW_SAMPLE),
    opens_with={"data": "coin", "n": 30},
    on_drag=drag,
)
