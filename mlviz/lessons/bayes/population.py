"""The Population view: Bayes' theorem as a head count."""

import numpy as np
import pandas as pd

from mlviz.arrays import Floats, significant
from mlviz.figures.blocks import Block, Cell, Changes, Formula, Stats, Table, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import curve
from mlviz.figures.palette import FAINT, color
from mlviz.figures.words import named
from mlviz.lessons.bayes.crowd import Group, crowd
from mlviz.lessons.bayes.settings import HEALTHY, ILL, RAREST, STATES, Settings
from mlviz.lessons.bayes.wording import TEX_ILL, chance, equals_chance, short, stacked, trimmed
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.script import report, script, source_of
from mlviz.probability.bayes import log_of, normalized, posterior

POSITIVE, NEGATIVE = 0, 1
RESULTS = ("positive", "negative")
MOST_DECIMALS = 10


def _joint(s: Settings) -> Floats:
    """P(state, result)."""
    healthy, ill = [s.fpr, 1 - s.fpr], [s.sensitivity, 1 - s.sensitivity]
    joint: Floats = np.array([[1 - s.prior], [s.prior]]) * [healthy, ill]
    return joint


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else np.nan


def _percentages(counts: Floats) -> list[str]:
    """Every share that the page states, as it would read if worked out from these counts."""
    both, ill = counts[ILL, POSITIVE], counts[ILL].sum()
    pairs = [(both, counts[:, POSITIVE].sum()), (both, ill), (ill, counts.sum())]
    return [chance(_share(*pair)) for pair in pairs]


def head_counts(s: Settings) -> tuple[Floats, int]:
    """Expected counts, and their decimals: the fewest that lose no group and change no percentage."""
    exact = int(s.people) * _joint(s)
    wanted = _percentages(exact)
    for decimals in range(MOST_DECIMALS + 1):
        # The negatives are what is left, so that every row and column adds up.
        ill, positive = round(exact[ILL].sum(), decimals), exact[:, POSITIVE].round(decimals)
        negative = np.array([int(s.people) - ill, ill]) - positive
        counts = np.c_[positive, negative].round(decimals).clip(0) + 0.0
        if ((counts > 0) == (exact > 0)).all() and _percentages(counts) == wanted:
            break
    return counts, decimals


def _stage(s: Settings, counts: Floats, decimals: int) -> Chart:
    def group(state: int, result: int, counted: bool) -> Group:
        size = counts[state, result]
        return Group(
            state, size, f"{trimmed(size, decimals)} {STATES[state]}, test {RESULTS[result]}", counted
        )

    people = int(s.people)
    if s.among == "all":
        sizes = counts.sum(axis=1).round(decimals)
        groups = [
            Group(k, sizes[k], f"{trimmed(sizes[k], decimals)} {STATES[k]}", True) for k in (ILL, HEALTHY)
        ]
        return crowd(groups, people, f"all {people:,}, before the test")
    missed, alarmed = (ILL, NEGATIVE), (HEALTHY, POSITIVE)
    inside, outside = (missed, alarmed) if s.among == "ill" else (alarmed, missed)
    groups = [group(ILL, POSITIVE, True), group(*inside, True)]
    total = trimmed(groups[0].size + groups[1].size, decimals)
    groups += [group(*outside, False), group(HEALTHY, NEGATIVE, False)]
    return crowd(groups, people, f"all {total} {s.among}")


def _table(s: Settings, counts: Floats, decimals: int) -> Table:
    table = np.vstack([counts[ILL], counts[HEALTHY], counts.sum(axis=0)])
    table = np.c_[table, table.sum(axis=1)]
    part, whole = {"all": ((0, 2), (2, 2)), "ill": ((0, 0), (0, 2)), "positive": ((0, 0), (2, 0))}[s.among]

    def cell(i: int, j: int) -> Cell:
        fill = color(ILL, 0.25) if (i, j) == part else ""
        return Cell(trimmed(table[i, j], decimals), fill=fill, chosen=(i, j) == whole)

    names = [named(ILL, "ill"), named(HEALTHY, "healthy"), "all"]
    rows: list[list[str | Cell]] = [[name, *(cell(i, j) for j in range(3))] for i, name in enumerate(names)]
    return Table(["", "test +", "test −", "all"], rows)


