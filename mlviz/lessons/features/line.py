"""The One line view: turn a line, and trade variance for error."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Block, Buttons, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, plane
from mlviz.figures.marks import curve, dots, points, segments, stroke
from mlviz.figures.palette import INK, MUTED, color
from mlviz.figures.words import fixed, pct, tex, tinted
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA
from mlviz.lessons.core.script import data_lines, report, script
from mlviz.lessons.features.settings import MORE, Settings
from mlviz.unsupervised.pca import Pca, pca, shadow

KEPT, LOST = 2, 4  # colours
LIMIT = 600


def _direction(degrees: float | Floats) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _angle(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _trade(fit: Pca, angle: float, share: float) -> Chart:
    angles = np.linspace(-180, 180, 121)
    kept = (_direction(angles) @ fit.components.T) ** 2 @ fit.share
    marks = [
        curve(angles, kept, color(KEPT), "kept"),
        curve(angles, 1 - kept, color(LOST), "lost", dash="dot"),
        dots(np.array([[angle, share], [angle, 1 - share]]), [color(KEPT), color(LOST)], size=12),
    ]
    across = Axis(
        "angle of the line", (-180, 180), ticks={a: f"{fixed(a, 0)}°" for a in range(-180, 181, 90)}
    )
    return Chart(marks, across, Axis("", (-0.05, 1.05), format=".0%"), "Variance kept and lost, by angle.")


def _apart(data: Dataset, scores: Floats) -> bool:
    """There are two classes, and their shadows do not overlap."""
    groups = [scores[data.y == k] for k in np.unique(data.y)]
    return len(groups) == 2 and bool(groups[0].max() < groups[1].min() or groups[1].max() < groups[0].min())


def draw(s: Settings) -> Scene:
    data = s.dataset(LIMIT, equal=True)
    fit, u = pca(data.X), _direction(s.angle)
    cast = shadow(data.X, u)
    total = cast.kept + cast.lost
    share, best, apart = cast.kept / total, float(fit.share[0]), _apart(data, cast.scores)
    room = np.abs(np.array(data.bounds) - fit.mean[:, None])
    ends = fit.mean + 2 * room.max() * np.array([-u, u])
    knob = fit.mean + 0.88 * room.min() * u
    feet = [color(k) for k in data.y] if len(data.classes) > 1 else color(KEPT)
    marks = [
        segments(data.X, cast.feet, color(LOST, 0.45), "what is lost"),
        stroke(ends, INK, width=1.5),
        *points(data),
        dots(cast.feet, feet, "diamond", 7, "" if len(data.classes) > 1 else "what is kept"),
        dots(fit.mean[None], MUTED, "circle-open", 14),
    ]
    first = round(_angle(fit.components[0]) % 180, 4)
    turns: dict[str, Changes] = {"Turn to PC 1": {"angle": first}}
    if s.experiment != "separate":  # it would give the answer away
        turns["Turn to PC 2"] = {"angle": round(first - 90, 4)}
    readout: list[Block] = [
        Formula(
            rf"\underbrace{{{tinted(KEPT, tex(cast.kept))}}}_{{\text{{variance kept}}}}"
            rf"+\underbrace{{{tinted(LOST, tex(cast.lost))}}}_{{\text{{squared error}}}}"
            rf"=\underbrace{{{tex(total)}}}_{{\text{{total}}}}"
        ),
        Stats({"this line keeps": pct(share), "the best keeps": pct(best)}),
        _trade(fit, s.angle, share),
        Buttons(turns),
        Text(
            "The total never changes, so the line that keeps the most variance also makes the least error.",
            "muted",
        ),
    ]
    handle = Handle("angle", knob[0], knob[1], "Turn the line")
    return Scene(
        plane(data, marks, f"A line that keeps {pct(share)} of the variance.", equal=True, handles=[handle]),
        readout,
        caption="**This is the first principal component:** no line keeps more."
        if best - share < 1e-7
        else "Each point keeps one number: its place along the line. **Drag the knob** to turn it.",
        facts={"kept": cast.kept, "lost": cast.lost, "share": share, "best": best, "apart": apart},
        data=data,
        rows=lambda: data.frame(score=cast.scores, error=np.linalg.norm(data.X - cast.feet, axis=1)),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    mean = pca(s.dataset(LIMIT).X).mean
    return {"angle": round(_angle(np.array([x, y]) - mean), 1)}


def code(s: Settings) -> str:
    return script(
        data_lines(s.dataset(LIMIT), labels=False),
        f"""
        from sklearn.decomposition import PCA
        angle = np.radians({s.angle!r})
        u = np.array([np.cos(angle), np.sin(angle)])
        centered = X - X.mean(axis=0)
        scores = centered @ u
        errors = centered - np.outer(scores, u)
        """,
        report(
            kept="scores.var(ddof=1)",
            lost="(errors**2).sum() / (len(X) - 1)",
            best="PCA().fit(X).explained_variance_ratio_[0]",
        ),
    )


VIEW = View("line", "One line", draw, code, (*DATA, "standardize", "angle"), more=MORE, on_drag=drag)
