"""A Plotly chart as plain dictionaries, and the handles that can be dragged on it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from math import log10
from typing import Any, Literal, TypeAlias

from mlviz.data.dataset import Bounds, Dataset, Range
from mlviz.figures.palette import FAINT, INK, MUTED

# A Plotly trace or, with "layer": "images" / "annotations" / "shapes", an item of the layout.
Mark: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Axis:
    title: str = ""
    range: Range | None = None  # in data units, on a log axis too
    log: bool = False
    ticks: Mapping[Any, str] | None = None  # position → label; empty for none
    format: str = ""  # a d3 format, such as ".0%"
    hidden: bool = False

    def widest(self) -> int:
        """About how many characters the longest automatic tick label takes."""
        if self.range is None or self.log or self.format:
            return 5
        size, span = max(map(abs, self.range)), abs(self.range[1] - self.range[0])
        return 5 if span > 0.05 and size < 5000 and size < 1000 * span else 8

    def layout(self) -> dict[str, Any]:
        axis: dict[str, Any] = {
            "type": "log" if self.log else "linear",
            "title": {"text": self.title, "standoff": 6},
            "visible": not self.hidden,
            "showgrid": False,
            "zeroline": False,
            "showline": True,
            "linecolor": FAINT,
            "ticks": "outside",
            "ticklen": 3,
            "tickcolor": FAINT,
            "tickfont": {"color": MUTED},
            "tickformat": self.format,
            "exponentformat": "power",
        }
        if self.range:
            axis["range"] = [log10(end) if self.log else end for end in self.range]
        if self.ticks is not None:
            axis |= {"tickvals": list(self.ticks), "ticktext": list(self.ticks.values())}
        elif self.log and self.range and self.range[1] / self.range[0] > 50:
            axis["dtick"] = 1 + int(log10(self.range[1] / self.range[0]) / 7)
        return axis


@dataclass(frozen=True)
class Handle:
    """Something to drag, by pointer or arrow keys. Its view's `on_drag` gets (name, x, y)."""

    name: str
    x: float
    y: float
    label: str  # for the tooltip and for screen readers
    _: KW_ONLY
    color: str = INK
    look: Literal["knob", "probe", "center"] = "knob"
    along: Literal["x", "y", "xy"] = "xy"
    anywhere: bool = False  # a press on the empty chart brings it there
    nudge: float | None = None  # one arrow key, in data units; by default a fiftieth of the axis


@dataclass(frozen=True)
class Tiling:
    """The chart shows the same plane several times, and points can be edited in any copy."""

    bounds: Bounds
    shifts: Sequence[Sequence[float]]  # of each copy
    ratio: float  # how much longer a unit is upwards than across


@dataclass(frozen=True)
class Chart:
    """Marks with a `name` appear in the legend. Every string is shown as text, never as HTML."""

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    description: str  # what it shows, for those who cannot see it
    _: KW_ONLY
    title: str = ""
    equal: bool = False  # one scale on both axes
    z: Axis | None = None  # makes it 3-D
    height: float | None = None  # in em, for a strip that must not share the stage's height
    phone_height: float | None = None  # in em, for stacked panels that need more than a phone's default
    handles: Sequence[Handle] = ()
    editable: bool = False  # its `points` can be moved, added and erased
    brushes: Sequence[str] = ()  # the classes that can be added
    tiling: Tiling | None = None
    layout: Mapping[str, Any] = field(default_factory=dict)  # further Plotly layout

    def figure(self) -> dict[str, Any]:
        """What `Plotly.react` takes, before the browser resolves theme colours and sizes."""
        layout: dict[str, Any] = {"images": [], "annotations": [], "shapes": [], "margin": self._margin()}
        if self.z:
            axes = {"xaxis": self.x, "yaxis": self.y, "zaxis": self.z}
            walls = {"showgrid": True, "gridcolor": FAINT, "showbackground": False, "showspikes": False}
            layout["scene"] = {
                name: axis.layout() | walls | {"title": {"text": axis.title}} for name, axis in axes.items()
            } | {"aspectmode": "cube", **self.layout.get("scene", {})}
        else:
            layout |= {"xaxis": self.x.layout(), "yaxis": self.y.layout()}
            if self.equal or self.tiling:
                ratio = self.tiling.ratio if self.tiling else 1
                layout["xaxis"] |= {"constrain": "domain"}
                layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x", "scaleratio": ratio}
        for mark in self.marks:
            if "layer" in mark:
                layout[mark["layer"]].append(mark["item"])
        return {
            "data": [mark for mark in self.marks if "layer" not in mark],
            "layout": dict(self.layout) | layout,
        }

    def _margin(self) -> dict[str, int]:
        """Fixed margins: Plotly's automatic ones draw twice and make the axes twitch."""
        if self.z:
            return {"l": 0, "r": 0, "t": 0, "b": 0}
        labels = self.y.widest() if self.y.ticks is None else max(map(len, self.y.ticks.values()), default=0)
        left = 4 if self.y.hidden else 8 + min(6 * labels, 130) + 18 * bool(self.y.title)
        bottom = 4 if self.x.hidden else 22 + 23 * bool(self.x.title)
        return {"l": left, "r": 4 if self.x.hidden else 12, "t": 6, "b": bottom}


def plane(data: Dataset, marks: Sequence[Mark], description: str, **options: Any) -> Chart:
    """The first two features on the data's own steady bounds, editable unless told otherwise."""
    x, y = Axis(data.features[0], data.bounds.x), Axis(data.features[1], data.bounds.y)
    return Chart(marks, x, y, description, **{"editable": True, "brushes": data.classes, **options})
