"""The settings of the feature learning lesson."""

from dataclasses import dataclass

from mlviz.data.bundled import digits
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.lesson import reseed
from mlviz.lessons.core.points import CLEAR_EDITS, NEW_SAMPLE, PointSettings
from mlviz.lessons.core.settings import choice, code, numbers, random_seed, slider, whole
from mlviz.lessons.core.specs import Options
from mlviz.lessons.features.clouds import CLOUDS, cloud
from mlviz.lessons.features.pictures import SIDE

MORE = ("n", "noise", "classes", NEW_SAMPLE, CLEAR_EDITS)
TRAINING = 1500  # the digits that models learn from; the other 297 test them


@dataclass(frozen=True)
class Settings(PointSettings):
    labelled = False

    angle: float = slider(
        "Angle of the line (°)",
        100,
        -180,
        180,
        step=1,
        help="From the horizontal. You can also drag its knob.",
    )
    keep: float = slider(
        "Variance to keep",
        0.8,
        0.1,
        1,
        step=0.01,
        help="PCA keeps the fewest components that reach this share.",
    )

    picture: str = choice(
        "Picture",
        "temple",
        {"temple": "Temple", "flower": "Flower", "checks": "Chequerboard", "static": "Random pixels"},
        help="A matrix of brightnesses, from 0 to 1.",
    )
    rank: int = whole("Rank k", 12, 1, SIDE, log=True, help="How many layers are added up.")
    tilt: int = whole("Tilt (°)", 0, 0, 45, help="Turn the picture before it is taken apart.")

    perplexity: int = whole(
        "Perplexity",
        30,
        2,
        140,
        log=True,
        live=False,
        help="About how many neighbours each point attends to.",
    )
    start: int = random_seed(0)

    network: str = choice(
        "Network",
        "plain",
        {"linear": "Linear", "plain": "Plain", "denoising": "Denoising"},
        help="Linear has no hidden layers. Denoising learns to restore clean digits from noisy ones.",
    )
    size: int = whole(
        "Numbers in the code", 2, 1, 32, log=True, live=False, help="A code of two is drawn as a map."
    )
    train_noise: float = slider(
        "Noise in training",
        0.3,
        0.05,
        1,
        step=0.05,
        live=False,
        when=lambda s: s.network == "denoising",
        help="The standard deviation added to each pixel. Full ink is 1.",
    )
    test_noise: float = slider(
        "Noise in the test",
        0,
        0,
        1,
        step=0.01,
        help="The standard deviation added to each pixel of the unseen digits.",
    )
    probe: tuple[float, ...] = numbers(
        (), (0, 2), low=-1000, high=1000, reset_by=("network", "size", "train_noise", "start")
    )

    subject: str = choice(
        "Pictures",
        "digits",
        {"digits": "Digits", "temple": "Temple", "flower": "Flower"},
        help="A photograph is coded in squares of 8 by 8 pixels.",
    )
    digit: int = whole(
        "Test digit",
        9,
        1,
        297,
        when=lambda s: s.subject == "digits",
        help="One that the dictionary never saw.",
    )
    atoms: int = whole(
        "Atoms to learn", 64, 16, 144, live=False, help="With more than 64 there are more atoms than pixels."
    )
    sparsity: int = whole(
        "Atoms per picture", 6, 1, 12, live=False, help="The most that one digit or square may use."
    )
    ink: str = code("", r"([0-9a-f]{64})?", reset_by=("digit", "subject"))

    @property
    def sampled(self) -> bool:
        return self.generated or self.data in CLOUDS

    def sources(self) -> Options:
        own = {name: each.label for name, each in CLOUDS.items()}
        # No two pixels of a digit make a cloud worth turning a line through.
        pictures = {} if self.view == "line" else {"digits": "Handwritten digits"}
        return {**own, **super().sources(), **pictures}

    def source(self, ids: list[str]) -> Dataset:
        return cloud(self.data, self.seed) if self.data in CLOUDS else super().source(ids)

    def all_features(self, limit: int = 2000) -> Dataset:
        return digits().at_most(limit) if self.data == "digits" else super().all_features(limit)


NEW_START = reseed("New random start", "start")
