"""The Proof view: three axioms demand two different answers for one table."""

import numpy as np
from scipy.spatial.distance import squareform

from mlviz.figures.blocks import Column, Formula, Row, Text
from mlviz.figures.chart import Axis, Chart, Mark
from mlviz.figures.marks import dots, labels, rule
from mlviz.figures.palette import ALERT, INK, MUTED
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import array, report, script, source_of
from mlviz.lessons.kleinberg import panels
from mlviz.lessons.kleinberg.cases import EXAMPLES, LINE
from mlviz.lessons.kleinberg.settings import Settings
from mlviz.unsupervised.axioms import illegal_pairs, scale_past
from mlviz.unsupervised.kleinberg import Partition, cluster

# Any two tables would do. These give the two partitions for each method that can reach them.
D0, D1 = squareform(np.linspace(3, 4, 10)), LINE
APART, GAMMA = (0, 1, 2, 3, 4), (0, 0, 0, 1, 1)
ALPHA = scale_past(D0, D1)
# Left to right: the step that makes a demand, its axiom, its table and what f must return there.
DEMANDS = (
    (0, "richness", "d₀", D0, APART),
    (4, "consistency", "αd₁", ALPHA * D1, APART),
    (3, "scale invariance", "αd₁", ALPHA * D1, GAMMA),
    (1, "richness", "d₁", D1, GAMMA),
)
SUPPOSE = "Suppose that $f$ has all three axioms."
STEPS = (
    "**Richness:** some distances $d_0$ leave every point alone.",
    r"**Richness:** some distances $d_1$ give another partition, $\Gamma$.",
    rf"Multiply $d_1$ by $\alpha = {ALPHA:g}$, so that all of it lies beyond all of $d_0$.",
    r"**Scale invariance:** $\alpha d_1$ still gives $\Gamma$.",
    r"**Consistency:** from $d_0$ to $\alpha d_1$, only distances between clusters changed, and all grew. "
    "So every point stays alone.",
    "**Contradiction:** one table cannot have two answers.",
)


def _demands(side: int, step: int, real: dict[int, Partition]) -> Chart:
    """One side of the contradiction: two demands, and the axiom that makes them equal."""
    marks: list[Mark] = []
    ring = panels.ring(len(APART))
    for x, (at, axiom, name, _, wanted) in zip((-1.7, 1.7), DEMANDS[2 * side :], strict=False):
        if step < 2 <= at:  # α is not chosen yet
            continue
        due = step >= at
        marks += panels.graph(0.8 * ring + [x, 0], panels.asked(wanted) if due else None, 1.2 * ring + [x, 0])
        words = [f"f({name})", f"by {axiom}" if due else "", panels.spelled(wanted) if due else "?"]
        marks.append(labels([x] * 3, [2.25, 1.7, -1.7], words, [INK, MUTED, INK], size=16))
        if due and at in real:
            met = real[at] == wanted
            said = "✓ it does" if met else f"✗ it gives {panels.spelled(real[at])}"
            marks.append(labels([x], [-2.25], [said], MUTED if met else ALERT, size=15))
    signs = ["≠" * (side == 1 and step >= 5), "=" * (step >= 4 - side)]
    marks.append(labels([-3.5, 0], [0.1] * 2, signs, [ALERT, INK], size=36))
    across, up = Axis(range=(-3.7, 3.2), hidden=True), Axis(range=(-2.6, 2.6), hidden=True)
    return Chart(marks, across, up, "What the axioms demand of f on two tables.", equal=True, phone_height=18)


def _distances(step: int) -> Chart:
    tables = (D0, D1, ALPHA * D1)[: step + 1]
    places = np.array([(d, -row) for row, D in enumerate(tables) for d in squareform(D)]).reshape(-1, 2)
    marks = [dots(places, INK, "line-ns-open", 20), rule(x=D0.max())]
    across = Axis(
        "distance of each pair", (0.8, 45), log=True, ticks={d: str(d) for d in (1, 2, 4, 8, 16, 32)}
    )
    up = Axis("", (-2.6, 0.6), ticks={0: "d₀", -1: "d₁", -2: "αd₁"})
    return Chart(marks, across, up, "The scaled table lies wholly beyond the first.", phone_height=11)


def draw(s: Settings) -> Reel:
    method = EXAMPLES.get(s.suspect)
    real = {at: cluster(D, method).labels for at, _, _, D, _ in DEMANDS} if method else {}
    broken = sorted((at, axiom) for at, axiom, _, _, wanted in DEMANDS if real.get(at, wanted) != wanted)
    # Later steps rest on earlier ones, so only the first broken demand convicts an axiom.
    where, axiom = broken[0] if broken else (len(STEPS), "")
    checked = {at: answer for at, answer in real.items() if at <= where}
    facts = {"alpha": ALPHA, "illegal": len(illegal_pairs(D0, ALPHA * D1, APART)), "gives_up": axiom}
    if method:
        facts |= {"answers": [real[0], real[1], real[3]]}

    def at(frame: int) -> Scene:
        step = frame - 1  # frame 0 only supposes, so that the player counts as the proof does
        readout: list[Text | Formula] = [Text(SUPPOSE, "heading")]
        readout += [
            Text(f"{index + 1}. {line}", "bad" if index == where else "plain")
            for index, line in enumerate(STEPS[: step + 1])
        ]
        if method and step >= where:
            setting = {"distance": "r", "fraction": "β"}.get(method.rule, "k") + f" = {method.value:g}"
            why = f"With {setting} it escapes at step {where + 1}: it gives up **{axiom}**."
            readout.append(Text(why + " No table at all leaves five points alone." * method.fixes_k, "bad"))
        elif step == len(STEPS) - 1:
            readout.append(Formula(r"f(d_0) = f(\alpha d_1) = f(d_1) \ne f(d_0)"))
        return Scene(
            Column([Row([_demands(side, step, checked) for side in (0, 1)]), _distances(step)], (2, 1)),
            readout,
            caption=(SUPPOSE, *STEPS)[frame]
            if step < len(STEPS) - 1
            else "No method has all three. Press play to follow the proof.",
            facts=facts,
            rows=lambda: panels.pair_rows(d0=D0, d1=D1, scaled=ALPHA * D1),
        )

    return Reel(len(STEPS) + 1, at, seconds=2.5)


def code(s: Settings) -> str:
    method = EXAMPLES.get(s.suspect)
    tools = (scale_past, illegal_pairs)
    return script(
        *(panels.method_source(method, *tools) if method else [source_of(*tools)]),
        f"{array('d0', D0)}\n{array('d1', D1)}\nalpha = scale_past(d0, d1)\n"
        + report(alpha="alpha", illegal=f"len(illegal_pairs(d0, alpha * d1, {APART}))"),
        report(answers="[cluster(D, method).labels for D in (d0, d1, alpha * d1)]") if method else "",
    )


VIEW = View("proof", "Proof", draw, code, ("suspect",))
