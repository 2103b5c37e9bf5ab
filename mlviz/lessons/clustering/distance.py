"""The Distance view: fuzzy c-means, where a cluster is what lies near a centre."""

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.marks import curve, joined, segments
from mlviz.figures.palette import INK, MUTED
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.clustering import shared
from mlviz.lessons.clustering.settings import Settings
from mlviz.lessons.core.lesson import Reel, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.unsupervised.fuzzy import FuzzyStep, fuzzy_steps, memberships
from mlviz.work import remember

Run = tuple[list[int], list[FuzzyStep]]  # the steps to show, after their numbers


@remember(4)
def _run(X: Floats, centers: Floats, m: float) -> Run:
    steps = fuzzy_steps(X, centers, m)
    numbers = shared.thinned(len(steps))
    return numbers, [steps[number] for number in numbers]


def _caption(step: FuzzyStep, last: bool) -> str:
    if step.converged:
        return "**Converged:** the centres have stopped. Drag the probe or a centre, or press play."
    if last:
        return "**Not converged:** the centres were still moving when the rounds ran out."
    if step.phase == "update":
        return "**Update:** each centre moves to the mean of all points, weighted by $u^m$."
    return "**Share:** each point divides itself among the centres, and the nearest gets most."


def _scene(s: Settings, data: Dataset, run: Run, index: int) -> Scene:
    numbers, steps = run
    step, probe, grid = steps[index], s.probe_in(data), Grid(data.bounds, 72, 54)
    field = memberships(cdist(step.centers, grid.points, "sqeuclidean"), s.m)
    at_probe = memberships(cdist(step.centers, [probe], "sqeuclidean"), s.m)[:, 0]
    largest, typical = field.max(axis=0), float(step.memberships.max(axis=1).mean())
    trails = joined(list(np.array([each.centers for each in steps[: index + 1]]).transpose(1, 0, 2)))
    marks = [
        shading(grid, field.argmax(axis=0), (largest * s.k - 1) / max(s.k - 1, 1)),
        contours(grid, largest, [0.75], MUTED, "membership 75%", width=1.2, dash="dash"),
        segments(np.tile(probe, (s.k, 1)), step.centers, INK, width=1, dash="dot"),
        *shared.blended(data, step.memberships),
        curve(trails[:, 0], trails[:, 1], INK, width=1.8),
    ]
    handles = [*shared.center_handles(step.centers), shared.probe_handle(probe)]
    readout: list[Block] = [
        Text("Fuzzy c-means: nearness to a centre", "heading"),
        Formula(
            rf"\begin{{aligned}}u_{{ij}} &\propto d_{{ij}}^{{-2/(m-1)}} = d_{{ij}}^{{-{tex(2 / (s.m - 1))}}}\\"
            rf"J &= \textstyle\sum_{{ij}} u_{{ij}}^m\, d_{{ij}}^2 = {tex(step.objective, 4)}\end{{aligned}}"
        ),
        Stats({"round": str((numbers[index] + 1) // 2), "mean largest share": pct(typical, 0)}),
        shared.history_chart(numbers, [each.objective for each in steps], index, "objective J"),
        Text("The probe's memberships" if s.k <= 3 else "The probe's largest memberships", "heading"),
        shared.share_bars(at_probe, "cluster"),
    ]
    description = f"Fuzzy c-means with {s.k} centres: objective {num(step.objective)}."
    return Scene(
        plane(data, marks, description, equal=True, handles=handles, brushes=()),
        readout,
        caption=_caption(step, index == len(steps) - 1),
        facts={
            "objective": step.objective,
            "typical": typical,
            "probe": at_probe.tolist(),
            "remoteness": float(
                cdist(step.centers, [probe]).min() / (np.ptp(step.centers, axis=0).max() or 1)
            ),
            "converged": step.converged,
        },
        data=data,
        rows=lambda: data.frame(**shared.share_columns(step.memberships, "membership")),
    )


def _current(s: Settings) -> tuple[int, FuzzyStep]:
    X = s.cloud().X
    numbers, steps = _run(X, s.starting_centers(X), s.m)
    index = min(s.step, len(steps) - 1)
    return numbers[index], steps[index]


def draw(s: Settings) -> Reel:
    data = s.cloud()
    run = _run(data.X, s.starting_centers(data.X), s.m)
    return Reel(len(run[0]), lambda index: _scene(s, data, run, index), seconds=0.5)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    return shared.dragged(lambda: _current(s)[1].centers, name, x, y)


def code(s: Settings) -> str:
    data = s.cloud()
    places = [array("centers", s.starting_centers(data.X)), array("probe", s.probe_in(data))]
    return script(
        source_of(fuzzy_steps),
        "\n".join([data_lines(data, labels=False), *places]),
        f"m = {s.m}\nstep = fuzzy_steps(X, centers, m)[{_current(s)[0]}]\n"
        + report(
            objective="step.objective",
            typical="step.memberships.max(axis=1).mean()",
            probe="memberships(cdist(step.centers, [probe], 'sqeuclidean'), m)[:, 0]",
        ),
    )


VIEW = View(
    "distance",
    "Distance",
    draw,
    code,
    (*DATA, "k", "m", shared.NEW_START),
    more=MORE_DATA,
    opens_with={"noise": 0.4},
    on_drag=drag,
)