def _formula(s: Settings, counts: Floats, decimals: int, belief: float) -> Formula:
    def fraction(part: float, whole: float) -> str:
        return rf"\frac{{{trimmed(part, decimals)}}}{{{trimmed(whole, decimals)}}}".replace(",", "{,}")

    both, ill = counts[ILL, POSITIVE], counts[ILL].sum()
    if s.among == "all":
        return Formula(rf"P({TEX_ILL}) = {fraction(ill, counts.sum())} {equals_chance(s.prior)}")
    if s.among == "ill":
        lines = [
            rf"P(+ \mid {TEX_ILL}) = \frac{{P({TEX_ILL}, +)}}{{P({TEX_ILL})}}",
            f"= {fraction(both, ill)} {equals_chance(s.sensitivity)}",
        ]
    else:
        hit = rf"{short(s.sensitivity, 6)} \cdot {short(s.prior, 6)}"
        lines = [
            rf"P({TEX_ILL} \mid +) = \frac{{P(+ \mid {TEX_ILL})\,P({TEX_ILL})}}{{P(+)}}",
            rf"= \frac{{{hit}}}{{{hit} + {short(s.fpr, 6)} \cdot {short(1 - s.prior, 6)}}}",
            f"= {fraction(both, counts[:, POSITIVE].sum())} {equals_chance(belief)}",
        ]
    return stacked(lines)


def _curve(s: Settings, belief: float) -> Chart:
    priors = np.geomspace(RAREST, 1, 97)
    log_priors = log_of(np.c_[1 - priors, priors])
    positive = np.array([s.fpr, s.sensitivity])
    after = [normalized(log_priors + log_of(p))[:, ILL] for p in (positive, 1 - positive)]
    marks = [
        curve(priors, after[POSITIVE], color(ILL), "after +"),
        curve(priors, after[NEGATIVE], color(HEALTHY), "after −", width=2, dash="dash"),
        curve(priors, priors, FAINT, "no test", width=1.5),
    ]
    knob = Handle("prior", s.prior, float(np.nan_to_num(belief)), "Prevalence", along="x", anywhere=True)
    ticks = {0.0001: "0.01%", 0.001: "0.1%", 0.01: "1%", 0.1: "10%", 1: "100%"}
    return Chart(
        marks,
        Axis("prior P(ill)", (RAREST * 0.8, 1.4), log=True, ticks=ticks),
        Axis("posterior", (-0.04, 1.04), ticks={0: "0%", 0.5: "50%", 1: "100%"}),
        f"The posterior against the prior. A positive test takes {chance(s.prior)} to {chance(belief)}.",
        handles=[knob],
    )


def _caption(s: Settings, belief: float, decimals: int) -> str:
    if s.among == "positive" and np.isnan(belief):
        return "Nobody tests positive, so there is no one to count among."
    words = {
        "all": f"Before the test, **{chance(s.prior)}** of everyone is ill.",
        "ill": f"Of the ill, **{chance(s.sensitivity)}** test positive.",
        "positive": f"Of those who test positive, **{chance(belief)}** are ill.",
    }
    return words[s.among] + " Counts are averages, so a figure may be part filled." * (decimals > 0)


def draw(s: Settings) -> Scene:
    joint, (counts, decimals) = _joint(s), head_counts(s)
    evidence = float(joint[:, POSITIVE].sum())
    belief = _share(joint[ILL, POSITIVE], evidence)
    stats = {r"$P(\text{ill} \mid +)$": chance(belief), r"$P(+ \mid \text{ill})$": chance(s.sensitivity)}
    readout: list[Block] = [
        Stats(stats),
        _formula(s, counts, decimals, belief),
        _table(s, counts, decimals),
        _curve(s, belief),
        Text("The two conditionals share a numerator. Only the denominator differs.", "muted"),
    ]
    columns = {
        "health": np.repeat(STATES, 2),
        "test": RESULTS * 2,
        "probability": joint.ravel(),
        "expected people": int(s.people) * joint.ravel(),
    }
    return Scene(
        _stage(s, counts, decimals),
        readout,
        caption=_caption(s, belief, decimals),
        facts={
            "posterior": belief,
            "evidence": evidence,
            "positives": int(s.people) * joint[:, POSITIVE],
            "counts": [trimmed(size, decimals) for size in counts[:, POSITIVE]],
        },
        rows=lambda: pd.DataFrame(columns),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    return {"prior": significant(min(max(x, RAREST), 1), 2)}


def code(s: Settings) -> str:
    facts = {"positives": f"{s.people} * prior * likelihood", "evidence": "prior @ likelihood"}
    if _joint(s)[:, POSITIVE].any():
        facts["posterior"] = "posterior(prior, likelihood)[1]"
    return script(
        source_of(posterior),
        f"""
        # The hypotheses are healthy and ill.
        prior = np.array([1 - {s.prior!r}, {s.prior!r}])
        likelihood = np.array([{s.fpr!r}, {s.sensitivity!r}])  # of a positive test
        """,
        report(**facts),
    )


CONTROLS = ("prior", "sensitivity", "fpr", "among", "people")
VIEW = View("population", "Population", draw, code, CONTROLS, on_drag=drag)
