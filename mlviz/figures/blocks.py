"""What the stage and the readout are built from. Text uses the marks described in `words`."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

from mlviz.figures.chart import Chart
from mlviz.figures.field import Png

Changes: TypeAlias = Mapping[str, Any]  # setting → new value
Tone: TypeAlias = Literal["plain", "muted", "good", "bad", "heading"]


@dataclass(frozen=True)
class Text:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Formula:
    """Shrinks if it is too wide, so break a long one with `aligned`."""

    tex: str


def aligned(*lines: str, gap: int = 0) -> Formula:
    """Lines that line up at their &, with `gap` more points between them."""
    between = rf"\\[{gap}pt]" if gap else r"\\"
    return Formula(rf"\begin{{aligned}}{between.join(lines)}\end{{aligned}}")


@dataclass(frozen=True)
class Stats:
    """Two or three large figures: label → value."""

    values: Mapping[str, str]


@dataclass(frozen=True)
class Bar:
    label: str
    share: float  # of the full width
    value: str
    color: str


@dataclass(frozen=True)
class Bars:
    """Labelled horizontal bars, far cheaper to redraw than a chart."""

    bars: Sequence[Bar]


@dataclass(frozen=True)
class Cell:
    text: str
    _: KW_ONLY
    tone: Tone = "plain"
    fill: str = ""  # a translucent colour
    chosen: bool = False
    sets: Changes | None = None  # makes it a button
    edits: str = ""  # makes it a number to type: `on_drag` gets (this name, the number, 0)
    label: str = ""  # names a button or a number for screen readers


@dataclass(frozen=True)
class Table:
    """The first cell of each row heads it."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    title: str = ""


@dataclass(frozen=True)
class Buttons:
    """Label → the changes that a press makes."""

    buttons: Mapping[str, Changes]


@dataclass(frozen=True)
class Tile:
    picture: Png
    caption: str = ""
    sets: Changes | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Gallery:
    """Small pictures with sharp pixels, as large as the space allows."""

    tiles: Sequence[Tile]
    columns: int
    title: str = ""


@dataclass(frozen=True)
class Card:
    item: int
    title: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Pile:
    title: str
    color: str
    cards: Sequence[Card]
    note: str = ""


@dataclass(frozen=True)
class Cards:
    """Cards to move between piles: `on_drag` gets (name, item, pile's position). With no name they only show."""

    name: str
    piles: Sequence[Pile]


@dataclass(frozen=True)
class Canvas:
    """A square of pixels to paint on. A stroke sets the named setting to the new `pixels`."""

    name: str
    pixels: str  # one hex digit of ink per pixel, row by row from the top
    label: str
    brush: float = 1.5  # its radius in pixels


@dataclass(frozen=True)
class Row:
    """Blocks side by side; stacked on a phone."""

    blocks: Sequence["Block"]
    weights: Sequence[float] = ()


@dataclass(frozen=True)
class Column:
    """Blocks one above the other. Pictures share the height that words leave."""

    blocks: Sequence["Block"]
    weights: Sequence[float] = ()


Block: TypeAlias = (
    Chart | Text | Formula | Stats | Bars | Table | Buttons | Gallery | Cards | Canvas | Row | Column
)


def leaves(block: Block) -> list[Block]:
    """The blocks inside any rows and columns, in order."""
    return (
        [leaf for each in block.blocks for leaf in leaves(each)]
        if isinstance(block, Row | Column)
        else [block]
    )
