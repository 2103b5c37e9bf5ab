"""The Restarts view: where many starts end, random against k-means++."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Floats, Ints
from mlviz.figures.blocks import Bar, Bars, Block, Buttons, Changes, Column, Formula, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import dots
from mlviz.figures.palette import INK, MUTED
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.core.settings import SEEDS
from mlviz.lessons.kmeans.ends import inertia_axis, left_to_right, picture, units_hint
from mlviz.lessons.kmeans.settings import INITS, SEEDINGS, Settings
from mlviz.unsupervised.kmeans import Step, run_from_seed
from mlviz.work import progress, remember

RUNS = 50  # of each kind
CLOSE = 1.01  # a run within 1% of the least inertia counts as reaching it
LOOKS = {"random": (MUTED, "circle-open", 11), "plus": (INK, "diamond", 6.5)}  # one fits inside the other


@dataclass(frozen=True, eq=False)
class Batch:
    runs: list[Step]
    inertia: Floats
    order: Ints  # the runs from best to worst


@remember(8)
def _batches(X: Floats, k: int, first: int) -> dict[str, Batch]:
    batches: dict[str, Batch] = {}
    for init, seeding in SEEDINGS.items():
        runs = []
        for i in range(RUNS):
            progress((len(batches) + i / RUNS) / len(SEEDINGS), "Restarting k-means")
            runs.append(run_from_seed(X, k, seeding, first + i))
        inertia = np.array([run.inertia for run in runs])
        batches[init] = Batch(runs, inertia, np.argsort(inertia, kind="stable"))
    return batches


def _first(s: Settings) -> int:
    """Starts come in blocks, and the one on show is the block that holds the picked start."""
    return s.start - s.start % RUNS


def _staircase(s: Settings, batches: dict[str, Batch]) -> Chart:
    marks = [
        dots(np.c_[1 : RUNS + 1, batch.inertia[batch.order]], *LOOKS[init], name=INITS[init])
        for init, batch in batches.items()
    ]
    mine, picked = batches[s.init], s.start % RUNS
    rank = mine.order.tolist().index(picked) + 1
    handle = Handle("run", rank, mine.inertia[picked], "The picked run", look="probe", anywhere=True, nudge=1)
    worst = max(batch.inertia.max() for batch in batches.values())
    return Chart(
        marks,
        Axis("runs, from best to worst", (0, RUNS + 1)),
        inertia_axis(worst, "final inertia J"),
        f"The final inertia of {RUNS} random and {RUNS} k-means++ starts. Each level is a local minimum.",
        handles=[handle],
    )


def _odds(init: str, hits: int) -> list[Block]:
    """The chance that ten starts all miss, with the share of hits as an estimate."""
    if hits in (0, RUNS):
        which = "Every" if hits else "No"
        return [Text(f"{which} {INITS[init].lower()} start got there this time.", "muted")]
    miss = 1 - hits / RUNS
    return [
        Formula(rf"P(\text{{10 starts all miss}}) \approx {miss:.2f}^{{10}} = {tex(miss**10, 2)}"),
        Text(f"One {INITS[init].lower()} start misses {pct(miss, 0)} of the time: keep the best of several."),
    ]


def draw(s: Settings) -> Scene:
    data = s.dataset(equal=True)
    batches = _batches(data.X, s.k, _first(s))
    picked = left_to_right(batches[s.init].runs[s.start % RUNS])
    best = left_to_right(min((b.runs[b.order[0]] for b in batches.values()), key=lambda run: run.inertia))
    hits = {init: int((batch.inertia <= CLOSE * best.inertia).sum()) for init, batch in batches.items()}
    pictures = [
        picture(data, picked, f"{INITS[s.init]} start {s.start}: J = {num(picked.inertia, 4)}"),
        picture(data, best, f"Best of all {2 * RUNS}: J = {num(best.inertia, 4)}", editable=False),
    ]
    readout = [
        Stats({"this run's $J$": num(picked.inertia, 4), "least $J$ found": num(best.inertia, 4)}),
        Buttons({"Replay this run": {"view": "steps", "start": s.start, "centers": (), "step": 0}}),
        Text("Runs that end within 1% of the least", "heading"),
        Bars([Bar(INITS[init], n / RUNS, f"{n} of {RUNS}", LOOKS[init][0]) for init, n in hits.items()]),
        *_odds(s.init, hits[s.init]),
        Text("Every run has converged. Even the least $J$ found need not be the least possible.", "muted"),
        *units_hint(s, data),
    ]
    return Scene(
        Column([Row(pictures), _staircase(s, batches)], (4, 3)),
        readout,
        caption="Each level of the staircase is a local minimum. **Click a run** to see where it ended.",
        facts={"inertia": picked.inertia, "best": best.inertia, "hits": list(hits.values())},
        data=data,
        rows=lambda: data.frame(**{"cluster": picked.labels + 1, "cluster in the best run": best.labels + 1}),
    )


def pick(s: Settings, name: str, x: float, y: float) -> Changes:
    """The run of this rank whose inertia is nearer. Where both kinds end alike, the kind stays."""
    batches = _batches(s.dataset(equal=True).X, s.k, _first(s))
    rank = min(max(round(x), 1), RUNS) - 1
    gap = {init: abs(batch.inertia[batch.order[rank]] - y) for init, batch in batches.items()}
    init = min(gap, key=lambda init: (gap[init], init != s.init))
    return {"init": init, "start": _first(s) + int(batches[init].order[rank])}


def code(s: Settings) -> str:
    return script(
        source_of(run_from_seed, *SEEDINGS.values()),
        data_lines(s.dataset(), labels=False),
        f"""
        seeds = range({_first(s)}, {_first(s) + RUNS})
        J = np.array([
            [run_from_seed(X, {s.k}, seeding, seed).inertia for seed in seeds]
            for seeding in (random_centers, plus_plus_centers)
        ])
        """,
        report(
            inertia=f"J[{list(SEEDINGS).index(s.init)}, {s.start % RUNS}]",
            best="J.min()",
            hits=f"(J <= {CLOSE} * J.min()).sum(axis=1)",
        ),
    )


NEW_STARTS = Action(f"{2 * RUNS} new starts", lambda s: {"start": (s.start + RUNS) % SEEDS})
VIEW = View(
    "restarts",
    "Restarts",
    draw,
    code,
    (*DATA, "k", "init", NEW_STARTS),
    more=MORE_DATA,
    opens_with={"start": 0},
    on_drag=pick,
)
