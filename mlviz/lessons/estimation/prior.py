"""The Prior view: a belief about one parameter, as the data arrives."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset, Range
from mlviz.figures.blocks import Block, Changes, Column, Formula, Stats, Text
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
    return (
        CoinBelief(1, 1).after(x)
        if isinstance(prior, CoinBelief)
        else MeanBelief(x.mean(), len(x), prior.sigma)
    )


def _peak(belief: Belief) -> float:
    return float(belief.density(np.array([belief.mode]))[0])


def _flips(x: Floats) -> str:
    """The latest flips, with the newest in bold."""
    *earlier, newest = ("H" if flip else "T" for flip in x[-FLIPS_SHOWN:])
    return "… " * (len(x) > FLIPS_SHOWN) + " ".join([*earlier, f"**{newest}**"])


def _scene(s: Settings, data: Dataset, n: int) -> Scene:
    every, (prior, span, truth) = data.X[:, 0], _model(s, data)
    x, coin = every[:n], isinstance(prior, CoinBelief)
    posterior, name = prior.after(x), "chance θ of a 1" if coin else f"mean θ of {data.features[0]}"
    name = "chance θ of heads" if s.data == "coin" else name
    low, high = interval = posterior.quantiles(np.array([0.025, 0.975]))
    inside, digits = np.linspace(low, high, 80), 3 if coin else digits_for(every)
    at = np.union1d(np.linspace(*span, 401), inside)  # a sharp posterior needs nodes of its own
    top = 1.2 * _peak(_likelihood(prior, every)) * np.sqrt(1 + s.weight / len(every))
    top = max(top, 1.05 * _peak(prior.after(every)))
    marks = [
        area(inside, posterior.density(inside), color(POSTERIOR, 0.18)),
        curve(at, prior.density(at), color(PRIOR), "prior", dash="dash"),
        *(
            [curve(at, _likelihood(prior, x).density(at), color(DATA), "likelihood, scaled", dash="dot")]
            if n
            else []
        ),
        curve(at, posterior.density(at), color(POSTERIOR), "posterior", 3),
        *([] if coin else [rug(x)]),
        *([] if truth is None else [rule(x=truth)]),
    ]
    handle = Handle(
        "prior", prior.mode, min(_peak(prior), top), "The prior's best guess", color=color(PRIOR), along="x"
    )
    told = f"After {count(n, 'observation')} the posterior peaks at {num(posterior.mode, digits)}."
    beliefs = Chart(marks, Axis(name, span), Axis("density", (0, top)), told, handles=[handle])

    seen = np.arange(n + 1)
    gains = np.r_[0, np.cumsum(x - prior.mode)]
    mle, peak = prior.mode + gains[1:] / seen[1:], prior.mode + gains / (seen + s.weight)
    style = {"mode": "lines+markers" if n <= 40 else "lines", "marker": {"size": 5}}
    paths = [
        curve(seen[1:], mle, color(DATA), "MLE", 2, "dot", **style),
        curve(seen, peak, color(POSTERIOR), "MAP", 2.5, "solid", **style),
        *([] if truth is None else [rule(y=truth)]),
    ]
    pad = 0.06 * (span[1] - span[0])
    axes = Axis("observations", (0, len(every) * 1.01)), Axis("estimate", (span[0] - pad, span[1] + pad))
    history = Chart(paths, *axes, "The MLE and the MAP estimate as the observations arrive.")

    m, guess = tinted(PRIOR, f"{s.weight:.4g}"), tinted(PRIOR, tex(prior.mode, digits))
    evidence = tinted(DATA, rf"{n} \cdot {tex(x.mean(), digits)}") if n else "0"
    model = (
        f"{count(int(x.sum()), 'head' if s.data == 'coin' else 'one')} in {n:,}. The posterior is Beta({posterior.a:.5g}, {posterior.b:.5g})."
        if isinstance(posterior, CoinBelief)
        else rf"The data is taken to be Gaussian with known $\sigma = {tex(posterior.sigma)}$."
    )
    readout: list[Block] = [
        Formula(
            r"p(\theta \mid x) \propto "
            + tinted(DATA, r"p(x \mid \theta)")
            + r"\,"
            + tinted(PRIOR, r"p(\theta)")
        ),
        Formula(
            rf"\begin{{aligned}} \hat\theta_\text{{MAP}} &= \frac{{m\,\theta_0 + n\,\bar x}}{{m + n}} \\[10pt]"
            rf"&= \frac{{{m} \cdot {guess} + {evidence}}}{{{m} + {tinted(DATA, str(n))}}} \end{{aligned}}"
        ),
        Stats(
            {
                "MLE": num(x.mean(), digits) if n else "none",
                "MAP": num(posterior.mode, digits),
                "prior's say": pct(s.weight / (s.weight + n), 0),
            }
        ),
        *([Text(_flips(x))] if s.data == "coin" and n else []),
        Text(f"{model} The shaded 95% of the posterior runs from {num(low, digits)} to {num(high, digits)}."),
        Text(
            "The MAP estimate is the posterior's peak: the prior's guess and the data's mean, averaged by weight.",
            "muted",
        ),
    ]
    facts = {"n": n, "map": posterior.mode, "interval": interval} | ({"mle": float(x.mean())} if n else {})
    return Scene(
        Column([beliefs, history], (1.5, 1)),
        readout,
        caption=f"After **{count(n, 'observation')}**. Press play, or drag the prior."
        + " The grey line is the truth." * (truth is not None),
        facts=facts,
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
    prior, sizes = _model(s, data)[0], _sizes(len(data.X))
    n = sizes[min(s.step, len(sizes) - 1)]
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
