"""A lesson is settings, views that turn them into scenes, and experiments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

import pandas as pd

from mlviz.data.dataset import Categories, Dataset
from mlviz.figures.blocks import Block, Changes
from mlviz.lessons.core.settings import LAST, SEEDS, Settings

S = TypeVar("S", bound=Settings)
Facts: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Scene:
    """One screenful."""

    stage: Block
    readout: Sequence[Block]
    _: KW_ONLY
    caption: str = ""  # one line under the stage: what this step does, or what to try
    facts: Facts = field(default_factory=dict)  # the numbers on screen, for experiments and scripts
    data: Dataset | Categories | None = None  # for its notes, its credit and the Data tab
    rows: Callable[[], pd.DataFrame] | None = None  # the Data tab's table, if more than the data
    refused: bool = False  # the method could not run, and the readout says why


@dataclass(frozen=True)
class Reel:
    """A history to play. A step is drawn only when it is needed."""

    count: int
    at: Callable[[int], Scene]
    seconds: float = 0.8  # per step

    def index(self, step: int) -> int:
        return self.count - 1 if step == LAST else min(step, self.count - 1)


@dataclass(frozen=True)
class Action:
    """A button among the controls."""

    label: str
    changes: Callable[[Any], Changes]
    when: Callable[[Any], bool] | None = None


def reseed(label: str, setting: str = "seed", when: Callable[[Any], bool] | None = None) -> Action:
    """A button that moves a `random_seed` on."""
    return Action(label, lambda s: {setting: (getattr(s, setting) + 1) % SEEDS}, when)


@dataclass(frozen=True)
class View(Generic[S]):
    """One idea on one screen."""

    id: str
    label: str
    draw: Callable[[S], Scene | Reel]  # may raise BadInput, whose sentence is then shown
    script: Callable[[S], str]  # see `script.py`
    controls: Sequence[str | Action]  # names of settings, or buttons
    _: KW_ONLY
    more: Sequence[str | Action] = ()  # folded away under "More"
    opens_with: Changes = field(default_factory=dict)  # this view's own defaults
    # Without it, a handle sets the setting of its own name: a pair to (x, y), a number to x.
    on_drag: Callable[[S, str, float, float], Changes] | None = None


@dataclass(frozen=True)
class Experiment(Generic[S]):
    """A scene and a question to answer first. The readout stays veiled until then."""

    id: str
    title: str
    settings: Changes  # over the defaults of the view that it names
    question: str
    options: Sequence[str]
    answer: int  # index of the right option
    explain: Callable[[S, Facts], str]  # shown only while `claim` holds, so that it is never wrong
    claim: Callable[[S, Facts], bool]
    then: Changes = field(default_factory=dict)  # applied when the answer is revealed


@dataclass(frozen=True)
class Challenge(Generic[S]):
    """A task that checks itself."""

    id: str
    title: str
    settings: Changes
    question: str
    claim: Callable[[S, Facts], bool]  # it is solved
    explain: Callable[[S, Facts], str]
    solution: Changes  # one way to solve it, behind "Show me"


@dataclass(frozen=True)
class Lesson(Generic[S]):
    """Its theory is the file theory.md in its folder."""

    id: str
    settings: type[S]
    views: Sequence[View[S]]
    experiments: Sequence[Experiment[S] | Challenge[S]]
    opens_with: Changes = field(default_factory=dict)  # its defaults for settings that it inherits

    def view(self, name: str) -> View[S]:
        return next((view for view in self.views if view.id == name), self.views[0])

    def experiment(self, name: str) -> Experiment[S] | Challenge[S] | None:
        return next((each for each in self.experiments if each.id == name), None)
