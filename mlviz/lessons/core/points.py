"""The settings of a lesson on points: which data, which features, and the user's edits."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar

from mlviz.arrays import standardized
from mlviz.data.bundled import BUNDLED
from mlviz.data.dataset import Dataset, bounds_of
from mlviz.data.edits import Edits, edited
from mlviz.data.generators import GENERATORS, generate
from mlviz.lessons.core.lesson import Action, reseed
from mlviz.lessons.core.settings import Settings, choice, declare, slider, toggle, whole
from mlviz.lessons.core.specs import Drawing, Options

PLANE = ("data", "x", "y", "standardize")  # a place in the data's units means nothing once these change


@cache
def feature_ids(features: tuple[str, ...]) -> Options:
    """What bundled features are called in a link: "BMI" is bmi, and "petal width (cm)" is petal-width."""
    return {re.sub(r"\W+", "-", name.split(" (")[0].lower()): name for name in features}


def feature_choice(label: str, axis: int, about: str) -> Any:
    """Declares `x` (axis 0) or `y` (axis 1): one of the features of real data."""
    return choice(
        label,
        "",
        lambda s: s.features(),
        pick=lambda s: s.first_feature(axis),
        reset_by=("data",),
        when=lambda s: bool(s.features()),
        help=about,
    )


@dataclass(frozen=True)
class PointSettings(Settings):
    """A lesson changes these defaults with `opens_with`, and the data on offer by overriding methods."""

    labelled: ClassVar[bool] = True  # False where classes are not needed

    data: str = choice("Data", "blobs", lambda s: s.sources())
    n: int = whole(
        "Points", 200, 2, 2000, log=True, when=lambda s: s.generated, help="The size of the sample."
    )
    noise: float = slider(
        "Noise",
        0.3,
        0,
        1,
        step=0.01,
        when=lambda s: s.generated and s.data != "uniform",
        help="How far points stray from the ideal shape.",
    )
    classes: int = whole(
        "Classes",
        2,
        2,
        6,
        when=lambda s: s.data == "blank" or (s.generated and (s.labelled or s.data != "uniform")),
    )
    x: str = feature_choice("Across", 0, "The feature on the horizontal axis.")
    y: str = feature_choice("Up", 1, "The feature on the vertical axis.")
    standardize: bool = toggle(
        "Standardise features",
        False,
        when=lambda s: bool(s.features()),
        help="Give each feature mean 0 and standard deviation 1, so that units do not matter.",
    )
    edits: Edits = declare((), Drawing(label="The drawing", reset_by=PLANE))

    @property
    def generated(self) -> bool:
        return self.data in GENERATORS

    @property
    def sampled(self) -> bool:
        """The seed decides the points. A lesson with random data of its own widens this."""
        return self.generated

    def sources(self) -> Options:
        offered = {name: each.label for name, each in GENERATORS.items()}
        offered |= {name: each.label for name, each in BUNDLED.items()} | {"blank": "Blank canvas"}
        if self.upload and self.upload.numeric and (self.upload.label or not self.labelled):
            offered["upload"] = "Your table"
        return offered

    def features(self) -> Options:
        """Id → name of the features to choose from; empty for generated data."""
        if self.data == "upload" and self.upload:
            return self.upload.numeric_ids
        return feature_ids(BUNDLED[self.data].load().features) if self.data in BUNDLED else {}

    def positions(self, ids: list[str]) -> list[int]:
        return [list(self.features()).index(each) for each in ids]

    def first_feature(self, axis: int) -> str:
        ids = list(self.features())
        source = self.upload if self.data == "upload" else BUNDLED.get(self.data)
        return ids[min(source.opens_on[axis] if source else axis, len(ids) - 1)] if ids else ""

    def source(self, ids: list[str]) -> Dataset:
        """The unedited data with these features. Generated data has its own two."""
        if self.data == "upload" and self.upload:
            names = self.features()
            return self.upload.dataset([names[each] for each in ids], self.labelled)
        if self.data in BUNDLED:
            return BUNDLED[self.data].load().columns(self.positions(ids))
        if self.data == "blank":
            return generate("blobs", 0, 0, self.classes, self.seed)
        return generate(self.data, self.n, self.noise, self.classes, self.seed)

    def dataset(self, limit: int = 2000, equal: bool = False) -> Dataset:
        """The two chosen features, edited. With `equal`, its bounds suit one scale on both axes."""
        data = self._scaled(self.source([self.x, self.y])).at_most(limit)
        if equal:
            data = replace(data, bounds=data.bounds.widened())
        return edited(data, self.edits)

    def all_features(self, limit: int = 2000) -> Dataset:
        """Every numeric feature of real data. Edits belong to one plane, so they do not apply."""
        if not self.features():
            return self.dataset(limit)
        data = self._scaled(self.source(list(self.features()))).at_most(limit)
        return (
            data.noting("Your edits apply to two features, so they are not used here.")
            if self.edits
            else data
        )

    def _scaled(self, data: Dataset) -> Dataset:
        if not (self.standardize and self.features()):
            return data
        X = standardized(data.X)
        features = tuple(f"{name}, standardised" for name in data.features)
        return replace(data, X=X, features=features, bounds=bounds_of(X))


NEW_SAMPLE = reseed("New sample", when=lambda s: s.sampled)
CLEAR_EDITS = Action("Clear my edits", lambda s: {"edits": ()}, when=lambda s: bool(s.edits))

# The usual controls for data: the first group in sight, the second under "More".
DATA = ("data", "x", "y")
MORE_DATA = ("n", "noise", "classes", "standardize", NEW_SAMPLE, CLEAR_EDITS)
