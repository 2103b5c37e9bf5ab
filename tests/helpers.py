"""What tests of lessons share."""

import contextlib
import io
import json
import sys
import types

import numpy as np
import pandas as pd
import pytest

from mlviz.data.upload import Upload
from mlviz.figures.blocks import Column, leaves
from mlviz.figures.chart import Chart
from mlviz.lessons.core import render, state, wire
from mlviz.lessons.core.visit import Visit
from mlviz.lessons.course import COURSE, load

LESSONS = [load(name) for name in COURSE]
VIEWS = [pytest.param(each, view, id=f"{each.id}-{view.id}") for each in LESSONS for view in each.views]
HOSTILE = [
    '<img src=x onerror="alert(1)">',
    "$\\frac{1}$ **b** [x](y)",
    '"""; raise SystemExit #\n',
    "=1+1 名前",
]


def scene(lesson, upload=None, **values):
    return render.scene_of(lesson, state.start(lesson, values, upload))


def visited(lesson, *operations, **values):
    """A visit that opened with the values, and then got the operations from the browser."""
    visit = Visit(lesson, state.start(lesson, values))
    visit.apply(operations)
    return visit


def after(lesson, *operations, **values):
    """The scene of such a visit, which must have accepted them."""
    visit = visited(lesson, *operations, **values)
    assert not visit.notice
    return render.scene_of(lesson, visit.settings)


def blocks(scene):
    return leaves(Column([scene.stage, *scene.readout]))


def first(kind, shown):
    return next(block for block in blocks(shown) if isinstance(block, kind))


def charts(scene):
    return [block for block in blocks(scene) if isinstance(block, Chart)]


def mark(chart, name):
    """The mark with this legend entry."""
    return next(each for each in chart.marks if each.get("name") == name)


def places(drawn, axes="xy"):
    X = np.column_stack([drawn[axis] for axis in axes])
    return X[~np.isnan(X).any(axis=1)]


def printed(script):
    assert "mlviz" not in [
        line.split()[1].split(".")[0] for line in script.split("\n") if line.startswith(("import ", "from "))
    ]
    module, output = types.ModuleType("exported"), io.StringIO()
    sys.modules["exported"] = module  # dataclasses look their module up
    with contextlib.redirect_stdout(output):
        exec(script, vars(module))
    lines = [line.split(" = ", 1) for line in output.getvalue().split("\n") if " = " in line]
    return {name: eval(text, {"inf": np.inf}) for name, text in lines}


def sent(lesson, s, all_steps=False):
    """The message that the browser would get, without its arrays."""
    message = json.loads(wire.encode(wire.describe(lesson, s, render.draw(lesson, s), all_steps)))
    del message["pool"]
    return message


def upload(X, y, names=None, classes="pqrs"):
    """Numeric features, two categorical ones, a class, and a target that is the last feature plus noise."""
    X, rng = np.asarray(X, dtype=float), np.random.default_rng(0)
    frame = pd.DataFrame(X, columns=(names or ["a", "b", "c", "d"])[: X.shape[1]])
    for name in ("kind", names[-1] if names else "sort"):
        frame[name] = [classes[k] for k in rng.integers(0, 3, len(X))]
    features = tuple(frame.columns)
    frame["label"] = [classes[k] for k in y]
    frame["target"] = X[:, -1] * (1 + 0.1 * rng.normal(size=len(X)))
    return Upload("test.csv", frame, features, "label", "target")


def awkward_uploads():
    rng = np.random.default_rng(1)
    y = np.arange(60) % 3
    X = rng.normal(size=(60, 3)) + 2 * y[:, None]
    return {
        "hostile names": upload(X, y, HOSTILE, HOSTILE),
        "one row": upload(X[:1], y[:1]),
        "two rows": upload(X[:2], y[:2]),
        "one class": upload(X, 0 * y),
        "a class of one": upload(X, np.r_[2, y[1:] % 2]),
        "one feature": upload(X[:, :1], y),
        "coincident": upload(np.ones((12, 2)), y[:12]),
        "duplicates": upload(np.repeat(X[:4], 5, axis=0), y[:20]),
        "constant feature": upload(X * [1, 0, 1], y),
        "collinear": upload(X[:, :1] * [1, 2, -1], y),
        "huge": upload(X * 1e12, y),
        "tiny": upload(X * 1e-12, y),
        "far from zero": upload(X + 1e9, y),
        "gaps": upload(np.where(rng.random(X.shape) < 0.1, np.nan, X), y),
    }
