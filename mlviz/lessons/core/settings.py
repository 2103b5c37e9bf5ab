"""Settings are declared once, as dataclass fields. Controls, links and range checks follow from them.

Every declaration also takes `help`, `when` and `reset_by`, which `specs.Spec` explains.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from mlviz.data.categories import TABLES, categories
from mlviz.data.dataset import Categories
from mlviz.data.upload import Upload
from mlviz.lessons.core.specs import Choice, Code, Number, Numbers, Options, Spec, Toggle

LAST = -1  # the step at which a history ends
SEEDS = 1_000_000
T = TypeVar("T")


def declare(default: Any, spec: Spec) -> Any:
    return field(default=default, metadata={"spec": spec})


def slider(label: str, default: float, low: float, high: float, **more: Any) -> Any:
    """A real number. Also takes `step`, `log`, and `live=False` for a costly one."""
    return declare(float(default), Number(label=label, low=low, high=high, **more))


def whole(label: str, default: int, low: int, high: int, **more: Any) -> Any:
    """A whole number, on a slider."""
    return declare(default, Number(label=label, low=low, high=high, whole=True, **more))


def random_seed(default: int) -> Any:
    """It has no control: a `reseed` button moves it on."""
    return whole("Seed", default, 0, SEEDS - 1)


def choice(label: str, default: str, options: Options | Callable[[Any], Options], **more: Any) -> Any:
    """One id of `options`, which maps stable ids to labels."""
    return declare(default, Choice(label=label, options=options, **more))


def toggle(label: str, default: bool, **more: Any) -> Any:
    return declare(default, Toggle(label=label, **more))


def numbers(default: tuple[float, ...], lengths: range | tuple[int, ...], **more: Any) -> Any:
    """A tuple that the stage sets, such as a handle's place. Also takes `low`, `high` and `whole`."""
    return declare(default, Numbers(lengths=lengths, **more))


def code(default: str, pattern: str, **more: Any) -> Any:
    """Text that the stage sets, such as a drawing's pixels."""
    return declare(default, Code(pattern=pattern, **more))


@dataclass(frozen=True)
class Settings:
    """What every lesson has."""

    view: str = code("", r"[a-z0-9-]{1,30}")
    seed: int = random_seed(1)
    step: int = whole("Step", LAST, LAST, 100_000, reset_by=("view", "data", "table", "seed"))
    experiment: str = code("", r"[a-z0-9-]{0,40}", reset_by=("view",))
    guess: int = whole("Prediction", 0, 0, 9, reset_by=("experiment",))  # from 1, once the answer is out

    # These two never enter a link.
    upload: Upload | None = field(default=None, repr=False)
    draft: bool = False  # a drag is under way, so a costly view may draw coarsely

    def has(self, values: Mapping[str, Any]) -> bool:
        return all(getattr(self, name) == value for name, value in values.items())

    def current(self, steps: Sequence[T]) -> T:
        """The step on show. A history may have become shorter than the step that was chosen."""
        return steps[min(self.step, len(steps) - 1)]


_specs: dict[type[Settings], dict[str, Spec]] = {}


def specs(kind: type[Settings]) -> dict[str, Spec]:
    """The declared settings, in order."""
    if kind not in _specs:
        _specs[kind] = {each.name: each.metadata["spec"] for each in fields(kind) if "spec" in each.metadata}
    return _specs[kind]


def table_choices(s: Settings) -> Options:
    return TABLES | ({"upload": "Your table"} if s.upload and s.upload.categorical else {})


def table_choice(default: str, **more: Any) -> Any:
    """Declares the setting `table`, which travels between the lessons on categories."""
    return choice("Table", default, table_choices, help="Items described by categories.", **more)


def chosen_table(s: Settings, name: str, limit: int) -> Categories:
    """A bundled table whole, or at most `limit` rows of the visitor's own."""
    return s.upload.categories(limit) if name == "upload" and s.upload else categories(name)
