"""Probabilities as this lesson writes them."""

import math
from itertools import pairwise

from mlviz.figures.blocks import Formula
from mlviz.figures.words import equals, pct, tex, tinted
from mlviz.lessons.bayes.settings import HEALTHY, ILL

TEX_ILL, TEX_HEALTHY = tinted(ILL, r"\text{ill}"), tinted(HEALTHY, r"\text{healthy}")


def chance(p: float, rest: float = 0.0, decimals: int = 2) -> str:
    """A percentage. `rest` is 1 − p from its own source, since a float rounds near-certainty to 1."""
    if math.isnan(p):
        return "undefined"
    return pct(min(p, 1 - 1e-9) if rest > 0 else p, decimals)


def equals_chance(p: float, rest: float = 0.0, decimals: int = 2) -> str:
    return r"\text{ is undefined}" if math.isnan(p) else equals(chance(p, rest, decimals))


def stacked(lines: list[str]) -> Formula:
    rows = [line + (r"\\[10pt]" if "frac" in line + below else r"\\") for line, below in pairwise(lines)]
    return Formula(r"\begin{aligned}&" + "&".join([*rows, lines[-1]]) + r"\end{aligned}")


def short(value: float, digits: int = 4) -> str:
    """For a formula, without trailing zeros."""
    mantissa, times, power = tex(value, digits).partition(r"{\times}")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + times + power


def trimmed(value: float, decimals: int = 4) -> str:
    """To at most so many decimals, without trailing zeros."""
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:,.0f}"
