"""The Steps view: assign and update, one at a time."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, plane
from mlviz.figures.handles import center_handles, centers_after
from mlviz.figures.marks import curve, joined, points, rings, stroke
from mlviz.figures.palette import FAINT, INK
from mlviz.figures.words import count, num, tex
from mlviz.lessons.core.lesson import Action, Reel, Scene, View, reseed
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.kmeans.cells import cells
from mlviz.lessons.kmeans.ends import inertia_axis, units_hint
from mlviz.lessons.kmeans.settings import Settings
from mlviz.unsupervised.kmeans import Step, kmeans_steps

MAX_STEPS = 250  # that the player takes


def _history(s: Settings, X: Floats) -> tuple[tuple[Step, ...], list[int]]:
    """Every step, and which of them are played: a very long run skips to its last round."""
    steps = kmeans_steps(X, s.starting_centers(X))
    played = list(range(len(steps)))
    del played[MAX_STEPS - 3 : -2]
    return steps, played


def _shown(s: Settings, X: Floats) -> tuple[tuple[Step, ...], int]:
    steps, played = _history(s, X)
    return steps, s.current(played)


def _inertia_chart(steps: tuple[Step, ...], index: int) -> Chart:
    inertia = np.array([step.inertia for step in steps])
    marks = [
        curve(np.arange(len(steps)), inertia, FAINT, width=2),
        curve(np.arange(index + 1), inertia[: index + 1], INK, mode="lines+markers", marker={"size": 6}),
    ]
    return Chart(
        marks,
        Axis("step", (-0.5, len(steps) - 0.5)),
        inertia_axis(inertia[0]),
        f"Inertia falls from {num(inertia[0])} to {num(inertia[-1])}.",
    )


def _caption(steps: tuple[Step, ...], index: int, switched: int) -> str:
    if steps[index].phase == "update":
        return "**Update:** each centre moves to the mean of its points."
    if index == 0:
        return "**Assign:** each point joins its nearest starting centre. Press play, or drag a centre."
    if index == len(steps) - 1:
        return "**Converged:** no point changes its cluster. Press play to see how, or drag a centre."
    return f"**Assign:** {count(switched, 'ringed point')} found a nearer centre."


def _scene(s: Settings, data: Dataset, steps: tuple[Step, ...], index: int) -> Scene:
    step, k = steps[index], len(steps[0].centers)
    switched = step.labels != steps[max(index - 1, 0)].labels
    # The cells are those of the last assignment, so that points and cells always agree.
    assigned = steps[index - (step.phase == "update")]
    history = np.array([each.centers for each in steps[: index + 1]])
    trails = joined([history[:, j] for j in range(k)])
    marks = [
        *cells(assigned.centers, data.bounds),
        *points(data, step.labels),
        rings(data.X[switched], size=15),
        stroke(trails, INK, width=1.8, mode="lines+markers", marker={"size": 5}),
    ]
    sizes = np.bincount(step.labels, minlength=k)
    readout: list[Block] = [
        Formula(rf"J = \sum_i \|x_i - \mu_{{c_i}}\|^2 = {tex(step.inertia, 4)}"),
        Stats(
            {
                "inertia $J$": num(step.inertia, 4),
                "round": str((index + 1) // 2),
                "switched": str(switched.sum()),
            }
        ),
        _inertia_chart(steps, index),
        Text("Cluster sizes: " + ", ".join(f"[[{j}]]{size}" for j, size in enumerate(sizes)) + "."),
        Text(
            "A cluster is empty. Its centre stays put until it wins a point."
            if not sizes.all()
            else "Neither step can raise $J$, and the partitions are finitely many, so the search must stop.",
            "muted",
        ),
        *units_hint(s, data),
    ]
    description = f"k-means with {k} centres at step {index}: inertia {num(step.inertia)}."
    return Scene(
        plane(data, marks, description, equal=True, handles=center_handles(step.centers), brushes=()),
        readout,
        caption=_caption(steps, index, int(switched.sum())),
        facts={"inertia": step.inertia, "sizes": sizes.tolist(), "converged": index == len(steps) - 1},
        data=data,
        rows=lambda: data.frame(cluster=step.labels + 1),
    )


def draw(s: Settings) -> Reel:
    data = s.dataset(equal=True)
    steps, played = _history(s, data.X)
    return Reel(len(played), lambda index: _scene(s, data, steps, played[index]))


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    """Start again from the centres on screen, with this one moved."""
    steps, index = _shown(s, s.dataset().X)
    return {"centers": centers_after(steps[index].centers, name, x, y), "step": 0}


def code(s: Settings) -> str:
    data = s.dataset()
    return script(
        source_of(kmeans_steps),
        data_lines(data, labels=False) + "\n" + array("centers", s.starting_centers(data.X)),
        f"step = kmeans_steps(X, centers)[{_shown(s, data.X)[1]}]\n"
        + report(inertia="step.inertia", sizes="np.bincount(step.labels, minlength=len(centers))"),
    )


NEW_START = reseed("New starting centres", "start")
REWIND = Action("Undo my drags", lambda s: {"centers": ()}, when=lambda s: bool(s.centers))
VIEW = View(
    "steps", "Steps", draw, code, (*DATA, "k", "init", NEW_START, REWIND), more=MORE_DATA, on_drag=drag
)
