"""Misconceptions about learning from pixels."""

from mlviz.figures.words import num, pct, unsure
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.images import pen
from mlviz.lessons.images.fits import accuracy
from mlviz.lessons.images.settings import Settings

FAR = 2.3  # further from the training pictures than any held-out digit lies
SCRIBBLE = "00 90, 09 99"  # an equals sign


def _plain(s: Settings, shift: int = 0) -> float:
    return accuracy(s.pictures, "plain", s.model, "shift", shift)


def _one_pixel(s: Settings) -> bool:
    return (s.view, s.pictures, s.harm, abs(s.shift)) == ("brittle", "digits", "shift", 1)


def _fooled(s: Settings, facts: Facts) -> bool:
    fixed = (s.pictures, s.model, s.training) == ("digits", "network", "plain")
    return bool(fixed and facts["ink"] > 0 and facts["distance"] > FAR and facts["scores"].max() >= 0.9)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "shapes",
        "The model sees shapes",
        {"view": "mistakes", "model": "softmax"},
        "Scramble the pixels of every picture, all in the same way, and train again. What happens to the accuracy?",
        ["It falls to guessing", "It about halves", "It stays the same"],
        2,
        claim=lambda s, facts: (
            (s.view, s.training) == ("mistakes", "scrambled") and abs(facts["accuracy"] - _plain(s)) < 0.005
        ),
        explain=lambda s, facts: (
            f"{pct(_plain(s))} before, and {pct(facts['accuracy'])} on pictures that you cannot read. The model "
            "gets a list of numbers. It was never told which pixels are neighbours, so it has lost nothing."
        ),
        then={"training": "scrambled"},
    ),
    Experiment(
        "pixel",
        "One pixel cannot matter",
        {"view": "mistakes", "model": "svm"},
        "The SVM reads nearly every held-out digit. Move each one pixel to the right: how many does it read then?",
        ["Nearly all", "About nine in ten", "Under two thirds"],
        2,
        claim=lambda s, facts: _one_pixel(s) and facts["before"] > 0.95 and facts["accuracy"] < 2 / 3,
        explain=lambda s, facts: (
            f"From {pct(facts['before'])} to {pct(facts['accuracy'])}. One pixel is an eighth of the frame, about "
            "a stroke's width, so the ink lands on other features. Held-out accuracy speaks only for pictures "
            "prepared as the training ones were."
        ),
        then={"view": "brittle", "shift": 1},
    ),
    Challenge(
        "cure",
        "Survive the shift",
        {"view": "brittle", "model": "softmax", "shift": 1},
        "Keep the digits shifted by one pixel. Find a model, and a way to train it, that gets 93% of them right.",
        claim=lambda s, facts: _one_pixel(s) and s.training == "shifted" and facts["accuracy"] >= 0.93,
        explain=lambda s, facts: (
            f"{pct(facts['accuracy'])}, against {pct(_plain(s, s.shift))} for the same model trained on centred "
            "digits. It has not learned that place is irrelevant, only these places: try a shift of 3, or downwards."
        ),
        solution={"model": "svm", "training": "shifted"},
    ),
    Experiment(
        "sure",
        "A sure model is a right one",
        {"view": "learned", "pictures": "clothing", "model": "bayes"},
        "Naive Bayes gets many garments wrong. On those, what probability does it give its wrong answer, on average?",
        ["About 30%", "About 60%", "Over 95%"],
        2,
        claim=lambda s, facts: (s.pictures, s.model) == ("clothing", "bayes") and facts["confidence"] > 0.95,
        explain=lambda s, facts: (
            f"{pct(facts['confidence'])}, although only {pct(facts['accuracy'])} of all its answers are right. It "
            "counts 784 pixels as independent witnesses, when neighbours mostly repeat each other."
        ),
        then={"view": "mistakes"},
    ),
    Experiment(
        "generate",
        "It can draw what it knows",
        {"view": "mistakes", "pictures": "clothing", "model": "bayes"},
        "Naive Bayes has a distribution of pictures for each class. What does a picture drawn from it look like?",
        ["A real garment", "A smooth blur", "An outline full of speckle"],
        2,
        claim=lambda s, facts: (
            (s.pictures, s.model, s.training) == ("clothing", "bayes", "plain")
            and facts["real"] > 0.5 > 0.05 > abs(facts["made"])
        ),
        explain=lambda s, facts: (
            f"Within a class, real neighbouring pixels have correlation {facts['real']:.2f}, and generated ones "
            f"{abs(facts['made']):.2f}. The speckle is the naive assumption made visible: each pixel is drawn "
            "with no regard for the next."
        ),
        then={"view": "learned"},
    ),
    Challenge(
        "nonsense",
        "Make it sure of nonsense",
        {"view": "draw", "model": "network"},
        f"Draw something unlike any digit, at a distance over {FAR} from the nearest, and make the network 90% sure of it.",
        claim=_fooled,
        explain=lambda s, facts: (
            f"It is {unsure(facts['scores'].max())} sure of a {facts['answer']}, at distance {num(facts['distance'])} "
            "from anything that it has seen. It learned which digit a picture is, given that it is one, and "
            "never whether it is one."
        ),
        solution={"ink": pen.written(SCRIBBLE)},
    ),
]
