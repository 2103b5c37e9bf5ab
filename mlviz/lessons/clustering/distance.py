"""The Distance view: fuzzy c-means, where a cluster is what lies near a centre."""

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Stats, Text, aligned
from mlviz.figures.chart import plane
from mlviz.figures.field import Grid, contours, shading
from mlviz.figures.handles import center_handles, probe_handle
from mlviz.figures.marks import joined, segments, stroke
from mlviz.figures.palette import INK, MUTED
from mlviz.figures.words import num, pct, tex
from mlviz.lessons.clustering import soft
from mlviz.lessons.clustering.settings import Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import report, script, source_of
from mlviz.unsupervised.fuzzy import FuzzyStep, fuzzy_steps, memberships


def _caption(step: FuzzyStep, last: bool) -> str:
    if step.converged:
        return "**Converged:** the centres have stopped. Drag the probe or a centre, or press play."
    if last:
        return "**Not converged:** the centres were still moving when the rounds ran out."
    if step.phase == "update":
        return "**Update:** each centre moves to the mean of all points, weighted by $u^m$."
    return "**Share:** each point divides itself among the centres, and the nearest gets most."


def _scene(s: Settings, data: Dataset, run: soft.Run[FuzzyStep], index: int) -> Scene:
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
        *soft.blended(data, step.memberships),
        stroke(trails, INK, width=1.8),
    ]
    handles = [*center_handles(step.centers), probe_handle(probe)]
    readout: list[Block] = [
        Text("Fuzzy c-means: nearness to a centre", "heading"),
        aligned(
            rf"u_{{ij}} &\propto d_{{ij}}^{{-2/(m-1)}} = d_{{ij}}^{{-{tex(2 / (s.m - 1))}}}",
            rf"J &= \textstyle\sum_{{ij}} u_{{ij}}^m\, d_{{ij}}^2 = {tex(step.objective, 4)}",
        ),
        Stats({"round": str((numbers[index] + 1) // 2), "mean largest share": pct(typical, 0)}),
        soft.history_chart(numbers, [each.objective for each in steps], index, "objective J"),
        Text("The probe's memberships" if s.k <= 3 else "The probe's largest memberships", "heading"),
        soft.share_bars(at_probe, "cluster", certain=bool((step.centers == probe).all(axis=1).any())),
    ]
    remoteness = cdist(step.centers, [probe]).min() / (np.ptp(step.centers, axis=0).max() or 1)
    description = f"Fuzzy c-means with {s.k} centres: objective {num(step.objective)}."
    return Scene(
        plane(data, marks, description, equal=True, handles=handles, brushes=()),
        readout,
        caption=_caption(step, index == len(steps) - 1),
        facts={
            "objective": step.objective,
            "typical": typical,
            "probe": at_probe.tolist(),
            "remoteness": float(remoteness),
            "converged": step.converged,
        },
        data=data,
        rows=lambda: data.frame(**soft.share_columns(step.memberships, "membership")),
    )


PLAYER = soft.Player(fuzzy_steps, "m", _scene, seconds=0.5)


def code(s: Settings) -> str:
    start, number = PLAYER.start_lines(s)
    return script(
        source_of(fuzzy_steps),
        start,
        f"m = {s.m}\nstep = fuzzy_steps(X, centers, m)[{number}]\n"
        + report(
            objective="step.objective",
            typical="step.memberships.max(axis=1).mean()",
            probe="memberships(cdist(step.centers, [probe], 'sqeuclidean'), m)[:, 0]",
        ),
    )


VIEW = View(
    "distance",
    "Distance",
    PLAYER.draw,
    code,
    (*DATA, "k", "m", soft.NEW_START),
    more=MORE_DATA,
    opens_with={"noise": 0.4},
    on_drag=PLAYER.drag,
)
