"""The priors as one bar, whose dividers can be dragged."""

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Changes
from mlviz.figures.chart import Axis, Chart, Handle
from mlviz.figures.marks import bars, labels
from mlviz.figures.palette import color
from mlviz.lessons.densities.model import Model, by_hand
from mlviz.lessons.densities.settings import Settings

LEAST = 0.01
COUNTED = "Priors P(y) = nₖ/n. Drag a divider to set them"


def _label(name: str, p: float) -> str:
    """As much as fits in the class's part of the bar."""
    if p >= 0.1 + 0.01 * len(name):
        return f"{name} {p:.2f}"
    return f"{p:.2f}" if p >= 0.08 else ""


def prior_bar(s: Settings, data: Dataset, model: Model) -> Chart:
    classes, priors = model.classes.tolist(), model.priors
    ends = priors.cumsum()
    middles = ends - priors / 2
    words = [_label(data.classes[k][:12], p) for k, p in zip(classes, priors, strict=True)]
    handles = [
        Handle(
            f"divider-{i}", float(end), 0.5, f"Prior of {data.classes[classes[i]]}", along="x", nudge=LEAST
        )
        for i, end in enumerate(ends[:-1])
    ]
    return Chart(
        [
            *(bars([middles[i]], [1], color(k, 0.4), width=priors[i]) for i, k in enumerate(classes)),
            labels(middles, np.full(len(priors), 0.5), words),
        ],
        Axis(range=(0, 1), hidden=True),
        Axis(range=(0, 1), hidden=True),
        f"The priors: {', '.join(f'{p:.2f}' for p in priors)}.",
        title="Priors P(y), set by hand" if by_hand(s, model) else COUNTED,
        handles=handles,
        height=2.2,
    )


def dragged_divider(model: Model, name: str, x: float) -> Changes:
    """The divider goes to x, and pushes the others ahead of it so that no class has under 1%."""
    i, K = int(name.removeprefix("divider-")), len(model.priors)
    if i >= K - 1:
        return {}
    slack = model.priors.cumsum()[:-1] - LEAST * np.arange(1, K)
    slack[i] = round(x, 2) - LEAST * (i + 1)
    slack[:i], slack[i:] = np.minimum(slack[:i], slack[i]), np.maximum(slack[i:], slack[i])
    shares = np.diff(np.r_[0, slack.clip(0, 1 - LEAST * K), 1 - LEAST * K]).clip(0) + LEAST
    return {"priors": tuple(shares.round(6).tolist())}
