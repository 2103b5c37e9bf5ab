"""The More evidence view: each posterior is the next prior, and costs turn a belief into a decision."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.arrays import Floats
from mlviz.figures.blocks import Bar, Bars, Block, Cell, Changes, Column, Formula, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import area, curve, labels
from mlviz.figures.palette import FAINT, INK, MUTED, color
from mlviz.figures.words import num, pct
from mlviz.lessons.bayes.settings import COSTS, HEALTHY, ILL, MAX_TESTS, RAREST, Settings
from mlviz.lessons.bayes.wording import TEX_HEALTHY, TEX_ILL, chance, equals_chance, short
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import literal, report, script, source_of
from mlviz.lessons.core.settings import LAST
from mlviz.probability.bayes import beliefs, retest_likelihoods

SIGNS = {"p": "+", "n": "−"}
DECADES = 5  # of odds, either side of evens; stronger beliefs are drawn at the edge


@dataclass(frozen=True)
class Series:
    likelihoods: Floats  # (T, 2)
    beliefs: Floats  # (T + 1, 2), NaN from an impossible result on
    unwary: Floats  # the beliefs of someone who takes the tests to be independent
    threshold: float


def series(s: Settings) -> Series:
    prior = [1.0, 0.0] if s.never else [1 - s.prior, s.prior]
    results, rates = [result == "p" for result in s.results], [s.fpr, s.sensitivity]
    likelihoods = retest_likelihoods(results, rates, s.correlation)
    unwary = beliefs(prior, retest_likelihoods(results, rates))
    return Series(likelihoods, beliefs(prior, likelihoods), unwary, 1 / (1 + s.cost))


def _ratio(pair: Floats) -> Floats:
    """Ill over healthy: the odds of a belief, or the ratio of two likelihoods."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return pair[..., ILL] / pair[..., HEALTHY]


def _height(s: Settings, belief: Floats) -> Floats:
    return np.log10(np.clip(_ratio(belief), 10.0**-DECADES, 10.0**DECADES)) if s.odds else belief[..., ILL]


def _chart(s: Settings, run: Series, t: int) -> Chart:
    tests, heights = np.arange(len(run.beliefs)), _height(s, run.beliefs)
    if s.odds:
        ticks = {d: f"{10**d:,} : 1" if d >= 0 else f"1 : {10**-d:,}" for d in range(-4, 5, 2)}
        ticks[-DECADES], ticks[DECADES] = "≤ 1 : 10⁵", "≥ 10⁵ : 1"
        low, high = -DECADES - 0.4, DECADES + 0.8
        y = Axis("odds of being ill", (low, high), ticks=ticks)
    else:
        low, high = -0.04, 1.08
        y = Axis("P(ill | the results so far)", (low, high), ticks={p / 4: f"{25 * p}%" for p in range(5)})
    left, right = -0.5, tests[-1] + 0.9
    bar = float(_height(s, np.array([1 - run.threshold, run.threshold])))
    words = [chance(ill, healthy, 1 if len(tests) > 8 else 2) for healthy, ill in run.beliefs[: t + 1]]
    marks = [
        area([left, right, right, left], [bar, bar, high, high], color(ILL, 0.1), fill="toself"),
        curve([left, right], [bar, bar], color(ILL), f"treat above {pct(run.threshold)}", 1.8),
        curve(tests, heights, FAINT, width=2),
        curve(tests[: t + 1], heights[: t + 1], INK, "belief", 3, mode="lines+markers", marker={"size": 10}),
        labels(tests[: t + 1], heights[: t + 1] + (high - low) * 0.035, words, size=14),
    ]
    if s.correlation:
        unwary = _height(s, run.unwary)[: t + 1]
        marks.insert(2, curve(tests[: t + 1], unwary, MUTED, "if independent", 2, "dash"))
    nudge = 0.1 if s.odds else 0.01
    handles = [Handle("cost", right - 0.25, bar, "Threshold", color=color(ILL), along="y", nudge=nudge)]
    if not s.never:
        handles.append(Handle("prior", 0, float(heights[0]), "Prior", along="y", nudge=nudge))
    steps = {0: "prior"} | {i + 1: SIGNS[result] for i, result in enumerate(s.results)}
    description = f"The probability of being ill, test by test: {', '.join(words)}."
    return Chart(marks, Axis("", (left, right), ticks=steps), y, description, handles=handles)


def _results(s: Settings, run: Series, t: int) -> Table:
    def button(i: int) -> Cell:
        positive = s.results[i] == "p"
        flipped = s.results[:i] + "pn"[positive] + s.results[i + 1 :]
        return Cell(
            f"**{SIGNS[s.results[i]]}**",
            fill=color(ILL if positive else HEALTHY, 0.25),
            chosen=i + 1 == t,
            sets={"results": flipped, "step": LAST},
            label=f"Test {i + 1} is {'positive' if positive else 'negative'}: flip it",
        )

    tests = range(len(s.results))
    ratios = ["–" if np.isnan(ratio) else f"×{num(ratio)}" for ratio in _ratio(run.likelihoods)]
    return Table(["test", *(str(i + 1) for i in tests)], [["result", *map(button, tests)], ["odds", *ratios]])


