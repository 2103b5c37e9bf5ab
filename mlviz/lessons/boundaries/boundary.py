"""The Boundary view: one model, with a probe that looks inside it."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Stats, Text
from mlviz.figures.chart import plane
from mlviz.figures.handles import probe_handle
from mlviz.figures.palette import color
from mlviz.figures.words import count, named, num
from mlviz.lessons.boundaries.export import fit_lines, rows_lines, sources
from mlviz.lessons.boundaries.inside import LOOK, Probe
from mlviz.lessons.boundaries.models import MODELS, kind, probabilistic
from mlviz.lessons.boundaries.picture import accuracy, cautions, fitted, optimum, regions, shown, split_points
from mlviz.lessons.boundaries.settings import MODEL, SAMPLE, Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA
from mlviz.lessons.core.script import array, report, script


def probe_at(s: Settings, data: Dataset) -> Floats:
    """(1, 2), inside the picture."""
    return data.bounds.nearest(s.probe or data.bounds.at(0.35, 0.55))[None]


def _bars(p: Probe, steps: list[str]) -> Bars:
    certain = probabilistic(p.model.recipe)
    # A score's bar is empty at the far edge of the margin, −1, and full at the near edge, +1.
    shares = p.beliefs if certain else np.clip((p.scores + 1) / 2, 0, 1)
    values = [p.percent(k) if certain else num(each) for k, each in enumerate(p.beliefs)]
    values = [f"{step} → {value}" for step, value in zip(steps, values, strict=True)] if steps else values
    rows = zip(p.model.classes.tolist(), shares.tolist(), values, strict=True)
    return Bars([Bar(named(k, p.train.classes[k]), share, value, color(k)) for k, share, value in rows])


def draw(s: Settings) -> Scene:
    data, test = s.split()
    model, about, x = fitted(data, test, s.recipe()), MODELS[s.model], probe_at(s, data)
    scores = model.scores(np.r_[data.X, x])
    beliefs, predicted = model.beliefs(scores), model.classes[scores[:-1].argmax(axis=1)]
    right = predicted == data.y
    facts = {"train": accuracy(right[~test]), "test": accuracy(right[test])}
    stats = {"training": shown(facts["train"]), "test": shown(facts["test"])}

    probe = Probe(model, data.take(~test), x, model.features(x), scores[-1], beliefs[-1])
    inside = LOOK[s.model](probe)
    marks = [*regions(model, data.bounds)]
    if s.optimal and s.has_optimum:
        line, facts["optimal"] = optimum(s, data, test)
        marks.append(line)
        stats["optimal test"] = shown(facts["optimal"])
    marks += [*split_points(data, test), *inside.marks]

    trained = f" after {count(model.core.n_iter_, 'step')}" if s.model == "network" else ""
    prefix = "probability" if probabilistic(model.recipe) else "score"
    outputs = {f"{prefix} of {data.classes[k]}": beliefs[:-1, j] for j, k in enumerate(model.classes)}
    return Scene(
        plane(
            data,
            marks,
            f"The regions and boundary of {about.label}. Test accuracy: {shown(facts['test'])}.",
            equal=s.one_scale,
            handles=[probe_handle(x)],
        ),
        [
            Text(f"**{about.label}{trained}.** {about.idea}"),
            Text("Accuracy", "heading"),
            Stats(stats),
            Text(f"At the probe ({num(x[0, 0])}, {num(x[0, 1])})", "heading"),
            *inside.working,
            _bars(probe, inside.steps),
            *(cautions(model, data) or [Text(kind(model.recipe), "muted")]),
        ],
        caption=f"Drag the probe to look inside. The model saw {(~test).sum()} filled points, not the {test.sum()} hollow ones.",
        facts=facts | {"probe": beliefs[-1]},
        data=data,
        rows=lambda: data.frame(
            split=np.where(test, "test", "train"), predicted=np.array(data.classes)[predicted], **outputs
        ),
    )


def code(s: Settings) -> str:
    data, test = s.split()
    return script(
        rows_lines(data, test),
        sources([s.model]),
        fit_lines(s.recipe()),
        "beliefs = fit(X[train], y[train])\n"
        "right = np.unique(y[train])[beliefs(X).argmax(axis=1)] == y\n" + array("probe", probe_at(s, data)),
        report(
            train="right[train].mean()",
            **{"test": "right[test].mean()"} if test.any() else {},
            probe="beliefs(probe)[0]",
        ),
    )


VIEW = View(
    "boundary",
    "Boundary",
    draw,
    code,
    (*DATA, *MODEL, "degree", "stretch", "scale", "optimal"),
    more=SAMPLE,
)
