"""The Tune view: cross-validation over a model's main setting, from too stiff to too free."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlviz.arrays import BadInput, Bools, Floats, Ints
from mlviz.data.dataset import Dataset, table_of
from mlviz.figures.blocks import Buttons, Changes, Column, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import area, curve, rings
from mlviz.figures.palette import GREY, INK, MUTED, color
from mlviz.figures.sheet import Panel
from mlviz.figures.words import count, pct
from mlviz.lessons.boundaries.export import fit_lines, rows_lines, sources
from mlviz.lessons.boundaries.models import MODELS
from mlviz.lessons.boundaries.picture import accuracy, fitted, regions, shown, thumbnails
from mlviz.lessons.boundaries.settings import MODEL, SAMPLE, Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA
from mlviz.lessons.core.script import array, report, script
from mlviz.supervised.classifiers import Recipe, fit_classifier
from mlviz.supervised.evaluation import folds_of
from mlviz.turns import make_way
from mlviz.work import if_known, progress, remember

FOLDS = 5
CAPTION = "Drag along the curve. Training accuracy rewards flexibility; cross-validation shows its price."


@dataclass(frozen=True)
class Dial:
    label: str
    values: tuple[float, ...]  # from the stiffest model to the most flexible
    log: bool = True


DIALS = {
    "degree": Dial("degree", (1, 2, 3, 4, 5), log=False),
    "C": Dial("C", (0.001, 0.01, 0.1, 1, 10, 100, 1000)),
    "k": Dial("k", (100, 70, 45, 30, 21, 15, 11, 7, 5, 3, 1)),
    "depth": Dial("depth", (1, 2, 3, 4, 6, 8, 16)),
    "gamma": Dial("γ", (0.001, 0.01, 0.05, 0.2, 0.5, 2, 10, 30, 100)),
    "units": Dial("units", (1, 2, 3, 4, 6, 10, 16)),
}


def _main(s: Settings) -> str:
    return "C" if s.model == "svm" and s.kernel == "linear" else MODELS[s.model].settings[0]


def _limit(s: Settings) -> int:
    """Some forty fits must take no more than a few seconds."""
    return 300 if s.model in ("forest", "svm", "network") else 1000


def _at(recipe: Recipe, name: str, value: Any) -> Recipe:
    return replace(recipe, **{name: value})


@remember(1000)
def _validated(X: Floats, y: Ints, recipe: Recipe) -> Floats | str:
    """For each fold: accuracy on the other folds, accuracy on it, and whether training was stopped early."""
    try:
        fold, rows = folds_of(y, FOLDS), []
        for j in range(FOLDS):
            make_way()
            model = fit_classifier(X[fold != j], y[fold != j], recipe)
            right = model.predict(X) == y
            rows.append([right[fold != j].mean(), right[fold == j].mean(), model.stopped_early])
    except BadInput as cause:
        return str(cause)
    return np.array(rows)


def _curve(s: Settings, X: Floats, y: Ints) -> dict[float, Floats]:
    """The dial's values that can be fitted. A solver that fails at one C is not tried at a larger."""
    name, found, fault = _main(s), {}, ""
    for done, value in enumerate(DIALS[name].values):
        progress(done / len(DIALS[name].values), "Cross-validating")
        result = _validated(X, y, _at(s.recipe(), name, value))
        if not isinstance(result, str):
            found[value] = result
        elif (fault := result) and name != "k":
            break
    if not found:
        raise BadInput(fault)
    return found


def _axis(dial: Dial) -> Axis:
    first, last = dial.values[0], dial.values[-1]
    pad = (last / first) ** 0.03 if dial.log else 0.12
    return Axis(
        f"stiffer  ←  {dial.label}  →  more flexible",
        (first / pad, last * pad) if dial.log else (first - pad, last + pad),
        log=dial.log,
        ticks={value: f"{value:g}" for value in dial.values},
    )


def _chart(dial: Dial, values: Floats, results: Floats, best: int, now: float, at: float) -> Chart:
    train, valid = results[:, :, :2].mean(axis=1).T
    error = results[:, :, 1].std(axis=1, ddof=1) / np.sqrt(FOLDS)
    floor = min(np.floor(10 * (valid - error).min()) / 10, 0.9)
    band = np.r_[values, values[::-1]], np.r_[valid - error, (valid + error)[::-1]].clip(0, 1)
    return Chart(
        [
            area(*band, color(GREY, 0.22), "± 1 standard error", "toself"),
            curve(values, train, MUTED, "training", dash="dash"),
            curve(values, valid, INK, "cross-validated", mode="lines+markers"),
            rings(np.c_[values, valid][[best]], "best", size=24),
        ],
        _axis(dial),
        Axis("accuracy", (floor - 0.01, 1.02), format=".0%"),
        f"Training and cross-validated accuracy against {dial.label}. The best is {values[best]:g}.",
        handles=[Handle("dial", now, max(at, floor), dial.label, along="x", anywhere=True)],
    )


