"""Numbers and names inside sentences and formulas.

Readout text has three marks: $TeX$, **bold**, and [[k]] for the marker of class k.
Text on a chart or a control has none.
"""

import math
import re
from decimal import Decimal

from mlviz.figures.palette import color

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SPELLED = 9999 * math.log(10)  # the largest |log| of a number that is written with its digits


def _parts(value: float | Decimal, digits: int) -> tuple[str, int]:
    """Mantissa and power of ten; the power is 0 at everyday sizes."""
    if value == 0:
        return "0", 0
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    if -4 < int(power) < 6:
        return f"{value:.{max(digits - 1 - int(power), 0)}f}", 0
    return mantissa, int(power)


def num(value: float | Decimal, digits: int = 3) -> str:
    """To `digits` significant digits, for a sentence."""
    if math.isnan(value) or value in (math.inf, -math.inf):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    mantissa, power = _parts(value, digits)
    return mantissa.replace("-", "−") + (f"×10{str(power).translate(_SUPERSCRIPT)}" if power else "")


def tex(value: float | Decimal, digits: int = 3, sign: bool = False) -> str:
    """The same, for a formula. With `sign`, a positive number starts with +."""
    if math.isnan(value) or value in (math.inf, -math.inf):
        return num(value).replace("∞", r"\infty").replace("−", "-")
    mantissa, power = _parts(value, digits)
    return ("+" if sign and value >= 0 else "") + mantissa + (rf"{{\times}}10^{{{power}}}" if power else "")


def num_exp(log: float, digits: int = 3) -> str:
    """A density from its logarithm, for a sentence. As a float it might round to 0."""
    if SPELLED < abs(log) < math.inf:
        return "<10⁻⁹⁹⁹⁹" if log < 0 else ">10⁹⁹⁹⁹"
    return num(Decimal(log).exp(), digits)


def tex_exp(log: float, digits: int = 3) -> str:
    """The same, for a formula."""
    return f"e^{{{tex(log)}}}" if SPELLED < abs(log) < math.inf else tex(Decimal(log).exp(), digits)


def fixed(value: float, places: int = 3, sign: bool = False) -> str:
    """To so many decimal places, for a sentence or a column. With `sign`, a positive number starts with +."""
    text = f"{value:z.{places}f}"
    return ("+" * (sign and float(text) > 0) + text).replace("-", "−")


def pct(share: float, decimals: int = 1) -> str:
    """A percentage that reads 0% or 100% only when it is."""
    least = 10.0**-decimals
    if 0 < 100 * share < least / 2:
        return f"<{least:.{decimals}f}%"
    if 1e-12 < 100 * (1 - share) < least / 2:
        return f">{100 - least:.{decimals}f}%"
    return f"{100 * share:.{decimals}f}%".replace("-", "−")


def unsure(probability: float, decimals: int = 1) -> str:
    """The percentage of a model that is never certain, whose exact 0 or 1 is only rounding."""
    return pct(min(max(float(probability), 1e-9), 1 - 1e-9), decimals)


def equals(percent: str) -> str:
    """A percentage as the end of a formula, with its relation: = 9.17%, or > 99.99%."""
    return (percent if percent[0] in "<>" else f"= {percent}").replace("%", r"\%")


def tex_unsure(probability: float) -> str:
    """The same for the likeliest class of a model that is never certain: ≈ 0.917, or > 0.999."""
    return "> 0.999" if probability > 0.999 else rf"\approx {probability:.3f}"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


def plain(name: str) -> str:
    """A name from the data, kept as text inside readout text."""
    return re.sub(r"([\\$*\[])", r"\\\1", name)


def named(k: int, name: str) -> str:
    """A class's marker and name, for readout text."""
    return f"[[{k}]]{plain(name)}"


def tex_name(name: str, k: int | None = None, longest: int = 16) -> str:
    """A name from the data, kept as text inside a formula, in the colour of class k."""
    short = cut(name, longest)
    safe = re.sub(r"[\\{}$&#^_%~]", lambda found: rf'\char"{ord(found[0]):X} ', " ".join(short.split()))
    return rf"\text{{{safe}}}" if k is None else tinted(k, rf"\text{{{safe}}}")


def tinted(k: int, formula: str) -> str:
    return rf"\textcolor{{{color(k)}}}{{{formula}}}"
