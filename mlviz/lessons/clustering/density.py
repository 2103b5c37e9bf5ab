"""The Density view: DBSCAN, whose clusters spread through core points, one wave at a time."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial.distance import cdist

from mlviz.arrays import Bools, Floats, Ints, significant
from mlviz.data.dataset import Bounds, Dataset
from mlviz.figures.blocks import Block, Changes, Formula, Stats, Text
from mlviz.figures.chart import Axis, Chart, Handle, Mark, plane
from mlviz.figures.field import Grid, backdrop
from mlviz.figures.handles import probe_handle
from mlviz.figures.marks import curve, dots, ellipse, grabbable, point_size, points, rings, rule
from mlviz.figures.palette import ALERT, INK, MUTED, RGB
from mlviz.figures.words import count, tex
from mlviz.lessons.clustering.radii import MOST, eps_for
from mlviz.lessons.clustering.settings import Settings, probe_after
from mlviz.lessons.clustering.shades import recycled
from mlviz.lessons.core.lesson import Action, Reel, Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import data_lines, report, script, source_of
from mlviz.lessons.core.steps import evenly
from mlviz.unsupervised.dbscan import Growth, core_distances, dbscan
from mlviz.unsupervised.scores import adjusted_rand
from mlviz.work import remember

TINTS = np.r_[[[0, 0, 0, 0]], np.c_[RGB, np.full(len(RGB), 46)]].astype(np.uint8)


@remember(8)
def _sorted_distances(X: Floats, min_points: int) -> Floats:
    return np.sort(core_distances(X, min_points))


def _reach(bounds: Bounds, cores: Floats, labels: Ints, eps: float) -> Mark:
    """The discs of radius ε around core points. Earlier clusters lie on top, as they claim border points first."""
    grid = Grid(bounds, 560, 420)
    corner, size = np.array(bounds)[:, 0], np.ptp(bounds, axis=1)
    scale, reach = (np.array([grid.nx, grid.ny]) - 1) / size, min(eps, float(np.hypot(*size)))
    boxes = np.c_[(cores - corner - reach) * scale, (cores - corner + reach) * scale].round()
    image = Image.new("L", (grid.nx, grid.ny))
    pen = ImageDraw.Draw(image)
    for label, box in sorted(zip(labels.tolist(), boxes.tolist(), strict=True), reverse=True):
        pen.ellipse(box, fill=1 + label % len(RGB))
    return backdrop(grid, np.asarray(image).ravel(), TINTS)


def _points(data: Dataset, labels: Ints, core: Bools, done: bool) -> list[Mark]:
    size, shades = point_size(len(labels)), recycled(labels)
    noise = (labels < 0) & done
    border, nowhere = ~core & ~noise, np.full((1, 2), np.nan)
    return [
        *points(data.take(core), shades[core], size=size),
        *points(data.take(border), shades[border], size=size, hollow=True),
        dots(nowhere, MUTED, name="core"),
        dots(nowhere, MUTED, "circle-open", name="border" if done else "not core"),
        grabbable(dots(data.X[noise], INK, "x", size - 1, "noise"), data, noise),
    ]


def _distance_chart(distances: Floats, s: Settings) -> Chart:
    n, top, eps = len(distances), 1.15 * float(distances[-1]) or 1.0, s.dbscan_radius()
    marks = [curve(np.arange(1, n + 1), distances, INK, width=2), rule(y=eps, color=ALERT, dash="dash")]
    handle = Handle("eps", 0.12 * n, min(eps, top), "Radius ε", color=ALERT, along="y", anywhere=True)
    return Chart(
        marks,
        Axis("points, densest first", (0, 1.03 * n)),
        Axis(f"{s.minpts}-distance", (0, top)),
        "The radius that each point needs to be core, sorted. Points under the line at ε are core.",
        handles=[handle],
    )


def _caption(fit: Growth, wave: int, done: bool) -> str:
    if done and not fit.core.any():
        return "**All noise:** no point is core. Put ε at the knee, or standardise the features."
    if done:
        return "**Done:** what no cluster reached is noise. Drag the probe with its ε circle, or press play."
    if wave == 0:
        return "**Start:** solid points are core, with enough points within ε. Only they spread a cluster."
    new = fit.wave == wave
    if fit.wave[fit.labels == fit.labels[new][0]].min() == wave:
        return "**Seed:** a core point that no cluster has reached starts a new one."
    return (
        f"**Grow:** the cluster takes in {count(int(new.sum()), 'ringed point')} within ε of its core points."
    )


def _scene(s: Settings, data: Dataset, fit: Growth, wave: int) -> Scene:
    done, probe, eps = wave > int(fit.wave.max()), s.probe_in(data), s.dbscan_radius()
    labels = np.where(fit.wave <= wave, fit.labels, -1)
    spreading, inside = fit.core & (labels >= 0), cdist([probe], data.X)[0] <= eps
    marks = [
        _reach(data.bounds, data.X[spreading], labels[spreading], eps),
        *_points(data, labels, fit.core, done),
        rings(data.X[(fit.wave == wave) & (labels >= 0)], size=15),
        ellipse(probe, np.eye(2), ALERT, eps, width=2),
    ]
    sizes, left = np.bincount(labels[labels >= 0]).tolist(), int((labels < 0).sum())
    # A point at the probe would count itself, unless it is there already.
    around = int(inside.sum()) + int(not (probe == data.X).all(axis=1).any())
    enough = around >= s.minpts
    relation = r"\ge" if enough else "<"
    outside = "noise" if done else "not reached"
    readout: list[Block] = [
        Text("DBSCAN: connected crowds", "heading"),
        Formula(rf"|N_{{{tex(eps)}}}(\text{{probe}})| = {around} {relation} {s.minpts}"),
        Text(f"Counting itself, a point at the probe would {'be' if enough else 'not be'} **core**."),
        Stats({"clusters": str(len(sizes)), "core": str(fit.core.sum()), outside: str(left)}),
        _distance_chart(_sorted_distances(data.X, s.minpts), s),
        Text("Points under the line are core. A good ε is often near the knee of this curve.", "muted"),
    ]
    description = f"DBSCAN: {count(len(sizes), 'cluster')}, and {left} points in none."
    return Scene(
        plane(data, marks, description, equal=True, handles=[probe_handle(probe)], brushes=()),
        readout,
        caption=_caption(fit, wave, done),
        facts={
            "clusters": len(sizes),
            "core": int(fit.core.sum()),
            "left": left,
            "around": around,
            "rand": adjusted_rand(data.y, labels),
            "done": done,
        },
        data=data,
        rows=lambda: data.frame(
            cluster=labels + 1, role=np.select([fit.core, labels >= 0], ["core", "border"], outside)
        ),
    )


def _waves(fit: Growth) -> list[int]:
    """The start, the waves, and one more step to name the noise."""
    return evenly(range(fit.wave.max() + 2), 120)


def draw(s: Settings) -> Reel:
    data = s.cloud()
    fit = dbscan(data.X, s.dbscan_radius(), s.minpts)
    _sorted_distances(data.X, s.minpts)  # refuses too few points here, since steps are drawn later
    waves = _waves(fit)
    return Reel(len(waves), lambda index: _scene(s, data, fit, waves[index]), seconds=0.3)


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    if name == "eps":
        return {"eps": significant(np.clip(y, 1e-3 * np.ptp(s.cloud().bounds.y), MOST))}
    return probe_after(name, x, y)


def code(s: Settings) -> str:
    data, eps = s.cloud(), s.dbscan_radius()
    wave = s.current(_waves(dbscan(data.X, eps, s.minpts)))
    return script(
        source_of(dbscan),
        data_lines(data, labels=False),
        f"fit = dbscan(X, {eps=}, min_points={s.minpts})\n"
        f"labels = np.where(fit.wave <= {wave}, fit.labels, -1)  # as far as the clusters have grown\n"
        + report(clusters="labels.max() + 1", core="fit.core.sum()", left="(labels < 0).sum()"),
        f"""
        from sklearn.cluster import DBSCAN
        theirs = DBSCAN({eps=}, min_samples={s.minpts}).fit_predict(X)
        print("scikit-learn ends with the same labels:", np.array_equal(theirs, fit.labels))
        """,
    )


AT_KNEE = Action("Put ε at the knee", lambda s: {"eps": eps_for(s.cloud().X, s.minpts)})
VIEW = View(
    "density",
    "Density",
    draw,
    code,
    (*DATA, "eps", "minpts", AT_KNEE),
    more=MORE_DATA,
    opens_with={"data": "moons", "classes": 2, "n": 300, "noise": 0.22},
    on_drag=drag,
)
