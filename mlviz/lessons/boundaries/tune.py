"""The Tune view: cross-validation over a model's main setting, from too stiff to too free."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlviz.arrays import BadInput, Floats, Ints
from mlviz.data.dataset import table_of
from mlviz.figures.blocks import Buttons, Changes, Column, Formula, Row, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import area, curve, points, rings
from mlviz.figures.palette import INK, MUTED
from mlviz.figures.words import pct
from mlviz.lessons.boundaries.export import fit_lines, rows_lines, sources
from mlviz.lessons.boundaries.models import MODELS
from mlviz.lessons.boundaries.picture import accuracy, fitted, regions, shown
from mlviz.lessons.boundaries.settings import MODEL, SAMPLE, Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA
from mlviz.lessons.core.script import array, report, script
from mlviz.supervised.classifiers import Recipe, fit_classifier
from mlviz.supervised.evaluation import folds_of
from mlviz.work import progress, remember

FOLDS = 5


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


@remember(128)
def _validated(X: Floats, y: Ints, recipe: Recipe) -> Floats | str:
    """For each fold: accuracy on the other folds, accuracy on it, and whether the fit converged."""
    try:
        fold, rows = folds_of(y, FOLDS), []
        for j in range(FOLDS):
            model = fit_classifier(X[fold != j], y[fold != j], recipe)
            right = model.predict(X) == y
            rows.append([right[fold != j].mean(), right[fold == j].mean(), model.converged])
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


def _chart(dial: Dial, values: Floats, results: Floats, best: int, now: float, at: float) -> Chart:
    train, valid = results[:, :, :2].mean(axis=1).T
    error = results[:, :, 1].std(axis=1, ddof=1) / np.sqrt(FOLDS)
    first, last = dial.values[0], dial.values[-1]
    pad = (last / first) ** 0.03 if dial.log else 0.12
    floor = min(np.floor(10 * (valid - error).min()) / 10, 0.9)
    band = np.r_[values, values[::-1]], np.r_[valid - error, (valid + error)[::-1]].clip(0, 1)
    return Chart(
        [
            area(*band, "rgba(127,138,153,0.22)", "± 1 standard error", "toself"),
            curve(values, train, MUTED, "training", dash="dash"),
            curve(values, valid, INK, "cross-validated", mode="lines+markers"),
            rings(np.c_[values, valid][[best]], "best", size=24),
        ],
        Axis(
            f"stiffer  ←  {dial.label}  →  more flexible",
            (first / pad, last * pad) if dial.log else (first - pad, last + pad),
            log=dial.log,
            ticks={value: f"{value:g}" for value in dial.values},
        ),
        Axis("accuracy", (floor - 0.01, 1.02), format=".0%"),
        f"Training and cross-validated accuracy against {dial.label}. The best is {values[best]:g}.",
        handles=[Handle("dial", now, max(at, floor), dial.label, along="x", anywhere=True)],
    )


def draw(s: Settings) -> Scene:
    data, test = s.split(_limit(s))
    train, name = data.take(~test), _main(s)
    dial, now, found = DIALS[name], getattr(s, name), _curve(s, train.X, train.y)
    values, results = np.array(list(found)), np.array(list(found.values()))
    means = results.mean(axis=1)
    best = int(means[:, 1].round(12).argmax())  # of equals, the stiffest
    mine = _validated(train.X, train.y, s.recipe())
    if isinstance(mine, str):
        raise BadInput(mine)
    on_train, on_folds, _ = mine.mean(axis=0)
    on_test = accuracy((fitted(data, test, s.recipe()).predict(data.X) == data.y)[test])

    panels, dots = [], points(train, size=5 if len(test) <= 300 else 3.5, legend=False)
    x, y = Axis(range=data.bounds.x, hidden=True), Axis(range=data.bounds.y, hidden=True)
    for role, value in (("Stiffest", next(iter(found))), ("Yours", now), ("Most flexible", list(found)[-1])):
        marks = regions(fitted(data, test, _at(s.recipe(), name, value)), data.bounds, 48, 1.5)
        title = f"{role}: {dial.label} = {value:.3g}"
        panels.append(Chart([*marks, *dots], x, y, f"The boundary. {title}.", title=title, equal=s.one_scale))

    terms = [f"{100 * each:.1f}" for each in mine[:, 1]]
    mean = rf"\tfrac15 (&{' + '.join(terms[:3])} \\ &+ {' + '.join(terms[3:])}) = {100 * on_folds:.1f}\%"
    stopped = not (results[:, :, 2].all() and mine[:, 2].all())
    return Scene(
        Column([_chart(dial, values, results, best, now, on_folds), Row(panels)], [5, 3]),
        [
            Text(
                f"The {len(train.y)} training points are dealt into five folds. Each is predicted by a fit on the other four."
            ),
            Text(f"At {dial.label} = {now:.3g}", "heading"),
            Formula(rf"\begin{{aligned}}{mean}\end{{aligned}}"),
            Stats({"training": pct(on_train), "validation": pct(on_folds), "test": shown(on_test)}),
            Text(
                f"The best on the curve is {pct(means[best, 1])}. Choose by it, and keep the test points for the end."
            ),
            Buttons({f"Use {dial.label} = {values[best]:g}": {name: list(found)[best]}}),
            *[Text("Some networks stopped before they converged.", "muted")] * stopped,
            *[Text("Values that could not be fitted are left out.", "muted")]
            * (len(found) < len(dial.values)),
        ],
        caption="Drag along the curve. Training accuracy rewards flexibility; cross-validation shows its price.",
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
