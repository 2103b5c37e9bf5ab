"""The settings of the lesson on pictures."""

from dataclasses import dataclass

from mlviz.lessons.core import settings
from mlviz.lessons.core.settings import choice, code, numbers, slider, toggle, whole
from mlviz.lessons.images.pen import SIDE

MODELS = {
    "bayes": "Naive Bayes",
    "softmax": "Softmax",
    "knn": "k-NN",
    "svm": "SVM",
    "forest": "Random forest",
    "network": "Small network",
}
TRAININGS = {"plain": "As they are", "shifted": "Shifted at random", "scrambled": "Pixels scrambled"}
MAX_SHIFT, MAX_NOISE = 4, 0.8


@dataclass(frozen=True)
class Settings(settings.Settings):
    pictures: str = choice(
        "Pictures",
        "digits",
        {"digits": "Digits", "clothing": "Clothing"},
        help="Handwritten digits of 8 × 8 pixels, or clothing of 28 × 28.",
    )
    model: str = choice("Model", "network", MODELS, help="Each gets the same pixels and the same labels.")
    training: str = choice(
        "Training pictures",
        "plain",
        TRAININGS,
        help="Move each training picture a little sideways, or put the pixels of every picture, "
        "held-out ones too, in one fixed random order.",
    )
    everyone: bool = toggle("Ask all six models", False, help="Show every model's answer as you draw.")
    sample: int = whole("Starting picture", 3, 0, 9)
    ink: str = code("", rf"([0-9a-f]{{{28**2}}}|[0-9a-f]{{{SIDE**2}}})?", reset_by=("pictures", "sample"))
    cell: tuple[int, ...] = numbers(
        (), (0, 2), low=0, high=9, whole=True, reset_by=("pictures", "model", "training")
    )
    harm: str = choice(
        "Disturb by",
        "shift",
        {"shift": "Shift →", "down": "Shift ↓", "noise": "Noise"},
        help="What happens to the held-out pictures after the models are trained.",
    )
    shift: int = whole(
        "Shift (pixels)",
        1,
        -MAX_SHIFT,
        MAX_SHIFT,
        when=lambda s: s.harm != "noise",
        help="Negative is to the left, or up. Ink that leaves the frame is lost.",
    )
    sd: float = slider(
        "Noise σ",
        0.3,
        0,
        MAX_NOISE,
        step=0.1,
        when=lambda s: s.harm == "noise",
        help="The standard deviation of the noise on each pixel, where full ink is 1.",
    )
