"""The beliefs along a series of tests, and their chart."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats
from mlviz.figures.chart import Axis, Chart, Handle, Mark
from mlviz.figures.marks import area, curve, labels
from mlviz.figures.palette import FAINT, INK, MUTED, color
from mlviz.figures.words import pct
from mlviz.lessons.bayes.settings import HEALTHY, ILL, Settings
from mlviz.lessons.bayes.wording import chance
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


def ratio(pair: Floats) -> Floats:
    """Ill over healthy: the odds of a belief, or the ratio of two likelihoods."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return pair[..., ILL] / pair[..., HEALTHY]


def _height(s: Settings, belief: Floats) -> Floats:
    return np.log10(np.clip(ratio(belief), 10.0**-DECADES, 10.0**DECADES)) if s.odds else belief[..., ILL]


def _values(heights: Floats, words: list[str], low: float, high: float) -> Mark:
    """Each value on the side of its point where the line is not."""
    padded, room = np.pad(np.nan_to_num(heights), 1, mode="edge"), (high - low) / 25
    x, y = np.arange(len(words), dtype=float), heights[: len(words)].copy()
    for i in range(len(words)):
        before, after = padded[[i, i + 2]] > y[i] + room
        if before and after and y[i] - 2 * room > low:
            y[i] -= room
        else:
            x[i] += len(heights) / 40 * (int(before) - int(after))
            y[i] += room
    return labels(x, y, words, size=15 if len(heights) < 9 else 12)


def series_chart(s: Settings, run: Series, t: int) -> Chart:
    tests, heights = np.arange(len(run.beliefs)), _height(s, run.beliefs)
    if s.odds:
        ticks = {d: f"{10**d:,} : 1" if d >= 0 else f"1 : {10**-d:,}" for d in range(-4, 5, 2)}
        ticks[-DECADES], ticks[DECADES] = "≤ 1 : 10⁵", "≥ 10⁵ : 1"
        low, high = -DECADES - 0.4, DECADES + 0.8
        y = Axis("odds of being ill", (low, high), ticks=ticks)
    else:
        low, high = -0.04, 1.08
        y = Axis("P(ill | the results so far)", (low, high), ticks={p / 4: f"{25 * p}%" for p in range(5)})
    left, right = -0.08 * len(tests), tests[-1] + 0.12 * len(tests)
    bar = float(_height(s, np.array([1 - run.threshold, run.threshold])))
    words = [chance(ill, healthy, 1 if len(tests) > 8 else 2) for healthy, ill in run.beliefs[: t + 1]]
    marks = [
        area([left, right, right, left], [bar, bar, high, high], color(ILL, 0.1), fill="toself"),
        curve([left, right], [bar, bar], color(ILL), f"treat above {pct(run.threshold)}", 1.8),
        curve(tests, heights, FAINT, width=2),
        curve(tests[: t + 1], heights[: t + 1], INK, "belief", 3, mode="lines+markers", marker={"size": 10}),
        _values(heights, words, low, high),
    ]
    if s.correlation:
        unwary = _height(s, run.unwary)[: t + 1]
        marks.insert(2, curve(tests[: t + 1], unwary, MUTED, "if independent", 2, "dash"))
    nudge = 0.1 if s.odds else 0.01
    handles = [Handle("cost", 0.97 * right, bar, "Threshold", color=color(ILL), along="y", nudge=nudge)]
    if not s.never:
        handles.append(Handle("prior", 0, float(heights[0]), "Prior", along="y", nudge=nudge))
    steps = {0: "prior"} | {i + 1: SIGNS[result] for i, result in enumerate(s.results)}
    description = f"The probability of being ill, test by test: {', '.join(words)}."
    return Chart(
        marks, Axis("", (left, right), ticks=steps), y, description, handles=handles, phone_height=26
    )
