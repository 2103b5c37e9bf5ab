"""The Scorecard view: methods against axioms, with an argument or a counterexample behind each cell."""

import numpy as np

from mlviz.figures.blocks import Block, Buttons, Cell, Column, Row, Table, Text, aligned
from mlviz.figures.palette import color
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.script import array, report, script
from mlviz.lessons.core.settings import LAST
from mlviz.lessons.kleinberg import panels
from mlviz.lessons.kleinberg.cases import ARGUMENTS, EXAMPLES, FAILURES, case_of
from mlviz.lessons.kleinberg.settings import AXIOMS, METHODS, Settings
from mlviz.unsupervised.axioms import together
from mlviz.unsupervised.kleinberg import cluster, pairs_of


def _cell(s: Settings, method: str, axiom: str) -> Cell:
    holds = axiom in ARGUMENTS[method]
    return Cell(
        "✓ holds" if holds else "✗ fails",
        tone="good" if holds else "bad",
        fill="" if holds else color(4, 0.12),
        chosen=(method, axiom) == (s.method, s.axiom),
        sets={"method": method, "axiom": axiom, "step": LAST},
        label=f"{METHODS[method]}: {AXIOMS[axiom]} {'holds' if holds else 'fails'}",
    )


def _reason(s: Settings) -> list[Block]:
    name = f"{METHODS[s.method]}: {AXIOMS[s.axiom].lower()}"
    if s.axiom in FAILURES[s.method]:
        return [Text(f"**{name} fails.**", "bad"), Text(FAILURES[s.method][s.axiom])]
    only = Text("That argument is the proof. The example only shows it at work.", "muted")
    return [Text(f"**{name} holds.**", "good"), Text(ARGUMENTS[s.method][s.axiom]), only]


def draw(s: Settings) -> Reel:
    method, case = EXAMPLES[s.method], case_of(s.method, s.axiom)
    found, n = cluster(case.after, method), len(case.after)
    met = found.labels == case.wanted
    card = Table(
        ["", *AXIOMS.values()],
        [[label, *(_cell(s, name, axiom) for axiom in AXIOMS)] for name, label in METHODS.items()],
    )
    left: list[Block]
    if case.before is None:
        wish = panels.table(np.where(together(case.wanted), "near", "far"), case.wanted)
        left = [panels.picture("The target", n, panels.asked(case.wanted)), wish]
        first = f"Take a target with {max(case.wanted) + 1} clusters."
        given, result, changed, tables = r"\text{target}", "d", [], {"after": case.after}
    else:
        start = cluster(case.before, method)
        left = [panels.picture("Before: d", n, start), panels.table(case.before, start.labels)]
        first = f"On $d$ the method {panels.working(method, case.before, start)}."
        given, result, tables = "f(d)", "d'", {"before": case.before, "after": case.after}
        changed = [
            pair for pair in pairs_of(n) if s.axiom != "scale" and case.after[pair] != case.before[pair]
        ]
    outcome = "as the axiom demands" if met else "**not** what the axiom demands"
    last = f"Now the method {panels.working(method, case.after, found)}: {panels.spelled(found.labels)}, {outcome}."
    story = [first, case.change, last]

    def at(step: int) -> Scene:
        title = "What the method returns" if case.before is None else "After: d′"
        right: list[Block] = [
            panels.picture(title, n, found if step == 2 else None),
            panels.table(case.after, case.wanted, marked=changed)
            if step
            else panels.table(np.full((n, n), "?"), None),
        ]
        answer = panels.braced(found.labels) if step == 2 else r"\;?"
        readout = [
            *_reason(s),
            aligned(f"{given} &= {panels.braced(case.wanted)}", f"f({result}) &= {answer}"),
            *(Text(line) for line in story[: step + 1]),
            Buttons({"Try this case by hand": case.by_hand}),
        ]
        return Scene(
            Column([card, Row([Column(left), Column(right)])]),
            readout,
            caption="Press a cell. No row has all of the first three." if step == 2 else story[step],
            facts={"found": found.labels, "wanted": case.wanted, "met": met, "level": found.level},
            rows=lambda: panels.pair_rows(**tables),
        )

    return Reel(len(story), at, seconds=2)


def code(s: Settings) -> str:
    case = case_of(s.method, s.axiom)
    wanted = f"wanted = {case.wanted}"
    if case.before is not None:
        wanted = f"{array('before', case.before)}\nwanted = cluster(before, method).labels"
    return script(
        *panels.method_source(EXAMPLES[s.method]),
        f"{wanted}\n{array('D', case.after)}\nfound = cluster(D, method)\n"
        + report(wanted="wanted", found="found.labels", level="found.level"),
    )


VIEW = View("scorecard", "Scorecard", draw, code, ("method", "axiom"), opens_with={"method": "kmeans"})
