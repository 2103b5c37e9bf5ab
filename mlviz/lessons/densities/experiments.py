"""Misconceptions about densities, posteriors and error."""

from mlviz.figures.words import named, num, pct, plain, unsure
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.densities.settings import Settings
from mlviz.lessons.densities.worlds import GAUSSIAN_BAYES_ERROR

A, B = named(0, "A"), named(1, "B")

EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "crossing",
        "Is the boundary where the densities cross?",
        {"view": "hand"},
        f"The densities cross at 1. {A} is about to become nine times as common as {B}. Where does the threshold go?",
        ["It stays at 1", "Towards A", "Towards B"],
        answer=2,
        then={"prior": 0.9},
        claim=lambda s, facts: s.sd_a == s.sd_b and s.mean_a < s.mean_b and s.prior > 0.5,
        explain=lambda s, facts: (
            f"The dotted densities still cross at {num((s.mean_a + s.mean_b) / 2)}, but the decision compares "
            f"density **times prior**. The common class takes ground from the rare one, up to "
            f"{num(facts['thresholds'][0])}."
        ),
    ),
    Experiment(
        "above-one",
        "Can a density exceed 1?",
        {"view": "one", "data": "penguins"},
        "Next come iris petal widths in cm, where one species hardly varies. How high can its curve p(x | y) reach?",
        ["It stays under 1", "Exactly 1", "Above 1"],
        answer=2,
        then={"data": "iris", "x": "petal-width", "probe": (0.25,)},
        claim=lambda s, facts: facts["densities"].max() > 1.01,
        explain=lambda s, facts: (
            f"At the probe it is **{num(facts['densities'].max())}**. A density is probability per unit of $x$. "
            "Only the area under it must be 1, so a narrow class is a tall one. In a unit ten times smaller it "
            f"would read {num(facts['densities'].max() / 10)}."
        ),
    ),
    Experiment(
        "confident",
        "Does confident mean typical?",
        {"view": "one", "data": "iris", "x": "sepal-width", "probe": (3.0,)},
        "A flower arrives with a sepal 4.8 cm wide, wider than any in the data. How sure will the model be of its species?",
        ["Unsure: about a third each", "Over 95% sure", "It gives no answer"],
        answer=1,
        then={"probe": (4.8,)},
        claim=lambda s, facts: facts["outside"] and facts["posterior"].max() > 0.95,
        explain=lambda s, facts: (
            f"It says {plain(facts['decision'])} with {unsure(facts['posterior'].max())}, though no row lies this far "
            f"out. A posterior only compares the classes, however badly all of them fit. Whether $x$ is typical "
            f"shows in the denominator: $p(x)$ is {num(facts['evidence'], 2)}."
        ),
    ),
    Experiment(
        "more-data",
        "Does more data remove all error?",
        {"view": "two", "data": "gaussian", "model": "shared", "n": 12, "seed": 3},
        "The model is exactly right for this population. With 2,000 points instead of 12, how many will it get wrong?",
        ["None", "Under 1%", "Several per cent"],
        answer=2,
        then={"n": 2000},
        claim=lambda s, facts: (
            (s.data, s.model) == ("gaussian", "shared")
            and s.n >= 500
            and not (s.edits or s.priors)
            and facts["error"] > 0.03
        ),
        explain=lambda s, facts: (
            f"{pct(facts['error'])} of these {s.n:,}. Data pins down the densities, but they **overlap**: even the "
            f"true ones are wrong {pct(GAUSSIAN_BAYES_ERROR)} of the time in the long run, the Bayes error. Only better features can "
            "lower it."
        ),
    ),
    Experiment(
        "easy-points",
        "Can easy points do harm?",
        {"view": "versus", "data": "gaussian"},
        f"Some of {B} is about to move far to the right, deep into its own side. Which classifier gets worse?",
        ["Neither", "LDA", "Logistic regression", "Both"],
        answer=1,
        then={"data": "subgroup"},
        claim=lambda s, facts: (
            s.data == "subgroup"
            and not s.edits
            and facts["test_errors"][-1, 0] > 2 * facts["test_errors"][-1, 1]
        ),
        explain=lambda s, facts: (
            f"A generative model must explain every point, so the far ones drag the mean of {B}, and the line with it: "
            f"{pct(facts['test_errors'][-1, 0])} test error. Logistic regression all but ignores points that it "
            f"already gets right, and has {pct(facts['test_errors'][-1, 1])}."
        ),
    ),
    Challenge(
        "same-mean",
        "Tell apart two classes with one mean",
        {"view": "hand"},
        "Give both classes the same mean and keep the prior at 0.5. Can you still get the Bayes error under 25%?",
        claim=lambda s, facts: s.mean_a == s.mean_b and s.prior == 0.5 and facts["error"] < 0.25,
        explain=lambda s, facts: (
            f"Width alone tells them apart: the narrow class wins between {num(facts['thresholds'][0])} and "
            f"{num(facts['thresholds'][1])}, and the wide one in both tails. The error is {pct(facts['error'])}. "
            "A single threshold cannot do as well."
        ),
        solution={"mean_a": 1, "mean_b": 1, "sd_a": 0.5, "sd_b": 2.5},
    ),
]
