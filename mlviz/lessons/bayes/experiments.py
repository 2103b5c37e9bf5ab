"""Misconceptions about evidence."""

from math import isclose

from mlviz.figures.words import count, num, pct
from mlviz.lessons.bayes.settings import HEALTHY, ILL, Settings
from mlviz.lessons.bayes.wording import chance
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.core.settings import LAST

OVERCAST_DAY = (0, 1, 0, 1)  # overcast, hot, high humidity, windy
NO = 0


def _same_test(s: Settings) -> bool:
    return (s.prior, s.sensitivity, s.fpr) == (0.01, 0.9, 0.09)


def _vetoed(s: Settings, facts: Facts) -> bool:
    """The last three attributes all favour "no", and the first rules it out."""
    chosen = s.table == "weather" and s.case == OVERCAST_DAY
    return chosen and len(facts["factors"]) == 5 and bool(facts["posterior"][NO] == 0)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "base-rate",
        "A 90% test means 90% ill",
        {"view": "population", "among": "all"},
        "1% of people are ill. A test finds 90% of them, and wrongly flags 9% of the healthy. "
        "You test positive. How likely are you to be ill?",
        ["About 90%", "About 50%", "About 9%"],
        2,
        explain=lambda s, facts: (
            f"It is {chance(facts['posterior'])}. The healthy are so many that their {facts['counts'][HEALTHY]} false "
            f"alarms swamp the {facts['counts'][ILL]} true ones. The 90% counts among the ill; "
            "your question counts among the positives."
        ),
        claim=lambda s, facts: _same_test(s),
        then={"among": "positive"},
    ),
    Challenge(
        "better-test",
        "Build a test worth believing",
        {"view": "population"},
        "Keep the prevalence at 1%, and change just one of the test's two rates, "
        "so that a positive result means ill at least half the time.",
        claim=lambda s, facts: (
            s.prior == 0.01 and (s.sensitivity == 0.9 or s.fpr == 0.09) and facts["posterior"] >= 0.5
        ),
        explain=lambda s, facts: (
            f"A false-positive rate of {pct(s.fpr)} gives {chance(facts['posterior'])}. Even perfect sensitivity "
            f"would reach only {chance(0.01 / (0.01 + 0.09 * 0.99))} at the old rate: for a rare illness, "
            "the false alarms decide."
        ),
        solution={"fpr": 0.005},
    ),
    Challenge(
        "independence",
        "Make a symptom useless",
        {"view": "joint"},
        "Drag the cuts so that temperature tells nothing about health. Keep 20% of people ill.",
        claim=lambda s, facts: (
            facts["independent"]
            and s.dependence == 1
            and isclose(facts["p_y"][ILL], 0.2, abs_tol=1e-6)
            and min(facts["p_x"]) > 0
        ),
        explain=lambda s, facts: (
            "Independence does not mean equal cells, or 50:50. It means that every temperature has the same "
            f"share of the ill, {pct(facts['p_y'][ILL], 0)}, so the posterior equals the prior."
        ),
        solution={"joint": (0.48, 0.2, 0.12, 0.12, 0.05, 0.03)},
    ),
    Experiment(
        "retest",
        "A retest settles it",
        {"view": "evidence", "results": "p", "correlation": 0.8, "cost": 1},
        "One positive gives 9%. Four times in five, a retest merely repeats the last result. "
        "Two retests are positive too. Now how likely is illness?",
        ["Over 90%", "About 50%", "Under 15%"],
        2,
        explain=lambda s, facts: (
            f"It is {chance(facts['beliefs'][-1])}, where independent tests would give {chance(facts['if_independent'])}. "
            "Whatever fooled the first test probably fools the next, so a repeat is expected of the healthy "
            "too. Lower the correlation and watch."
        ),
        claim=lambda s, facts: (
            _same_test(s)
            and s.results == "ppp"
            and len(facts["beliefs"]) == 4
            and 0 < facts["beliefs"][-1] < 0.15
        ),
        then={"results": "ppp", "step": LAST},
    ),
    Experiment(
        "zero-prior",
        "Enough evidence beats any prior",
        {"view": "evidence", "results": "p", "never": True, "step": 0},
        "A doctor's prior for this illness is exactly 0. Ten independent tests come back positive. "
        "What does the doctor believe then?",
        ["Almost surely ill", "About 50%", "Still exactly 0"],
        2,
        explain=lambda s, facts: (
            f"Each positive multiplies the odds by {num(s.sensitivity / s.fpr)}, and after "
            f"{count(len(facts['beliefs']) - 1, 'test')} 0 is still 0. Any prior above 0 would give way in the end: "
            "turn off “Prior of exactly 0” under More."
        ),
        claim=lambda s, facts: (
            s.never
            and "n" not in s.results
            and s.correlation == 0
            and s.sensitivity > s.fpr > 0
            and len(facts["beliefs"]) > 1
        ),
        then={"results": "p" * 10, "step": LAST},
    ),
    Experiment(
        "veto",
        "Three factors outvote one",
        {"view": "naive", "case": OVERCAST_DAY, "step": 0},
        "Hot, humid and windy each speak for “no” play. The day is also overcast, as no “no” day was. "
        "Without smoothing, what is P(no)?",
        ["Over 50%", "About 25%", "Exactly 0"],
        2,
        explain=lambda s, facts: (
            "Factors multiply; they do not vote. No “no” day was overcast, so that factor is 0, and five days "
            "of data claim certainty. Raise the smoothing α to 1 and the other attributes count again."
        ),
        claim=_vetoed,
        then={"step": LAST},
    ),
]
