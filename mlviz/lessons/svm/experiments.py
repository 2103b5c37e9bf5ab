"""Misconceptions about margins."""

from mlviz.figures.words import count, num, pct
from mlviz.lessons.core.lesson import Challenge, Experiment, Facts
from mlviz.lessons.svm.settings import LIMIT, Settings
from mlviz.supervised.svm import Unsolved, fit_svm

SMALL_C = 0.01
FEW = {"data": "blobs", "n": 20, "noise": 0.4}
# All of that sample but its support vectors, erased.
SPARE = tuple((row, 0, 0, -1) for row in range(20) if row not in (6, 9, 14))


def _margin_at_small_c(s: Settings) -> float:
    problem = s.problem(s.dataset(LIMIT))
    try:
        return fit_svm(problem.X, problem.y, SMALL_C).margin
    except Unsolved:
        return 0.0


def _narrower(s: Settings, facts: Facts) -> bool:
    plain = s.kernel == "linear" and s.margin == "soft"
    return plain and s.C > SMALL_C and facts["margin"] < 0.95 * _margin_at_small_c(s) < float("inf")


def _only_support_is_left(s: Settings, facts: Facts) -> bool:
    """Rows were only erased, only support vectors remain, and the line is that of the whole sample."""
    if not (s.edits and s.generated and s.kernel == "linear" and facts["points"] == facts["support"]):
        return False
    whole = s.problem(s.source([]))
    if any(edit.label >= 0 for edit in s.edits) or len(whole.y) > LIMIT:
        return False
    try:
        before, after = s.fit(whole), s.fit(s.problem(s.dataset(LIMIT)))
    except ValueError:
        return False
    return bool(abs(before.decision(whole.X) - after.decision(whole.X)).max() < 1e-6)


EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Experiment(
        "distance",
        "Is y f(x) a distance?",
        {"view": "line", "scale": 1},
        "The nearest point has some score y f(x). We are about to multiply w and b by 5. What becomes 5 times larger?",
        ["Its distance from the line", "Its y f(x)", "Both"],
        answer=1,
        then={"scale": 5},
        claim=lambda s, facts: s.scale != 1 and facts["functional"] > 0,
        explain=lambda s, facts: (
            f"Scaling by {num(s.scale)} took $y f(x)$ from {num(facts['geometric'])} to {num(facts['functional'])}, "
            f"but the line did not move: the distance $y f(x) / \\|w\\|$ is still {num(facts['geometric'])}. "
            "So the SVM fixes the scale, and shrinks $\\|w\\|$."
        ),
    ),
    Experiment(
        "every-point",
        "Does every point matter?",
        {"view": "margin", "margin": "hard", **FEW},
        "We are about to erase every point that has no ring, which is most of the data. What happens to the line?",
        ["It moves a lot", "It moves a little", "It does not move"],
        answer=2,
        then={"edits": SPARE},
        claim=_only_support_is_left,
        explain=lambda s, facts: (
            f"The {facts['support']} support vectors give the same line as all {s.n} points, with the same margin of "
            f"{num(facts['margin'])}. The others had $\\alpha_i = 0$, so they added nothing to $w = \\sum_i \\alpha_i y_i x_i$."
        ),
    ),
    Experiment(
        "large-c",
        "Does a large C regularise more?",
        {"view": "margin", "C": SMALL_C},
        "C is about to rise from 0.01 to 100. What happens to the band?",
        ["It widens", "It narrows", "It stays as it is"],
        answer=1,
        then={"C": 100},
        claim=_narrower,
        explain=lambda s, facts: (
            f"C is the price of slack, so a large C regularises **less**: the fit gives up width to avoid it. The "
            f"margin is {num(_margin_at_small_c(s))} at C = {SMALL_C}, and {num(facts['margin'])} at C = {s.C:g}."
        ),
    ),
    Experiment(
        "on-the-margin",
        "Do support vectors lie on the margin?",
        {"view": "dual", "margin": "hard", "noise": 0.3},
        "With this hard margin, every support vector is on a dashed line. The classes are about to overlap, with C = 0.1. Where will most be?",
        ["Still on the dashed lines", "Past their own dashed line", "Outside the band, on the right side"],
        answer=1,
        then={"margin": "soft", "C": 0.1, "noise": 0.9},
        claim=lambda s, facts: 2 * facts["inside"] > facts["free"] + facts["capped"],
        explain=lambda s, facts: (
            f"Of {count(facts['free'] + facts['capped'], 'support vector')}, {facts['inside']} have crossed their "
            f"own edge of the band, {facts['wrong']} of them to the wrong side. Any point with slack has "
            "$\\alpha = C$. Only those with $0 < \\alpha < C$ must lie on an edge."
        ),
    ),
    Challenge(
        "widest",
        "Find the widest margin by hand",
        {"view": "line", "best": False},
        "Drag the two handles until your geometric margin is at least 95% of the optimum. Leave the points as they are.",
        claim=lambda s, facts: (
            s.has({"data": "blobs", "n": 40, "noise": 0.3, "classes": 2, "seed": 1, "edits": ()})
            and facts["separable"]
            and facts["geometric"] >= 0.95 * facts["best"]
        ),
        explain=lambda s, facts: (
            f"Your margin of {num(facts['geometric'])} is {pct(facts['geometric'] / facts['best'], 0)} of the optimum. "
            "The best line is equally far from the nearest point of each class, and no turn can move it further from both."
        ),
        solution={"line": (0.106, -1.8, -0.438, 1.8), "best": True},
    ),
    Challenge(
        "xor",
        "Separate XOR with a plane",
        {"view": "kernel", "data": "xor", "noise": 0.25},
        "No line separates these classes. Find three features in which a plane gets every point right, leaving the data as it is.",
        claim=lambda s, facts: (
            s.has({"data": "xor", "n": 200, "noise": 0.25, "classes": 2, "show": "lift", "edits": ()})
            and s.lift != "bowl"
            and facts["wrong"] == 0
        ),
        explain=lambda s, facts: (
            f"The product $x_1 x_2$ is positive at one class's blobs and negative at the other's, and a plane parts all "
            f"{facts['points']} points. The model is still linear in $w$: only the features are curved."
        ),
        solution={"lift": "saddle"},
    ),
]
