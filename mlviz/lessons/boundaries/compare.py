"""The Compare view: all nine models on the same rows."""

from typing import Any

import numpy as np

from mlviz.arrays import BadInput
from mlviz.figures.blocks import Cell, Table, Text
from mlviz.figures.sheet import Panel
from mlviz.figures.words import count, plain
from mlviz.lessons.boundaries.export import fit_lines, rows_lines, sources
from mlviz.lessons.boundaries.models import MODELS, parametric, probabilistic
from mlviz.lessons.boundaries.picture import accuracy, fitted, optimum, regions, shown, thumbnails
from mlviz.lessons.boundaries.settings import SAMPLE, Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA
from mlviz.lessons.core.script import report, script
from mlviz.work import progress

LIMIT = 600
SHORT = {"forest": "Forest", "network": "Network"}
SLOW = ("forest", "network")  # they take longer than the other seven together, so they sit out a drag


def _title(s: Settings, name: str) -> str:
    svm = f"RBF, γ = {s.gamma:.3g}" if s.kernel == "rbf" else "linear"
    depth = f"depth {s.depth}"
    detail = {
        "knn": f"k = {s.k}",
        "tree": depth,
        "forest": depth,
        "svm": svm,
        "network": count(s.units, "unit"),
    }
    return SHORT.get(name, MODELS[name].label) + (f", {detail[name]}" if name in detail else "")


def _row(s: Settings, name: str, share: float | None, best: float | None) -> list[str | Cell]:
    about, recipe = MODELS[name], s.recipe(name)
    score = Cell(f"**{shown(share, 0)}**", tone="good") if best and share == best else shown(share, 0)
    return [
        Cell(
            SHORT.get(name, about.label),
            sets={"view": "boundary", "model": name},
            label=f"Open {about.label}",
        ),
        *("✓" if has else "–" for has in (about.generative, probabilistic(recipe), parametric(recipe))),
        "…" if s.draft and name in SLOW else score,
    ]


def draw(s: Settings) -> Scene:
    data, test = s.split(LIMIT)
    fitted(data, test, s.recipe("tree"))  # rows that no model can use get one sentence, not nine
    ideal = [optimum(s, data, test)[0]] if s.optimal and s.has_optimum else []

    nodes = 28 if s.draft else 40
    panels, predicted, faults = [], {}, []
    facts: dict[str, Any] = {}
    for done, (name, about) in enumerate(MODELS.items()):
        progress(done / len(MODELS), f"Fitting {about.label}")
        if s.draft and name in SLOW:
            panels.append(Panel(f"{SHORT[name]}: let go to fit", ideal))
            continue
        try:
            model = fitted(data, test, s.recipe(name))
            marks, predicted[name] = regions(model, data.bounds, nodes, 1.5), model.predict(data.X)
            facts[name] = accuracy(predicted[name][test] == data.y[test])
            title = "Network, cut short" if model.stopped_early else _title(s, name)
        except BadInput as cause:
            marks, title = [], f"{about.label}: no fit"
            faults.append(Text(f"{about.label}: {plain(str(cause))}", "bad"))
        panels.append(Panel(title, [*marks, *ideal]))

    best = max((share for share in facts.values() if share is not None), default=None)
    rows = [_row(s, name, facts.get(name), None if s.draft else best) for name in MODELS]
    key = [
        "**Generative** models learn $p(x \\mid y)$; the others are discriminative.",
        "**Probabilistic** ones estimate $P(y \\mid x)$.",
        "**Parametric** ones do not grow with the data.",
    ]
    luck = f"Accuracy is on {count(int(test.sum()), 'test point')}, so small gaps are luck."
    names = np.array(data.classes)
    return Scene(
        thumbnails(data, test, panels),
        [
            Table(["", "gen.", "prob.", "par.", "test"], rows),
            *(Text(line, "muted") for line in key),
            *(faults[:1] or [Text(luck)]),
        ],
        caption="Drag a point in any panel, and the models follow. Press a model's name to open and adjust it.",
        facts=facts,
        data=data,
        rows=lambda: data.frame(
            split=np.where(test, "test", "train"),
            **{MODELS[name].label: names[k] for name, k in predicted.items()},
        ),
    )


def code(s: Settings) -> str:
    data, test = s.split(LIMIT)
    names = list(draw(s).facts)
    rows = "test" if test.any() else "train"
    return script(
        rows_lines(data, test),
        sources(names),
        *(fit_lines(s.recipe(name), name) for name in names),
        f"""
        def {rows}_accuracy(fit):
            beliefs = fit(X[train], y[train])(X[{rows}])
            return np.mean(np.unique(y[train])[beliefs.argmax(axis=1)] == y[{rows}])
        """,
        report(**{name: f"{rows}_accuracy({name})" for name in names}),
    )


VIEW = View(
    "compare",
    "Compare",
    draw,
    code,
    (*DATA, "noise", "classes", "degree", "scale", "optimal"),
    more=("stretch", *(each for each in SAMPLE if each not in ("noise", "classes"))),
)