def _formula(s: Settings, run: Series, t: int) -> Formula:
    healthy, ill = run.beliefs[t]
    odds = _ratio(run.beliefs)
    if t == 0:
        lines = [rf"O_0 = \frac{{P({TEX_ILL})}}{{P({TEX_HEALTHY})}} = {short(odds[0])}"]
    else:
        x = "+" if s.results[t - 1] == "p" else "-"
        past = f", x_{{{t - 1}}}" if s.correlation and t > 1 else ""
        below, above = map(short, run.likelihoods[t - 1])
        lines = [
            rf"O_{{{t}}} = O_{{{t - 1}}} \cdot \frac{{P({x} \mid {TEX_ILL}{past})}}{{P({x} \mid {TEX_HEALTHY}{past})}}",
            rf"= {short(odds[t - 1])} \cdot \frac{{{above}}}{{{below}}} = {short(odds[t])}",
        ]
    if healthy:
        lines.append(rf"P = \frac{{O_{{{t}}}}}{{1 + O_{{{t}}}}} {equals_chance(ill, healthy)}")
    return Formula(r"\begin{aligned}&" + r"\\[2pt]&".join(lines) + r"\end{aligned}")


def _caption(s: Settings, run: Series, t: int) -> str:
    if t < len(s.results) and np.isnan(run.beliefs[t + 1, ILL]):
        return f"**Test {t + 1} cannot happen** with these settings, so there is no posterior after it."
    if t == 0:
        return "**The prior:** the belief before any test."
    return "Each posterior is the next prior: a result multiplies the odds $O$. Press a result to flip it."


def _scene(s: Settings, run: Series, t: int) -> Scene:
    healthy, ill = run.beliefs[t]
    treat, wait = healthy, s.cost * ill
    decision = "either" if np.isclose(treat, wait, rtol=1e-9, atol=0) else "treat" if treat < wait else "wait"
    most = max(treat, wait)
    readout: list[Block] = [
        Stats({r"$P(\text{ill})$ now": chance(ill, healthy), "decision": decision}),
        _formula(s, run, t),
        Text("Expected cost", "heading"),
        Bars(
            [
                Bar("treat", treat / most, num(treat), color(ILL)),
                Bar("wait", wait / most, num(wait), color(HEALTHY)),
            ]
        ),
        Formula(
            rf"\frac{{c_{{FP}}}}{{c_{{FP}} + c_{{FN}}}} = \frac{{1}}{{1 + {short(s.cost)}}} "
            + equals_chance(run.threshold)
        ),
        Text(
            "Above this threshold, treating costs less. Costs move the decision, never the belief.", "muted"
        ),
    ]
    columns = {
        "test": range(len(run.beliefs)),
        "result": ["none yet", *("positive" if result == "p" else "negative" for result in s.results)],
        "likelihood ratio": np.r_[np.nan, _ratio(run.likelihoods)],
        "P(ill)": run.beliefs[:, ILL],
        "P(ill) if independent": run.unwary[:, ILL],
    }
    return Scene(
        Column([_chart(s, run, t), _results(s, run, t)]),
        readout,
        caption=_caption(s, run, t),
        facts={
            "beliefs": run.beliefs[: t + 1, ILL],
            "if_independent": run.unwary[t, ILL],
            "threshold": run.threshold,
            "expected_costs": [treat, wait],
            "decision": decision,
        },
        rows=lambda: pd.DataFrame(columns),
    )


def draw(s: Settings) -> Reel:
    run = series(s)
    return Reel(int(np.isfinite(run.beliefs[:, ILL]).sum()), lambda t: _scene(s, run, t), seconds=1.0)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    p = 1 / (1 + 10 ** -np.clip(y, -9, 9)) if s.odds else np.clip(round(y, 2), RAREST, 1)
    if name == "cost":
        return {"cost": float(f"{np.clip(1 / p - 1, *COSTS):.3g}")}
    return {"prior": float(f"{max(p, RAREST):.3g}")}


def code(s: Settings) -> str:
    t, prior = draw(s).index(s.step), 0.0 if s.never else s.prior
    return script(
        source_of(beliefs, retest_likelihoods),
        literal("results", [result == "p" for result in s.results[:t]]),
        f"""
        # The hypotheses are healthy and ill.
        likelihoods = retest_likelihoods(results, [{s.fpr!r}, {s.sensitivity!r}], {s.correlation!r})
        history = beliefs([1 - {prior!r}, {prior!r}], likelihoods)
        c_fp, c_fn = 1, {s.cost!r}
        """,
        report(
            beliefs="history[:, 1]",
            threshold="c_fp / (c_fp + c_fn)",
            expected_costs="history[-1] * [c_fp, c_fn]",
        ),
    )


def _adding(label: str, result: str) -> Action:
    return Action(
        label, lambda s: {"results": s.results + result, "step": LAST}, lambda s: len(s.results) < MAX_TESTS
    )


REMOVE = Action("Remove last", lambda s: {"results": s.results[:-1]}, lambda s: len(s.results) > 1)
VIEW = View(
    "evidence",
    "More evidence",
    draw,
    code,
    (
        "prior",
        "sensitivity",
        "fpr",
        "correlation",
        "cost",
        _adding("Add +", "p"),
        _adding("Add −", "n"),
        REMOVE,
    ),
    more=("odds", "never"),
    on_drag=drag,
)
