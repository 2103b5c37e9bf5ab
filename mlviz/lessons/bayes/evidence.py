"""The More evidence view: each posterior is the next prior, and costs turn a belief into a decision."""

import numpy as np
import pandas as pd

from mlviz.arrays import significant
from mlviz.figures.blocks import Bar, Bars, Block, Cell, Changes, Column, Formula, Stats, Table, Text
from mlviz.figures.palette import color
from mlviz.figures.words import num
from mlviz.lessons.bayes.series import SIGNS, Series, ratio, series, series_chart
from mlviz.lessons.bayes.settings import COSTS, HEALTHY, ILL, MAX_TESTS, RAREST, Settings
from mlviz.lessons.bayes.wording import TEX_HEALTHY, TEX_ILL, chance, equals_chance, short, stacked
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.script import literal, report, script, source_of
from mlviz.lessons.core.settings import LAST
from mlviz.probability.bayes import beliefs, retest_likelihoods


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
    ratios = ["–" if np.isnan(each) else f"×{num(each)}" for each in ratio(run.likelihoods)]
    return Table(["test", *(str(i + 1) for i in tests)], [["result", *map(button, tests)], ["odds", *ratios]])


def _formula(s: Settings, run: Series, t: int) -> Formula:
    healthy, ill = run.beliefs[t]
    odds = ratio(run.beliefs)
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
    return stacked(lines)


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
        Text("Expected cost of each choice", "heading"),
        Bars(
            [
                Bar("treat", treat / most, num(treat), color(ILL)),
                Bar("wait", wait / most, num(wait), color(HEALTHY)),
            ]
        ),
        Formula(
            rf"\frac{{c_{{FP}}}}{{c_{{FP}} + c_{{FN}}}} = \frac{{1}}{{1 + {short(s.cost)}}} "
            + equals_chance(run.threshold, decimals=1)
        ),
        Text(
            "Above this threshold, treating costs less. Costs move the decision, never the belief.", "muted"
        ),
    ]
    columns = {
        "test": range(len(run.beliefs)),
        "result": ["none yet", *("positive" if result == "p" else "negative" for result in s.results)],
        "likelihood ratio": np.r_[np.nan, ratio(run.likelihoods)],
        "P(ill)": run.beliefs[:, ILL],
        "P(ill) if independent": run.unwary[:, ILL],
    }
    return Scene(
        Column([series_chart(s, run, t), _results(s, run, t)]),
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
        return {"cost": significant(np.clip(1 / p - 1, *COSTS))}
    return {"prior": significant(max(p, RAREST))}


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
CONTROLS = ("prior", "sensitivity", "fpr", "correlation", "cost")
BUTTONS = (_adding("Add +", "p"), _adding("Add −", "n"), REMOVE)
VIEW = View(
    "evidence", "More evidence", draw, code, (*CONTROLS, *BUTTONS), more=("odds", "never"), on_drag=drag
)
