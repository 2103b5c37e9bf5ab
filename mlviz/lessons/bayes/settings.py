"""What can be set in the lesson on Bayes' theorem."""

from dataclasses import dataclass

from mlviz.lessons.core import settings as core
from mlviz.lessons.core.settings import choice, code, numbers, slider, table_choice, toggle, whole

HEALTHY, ILL = 0, 1
STATES = ("healthy", "ill")
RAREST = 0.0001
COSTS = (0.01, 100.0)
MAX_TESTS = 12
MAX_ATTRIBUTES = 20


@dataclass(frozen=True)
class Settings(core.Settings):
    prior: float = slider(
        "Prevalence",
        0.01,
        RAREST,
        1,
        log=True,
        when=lambda s: not (s.never and s.view == "evidence"),
        help="The prior P(ill): the share of people who are ill, before any test.",
    )
    sensitivity: float = slider(
        "Sensitivity", 0.9, 0, 1, step=0.01, help="P(+ | ill): the share of the ill who test positive."
    )
    fpr: float = slider(
        "False-positive rate",
        0.09,
        0,
        1,
        step=0.001,
        help="P(+ | healthy): the share of the healthy who test positive. It is 1 − specificity.",
    )
    among: str = choice(
        "Count among",
        "positive",
        {"all": "Everyone", "ill": "Ill", "positive": "Positive"},
        help="The denominator: everyone for P(ill), the ill for P(+ | ill), the positives for P(ill | +).",
    )
    people: str = choice(
        "People",
        "1000",
        {"100": "100", "1000": "1,000", "10000": "10,000"},
        help="How many are drawn. No probability depends on it.",
    )

    joint: tuple[float, ...] = numbers((0.57, 0.17, 0.06, 0.03, 0.08, 0.09), (6,), low=0, high=1)
    given: str = choice(
        "Condition on",
        "x",
        {"x": "Temperature", "y": "Health"},
        help="The variable that is known. The mosaic is cut by it first.",
    )
    dependence: float = slider(
        "Dependence kept",
        1,
        0,
        1,
        step=0.01,
        reset_by=("joint",),
        when=lambda s: s.experiment != "independence",  # it would solve that challenge
        help="Blends your table (1) with the independent one (0). The marginals stay as they are.",
    )

    results: str = code("ppnppp", rf"[pn]{{1,{MAX_TESTS}}}")
    correlation: float = slider(
        "Correlation of tests",
        0,
        0,
        1,
        step=0.01,
        help="The chance that a test only repeats the last result. At 0 the tests are independent, given health.",
    )
    cost: float = slider(
        "Cost of a miss",
        4,
        *COSTS,
        log=True,
        help="The cost of leaving an ill person untreated, where treating a healthy one costs 1.",
    )
    never: bool = toggle("Prior of exactly 0", False, help="Start out certain that the person is healthy.")
    odds: bool = toggle("Log-odds scale", False, help="On this scale, equal evidence makes equal steps.")

    table: str = table_choice("weather")
    alpha: float = slider(
        "Smoothing α", 0, 0, 5, step=0.1, help="Added to every count. 0 is no smoothing, and 1 is Laplace's."
    )
    uniform: bool = toggle("Equal priors", False, help="Ignore how common each class is in the table.")
    row: int = whole("Row", 0, 0, 1_000_000, reset_by=("table",))  # from 1; 0 is the table's opening case
    # Each attribute's value, by position. Empty means the values of `row`.
    case: tuple[int, ...] = numbers(
        (), range(MAX_ATTRIBUTES + 1), low=0, high=99, whole=True, reset_by=("table", "row")
    )