def _panels(s: Settings, data: Dataset, test: Bools, values: Sequence[float], nodes: int = 48) -> Chart:
    """The boundary at the first of the values, at the user's own, and at the last."""
    name, panels = _main(s), []
    for role, value in (("Stiffest", values[0]), ("Yours", getattr(s, name)), ("Most flexible", values[-1])):
        try:
            marks = regions(fitted(data, test, _at(s.recipe(), name, value)), data.bounds, nodes, 1.5)
        except BadInput:
            marks = []
        panels.append(Panel(f"{role}: {DIALS[name].label} = {value:.3g}", marks))
    return thumbnails(data, test, panels)


def _waiting(s: Settings, data: Dataset, test: Bools) -> Scene:
    """A new curve takes dozens of fits, so during a drag only the boundaries follow."""
    dial, words = DIALS[_main(s)], "The curve returns when you let go"
    empty = Chart(
        [curve([], [])], _axis(dial), Axis("accuracy", (0.5, 1.02), format=".0%"), words, title=words
    )
    stage = Column([empty, _panels(s, data, test, dial.values, 24)], [5, 3])
    return Scene(stage, [_method(test)], caption=CAPTION, data=data)


def _method(test: Bools) -> Text:
    return Text(
        f"The {(~test).sum()} training points are dealt into five folds. Each is predicted by a fit on the other four."
    )


def draw(s: Settings) -> Scene:
    data, test = s.split(_limit(s))
    train, name = data.take(~test), _main(s)
    dial, now = DIALS[name], getattr(s, name)
    found = if_known(lambda: _curve(s, train.X, train.y), s.draft)
    if found is None:
        return _waiting(s, data, test)
    values, results = np.array(list(found)), np.array(list(found.values()))
    means = results.mean(axis=1)
    best = int(means[:, 1].round(12).argmax())  # of equals, the stiffest
    mine = _validated(train.X, train.y, s.recipe())
    if isinstance(mine, str):
        raise BadInput(mine)
    on_train, on_folds, _ = mine.mean(axis=0)
    on_test = accuracy((fitted(data, test, s.recipe()).predict(data.X) == data.y)[test])

    terms = [f"{100 * each:.1f}" for each in mine[:, 1]]
    mean = rf"\tfrac15 (&{' + '.join(terms[:3])} \\ &+ {' + '.join(terms[3:])}) = {100 * on_folds:.1f}\%"
    stopped = bool(results[:, :, 2].any() or mine[:, 2].any())
    return Scene(
        Column(
            [_chart(dial, values, results, best, now, on_folds), _panels(s, data, test, list(found))], [5, 3]
        ),
        [
            _method(test),
            Text(f"At {dial.label} = {now:.3g}", "heading"),
            aligned(mean),
            Stats({"training": pct(on_train), "validation": pct(on_folds), "test": shown(on_test)}),
            Text(
                f"The best on the curve is {pct(means[best, 1])}. Choose by it, and keep the test points for the end."
            ),
            Buttons({f"Use {dial.label} = {values[best]:g}": {name: list(found)[best]}}),
            *[Text(f"Some networks were still learning after their {count(s.steps, 'step')}.")] * stopped,
            *[Text("Values that could not be fitted are left out.", "muted")]
            * (len(found) < len(dial.values)),
        ],
        caption=CAPTION,
        facts={"values": values, "train": means[:, 0], "validation": means[:, 1], "best": values[best]},
        data=data,
        rows=lambda: table_of(
            [(name, values), ("training accuracy", means[:, 0]), ("cross-validated accuracy", means[:, 1])]
            + [(f"fold {j + 1}", results[:, j, 1]) for j in range(FOLDS)]
        ),
    )


def on_drag(s: Settings, name: str, x: float, y: float) -> Changes:
    """Snaps to the values on the curve, which are already computed."""
    data, test = s.split(_limit(s))
    values, log = _curve(s, data.X[~test], data.y[~test]), DIALS[_main(s)].log
    return {_main(s): min(values, key=lambda v: abs(np.log(v / max(x, 1e-9)) if log else v - x))}


def code(s: Settings) -> str:
    data, test = s.split(_limit(s))
    return script(
        rows_lines(data, test)
        + "\nX, y = X[train], y[train]\n"
        + array("fold", folds_of(data.y[~test], FOLDS)),
        sources([s.model]),
        fit_lines(s.recipe(), free=_main(s)),
        f"""
        def accuracies(value, held):
            beliefs = fit(X[~held], y[~held], value)
            right = np.unique(y[~held])[beliefs(X).argmax(axis=1)] == y
            return right[~held].mean(), right[held].mean()

        values = {list(_curve(s, data.X[~test], data.y[~test]))}
        results = np.array([[accuracies(value, fold == j) for j in range({FOLDS})] for value in values])
        training, validation = results.mean(axis=1).T
        """,
        report(
            values="values",
            train="training",
            validation="validation",
            best="values[validation.round(12).argmax()]",
        ),
    )


VIEW = View(
    "tune",
    "Tune",
    draw,
    code,
    (*DATA, *MODEL, "degree", "scale"),
    more=("stretch", *SAMPLE),
    opens_with={"noise": 0.9, "n": 300},
    on_drag=on_drag,
)
