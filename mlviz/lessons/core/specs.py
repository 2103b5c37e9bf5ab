"""The kinds of setting. A spec reads link text, checks it, and describes its control."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from mlviz.arrays import LARGEST, BadInput
from mlviz.data.edits import ERASED, Edit, Edits

Options = Mapping[str, str]  # id → label
MAX_EDITS = 1000


def to_text(value: object) -> str:
    """A value as it stands in a link."""
    if isinstance(value, tuple | list):
        return ("~" if value and isinstance(value[0], tuple | list) else "_").join(map(to_text, value))
    if isinstance(value, bool):
        return str(int(value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def _number(text: str, low: float, high: float, whole: bool) -> float:
    try:
        value = float(text)
    except ValueError:
        raise BadInput("is not a number") from None
    if not low <= value <= high:
        raise BadInput(f"is outside {low:g} to {high:g}")
    if whole and not value.is_integer():
        raise BadInput("is not a whole number")
    return int(value) if whole else value


@dataclass(frozen=True, kw_only=True)
class Spec:
    label: str = ""
    help: str = ""
    when: Callable[[Any], bool] | None = None  # its control shows only for such settings
    reset_by: tuple[str, ...] = ()  # it returns to its default when one of these changes
    # A default that follows earlier settings, for a reset or a lapsed choice.
    pick: Callable[[Any], Any] | None = None

    def parse(self, text: str, settings: Any) -> Any:
        """The value, or BadInput that completes the sentence "It ..."."""
        raise NotImplementedError

    def control(self, settings: Any) -> dict[str, Any]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Number(Spec):
    low: float
    high: float
    step: float | None = None
    whole: bool = False
    log: bool = False
    live: bool = True  # False for a costly setting, which reports on release
    # For a quantity in the data's units: the slider's own "low", "high" or "value", to suit the settings.
    slider: Callable[[Any], Mapping[str, float]] | None = None

    def parse(self, text: str, settings: Any) -> float:
        return _number(text, self.low, self.high, self.whole)

    def control(self, settings: Any) -> dict[str, Any]:
        step = self.step or (1 if self.whole else None)
        return {
            "kind": "Slider",
            "low": self.low,
            "high": self.high,
            "step": step,
            "log": self.log,
            "live": self.live,
            **(self.slider(settings) if self.slider else {}),
        }


@dataclass(frozen=True, kw_only=True)
class Choice(Spec):
    options: Options | Callable[[Any], Options]  # may depend on the settings declared before it

    def offered(self, settings: Any) -> Options:
        return self.options(settings) if callable(self.options) else self.options

    def parse(self, text: str, settings: Any) -> str:
        offered = self.offered(settings)
        if text not in offered and (text or offered):
            raise BadInput("is not one of the choices")
        return text

    def control(self, settings: Any) -> dict[str, Any]:
        options = self.offered(settings)
        short = 1 < len(options) <= 4 and sum(len(label) + 2 for label in options.values()) <= 30
        return {
            "kind": "Segments" if short and not callable(self.options) else "Select",
            "options": list(options.items()),
        }


@dataclass(frozen=True, kw_only=True)
class Toggle(Spec):
    def parse(self, text: str, settings: Any) -> bool:
        if text not in ("0", "1"):
            raise BadInput("is neither 0 nor 1")
        return text == "1"

    def control(self, settings: Any) -> dict[str, Any]:
        return {"kind": "Toggle"}


@dataclass(frozen=True, kw_only=True)
class Numbers(Spec):
    lengths: range | tuple[int, ...]
    low: float = -LARGEST
    high: float = LARGEST
    whole: bool = False

    def parse(self, text: str, settings: Any) -> tuple[float, ...]:
        parts = text.split("_") if text else []
        if len(parts) not in self.lengths:
            raise BadInput("has the wrong number of values")
        return tuple(_number(part, self.low, self.high, self.whole) for part in parts)


@dataclass(frozen=True, kw_only=True)
class Code(Spec):
    pattern: str

    def parse(self, text: str, settings: Any) -> str:
        if not re.fullmatch(self.pattern, text):
            raise BadInput("is damaged")
        return text


@dataclass(frozen=True, kw_only=True)
class Drawing(Spec):
    def parse(self, text: str, settings: Any) -> Edits:
        records = [record.split("_") for record in text.split("~")] if text else []
        if len(records) > MAX_EDITS:
            raise BadInput(f"has more than {MAX_EDITS:,} drawn or moved points")
        if any(len(record) != 4 for record in records):
            raise BadInput("is cut short or damaged")
        return tuple(
            Edit(
                int(_number(row, -1e7, 1e7, True)),
                _number(x, -LARGEST, LARGEST, False),
                _number(y, -LARGEST, LARGEST, False),
                int(_number(label, ERASED, 9, True)),
            )
            for row, x, y, label in records
        )
