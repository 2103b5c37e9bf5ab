"""Misconceptions about estimating a distribution."""

from dataclasses import replace

from mlviz.figures.words import count, num
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.estimation import histogram, smooth
from mlviz.lessons.estimation.settings import Settings

FLIPS = {"data": "coin", "n": 100, "bias": 0.7, "seed": 1}
WIDE = 0.25  # the bandwidth that a narrow one is compared with


def _unshifted(s: Settings) -> int:
    return int(histogram.draw(replace(s, shift=0)).facts["peaks"])


def _wide(s: Settings) -> tuple[float, float]:
    data = s.sample()
    return smooth.fit_scores(data.X, smooth.fitted(replace(s, h=WIDE), data).bandwidth, s.kernel)


def _stubborn(s: Settings, facts: Facts) -> bool:
    return bool(s.has(FLIPS) and facts["n"] == 100 and s.weight <= 60 and facts["map"] < 0.5 < facts["mle"])


def _stalled(s: Settings, facts: Facts) -> bool:
    table = facts["table"]
    levelled = table[-1, 0] > 0.8 * table[2, 0] and table[-1, 2] < 0.3 * table[2, 2]
    return bool(not facts["right"] and facts["n"] == 2000 and levelled)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "truth",
        "The truth is the likeliest",
        {"view": "likelihood", "n": 6, "seed": 199, "theta": (5, 1.2), "best": False},
        "This curve is the very Gaussian that made the six points. Can another Gaussian make them likelier?",
        ["No, the truth is best", "Only for rare samples", "Yes, almost always"],
        2,
        claim=lambda s, facts: (
            s.best and s.data == "bell" and s.family == "gaussian" and facts["maximum"] > facts["true"] + 0.01
        ),
        explain=lambda s, facts: (
            f"The truth has log-likelihood {num(facts['true'], 4)}, and the star {num(facts['maximum'], 4)}. "
            "The MLE fits this sample, accidents included. It nears the truth only as the sample grows."
        ),
        then={"best": True},
    ),
    Experiment(
        "heads",
        "Three heads in a row",
        {"view": "prior", "seed": 0, "belief": 0.5, "weight": 4, "step": 0},
        "The first three flips will all be heads. What chance of tails does maximum likelihood then give?",
        ["One half", "One in five", "None at all"],
        2,
        claim=lambda s, facts: (
            s.data == "coin" and facts["n"] == 3 and facts["mle"] == 1 and facts["map"] < 0.99
        ),
        explain=lambda s, facts: (
            "The MLE is 3/3, so it calls tails impossible. "
            f"A prior worth {s.weight:.4g} flips keeps the MAP estimate of heads at {num(facts['map'])}. Play on, and the two converge."
        ),
        then={"step": 3},
    ),
    Challenge(
        "stubborn",
        "Outvote a hundred flips",
        {"view": "prior", **FLIPS, "belief": 0.5, "weight": 2},
        "Keep these 100 flips. With a prior worth at most 60 flips, make the MAP estimate favour tails.",
        claim=_stubborn,
        explain=lambda s, facts: (
            f"The flips say {num(facts['mle'])}, yet the MAP estimate is {num(facts['map'])}. It took a prior both "
            f"extreme and heavy, like {num(s.weight, 2)} earlier flips of mostly tails. More data would still overrule it."
        ),
        solution={"belief": 0.05, "weight": 60},
    ),
    Experiment(
        "origin",
        "A histogram shows the data as it is",
        {"view": "histogram", "data": "bell", "n": 40, "seed": 1, "width": 0.6},
        "Keep the points and the bin width, and slide the edges by half a bin. Can the number of peaks change?",
        ["No, the data is the same", "Yes"],
        1,
        claim=lambda s, facts: facts["peaks"] != _unshifted(s),
        explain=lambda s, facts: (
            f"The same points gave {count(_unshifted(s), 'peak')} and now give {facts['peaks']}. "
            "The origin is arbitrary, so trust no feature that it can remove. A KDE has no origin."
        ),
        then={"shift": 0.5},
    ),
    Experiment(
        "narrow",
        "The best fit picks the bandwidth",
        {"view": "kde", "h": WIDE},
        "Make the bumps ten times narrower. The sample becomes likelier. Do points that were left out become likelier too?",
        ["Yes, the fit is better", "They stay about the same", "No, far less likely"],
        2,
        claim=lambda s, facts: (
            s.h < WIDE / 4 and facts["own"] > _wide(s)[0] and facts["left_out"] < _wide(s)[1] - 1
        ),
        explain=lambda s, facts: (
            f"The sample's own score rose from {num(_wide(s)[0])} to {num(facts['own'])}, but the left-out score fell "
            f"from {num(_wide(s)[1])} to {num(facts['left_out'])}. Each point sits on its own spike: that is overfitting."
        ),
        then={"h": WIDE / 10},
    ),
    Experiment(
        "form",
        "More data cures everything",
        {"view": "compare", "data": "humps", "step": 2},
        "A Gaussian is fitted to 20 points from two humps. What do a hundred times as many points do to its error?",
        ["Divide it by 100", "Divide it by 10", "Hardly anything"],
        2,
        claim=_stalled,
        explain=lambda s, facts: (
            f"Its error goes from {num(facts['table'][2, 0], 2)} to {num(facts['errors'][0], 2)}, while the KDE's falls from "
            f"{num(facts['table'][2, 2], 2)} to {num(facts['errors'][2], 2)}. Data removes variance, not the bias of a wrong form."
        ),
        then={"step": 8},
    ),
]
