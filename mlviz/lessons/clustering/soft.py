"""What fuzzy c-means and EM share: a run from centres that can be dragged, and points that belong by degrees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Changes
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.handles import centers_after
from mlviz.figures.marks import curve, dots, grabbable, point_size
from mlviz.figures.palette import FAINT, INK, RGB, color, symbol
from mlviz.figures.words import num, pct, unsure
from mlviz.lessons.clustering.settings import Settings, probe_after
from mlviz.lessons.core.lesson import Reel, Scene, reseed
from mlviz.lessons.core.script import array, data_lines
from mlviz.lessons.core.steps import tapering
from mlviz.unsupervised.fuzzy import FuzzyStep
from mlviz.unsupervised.mixture import EMStep
from mlviz.work import remember

Step = TypeVar("Step", bound=FuzzyStep | EMStep)
Run = tuple[list[int], list[Step]]  # the steps to show, after their numbers
NEW_START = reseed("New starting centres", "start")


@remember(8)
def _run(steps_of: Callable[..., Sequence[Step]], X: Floats, centers: Floats, option: Any) -> Run[Step]:
    steps = steps_of(X, centers, option)
    numbers = tapering(range(len(steps)), 100)
    return numbers, [steps[number] for number in numbers]


@dataclass(frozen=True)
class Player(Generic[Step]):
    steps_of: Callable[..., Sequence[Step]]
    option: str  # the setting that `steps_of` takes after the points and the centres
    scene: Callable[[Settings, Dataset, Run[Step], int], Scene]
    seconds: float

    def run(self, s: Settings, X: Floats) -> Run[Step]:
        return _run(self.steps_of, X, s.starting_centers(X), getattr(s, self.option))

    def draw(self, s: Settings) -> Reel:
        data = s.cloud()
        run = self.run(s, data.X)
        return Reel(len(run[0]), lambda index: self.scene(s, data, run, index), self.seconds)

    def drag(self, s: Settings, name: str, x: float, y: float) -> Changes:
        """Move the probe, or start again from the centres on screen with this one moved."""
        if not name.isdigit():
            return probe_after(name, x, y)
        _, steps = self.run(s, s.cloud().X)
        return {"centers": centers_after(s.current(steps).centers, name, x, y), "step": 0}

    def start_lines(self, s: Settings) -> tuple[str, int]:
        """Script lines that define `X`, `centers` and `probe`; and the number of the step on show."""
        data = s.cloud()
        places = [array("centers", s.starting_centers(data.X)), array("probe", s.probe_in(data))]
        return "\n".join([data_lines(data, labels=False), *places]), s.current(self.run(s, data.X)[0])


def blended(data: Dataset, shares: Floats) -> list[Mark]:
    """Each point in a mix of its clusters' colours, and in the shape of its main one."""
    mixed = (shares @ RGB[: shares.shape[1]]).round().astype(np.uint8).tobytes().hex()
    colors = np.array([f"#{mixed[i : i + 6]}" for i in range(0, len(mixed), 6)])
    labels, size = shares.argmax(axis=1), point_size(len(shares))
    return [
        grabbable(dots(data.X[labels == j], colors[labels == j], symbol(j), size), data, labels == j)
        for j in np.unique(labels).tolist()
    ]


def share_bars(shares: Floats, noun: str, certain: bool = False) -> Bars:
    """The three largest shares, in the clusters' order."""
    largest = np.sort(np.argsort(-shares, kind="stable")[:3]).tolist()
    words = pct if certain or len(shares) == 1 else unsure
    return Bars([Bar(f"[[{j}]]{noun} {j + 1}", shares[j], words(shares[j]), color(j)) for j in largest])


def share_columns(shares: Floats, noun: str) -> dict[str, Floats | Ints]:
    return {"cluster": shares.argmax(axis=1) + 1} | {f"{noun} {j + 1}": u for j, u in enumerate(shares.T)}


def history_chart(numbers: Sequence[int], values: Sequence[float], index: int, title: str) -> Chart:
    """A quantity over the rounds, each of two steps, drawn in full up to the current one."""
    x, y = np.array(numbers) / 2, np.array(values)
    marks = [
        curve(x, y, FAINT, width=2),
        curve(x[: index + 1], y[: index + 1], INK, width=2),
        dots(np.c_[x, y][[index]], size=8),
    ]
    pad = 0.08 * (np.ptp(y) or abs(y[0]) or 1)
    across = Axis("round", (-0.03 * x[-1], 1.03 * x[-1]))
    up = Axis(title, (y.min() - pad, y.max() + pad))
    return Chart(marks, across, up, f"The {title} goes from {num(y[0])} to {num(y[-1])}.")
