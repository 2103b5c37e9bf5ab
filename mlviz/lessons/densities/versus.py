"""Generative against discriminative: LDA and logistic regression on the same points."""

import numpy as np

from mlviz.arrays import Floats, Ints, as_matrix
from mlviz.data.dataset import Dataset
from mlviz.figures.blocks import Bar, Bars, Block, Buttons, Column, Formula, Row, Stats, Text, aligned
from mlviz.figures.chart import Chart, plane
from mlviz.figures.field import Grid, boundary, confidence
from mlviz.figures.handles import probe_handle
from mlviz.figures.marks import point_size, points
from mlviz.figures.palette import color
from mlviz.figures.words import named, pct, tex, tex_name, unsure
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import CLEAR_EDITS, DATA, NEW_SAMPLE
from mlviz.lessons.core.script import array, data_lines, report, script, source_of
from mlviz.lessons.densities.learning import Curves, curves_chart, curves_for
from mlviz.lessons.densities.model import outputs, plane_probe
from mlviz.lessons.densities.settings import Settings
from mlviz.supervised.two_routes import PENALTY, LinearPosterior, fit_both, learning_curves
from mlviz.work import remember

NAMES = ("LDA", "logistic")
TITLES = ("Generative: LDA", "Discriminative: logistic")
VERDICTS = {
    "gaussian": "The classes really are Gaussian with one covariance, so LDA needs fewer points.",
    "subgroup": "One Gaussian cannot describe B. More data only makes LDA surer of the wrong line.",
}
USUAL_VERDICT = "LDA models where each class lies. Logistic regression models only the boundary."

_fit = remember(8)(fit_both)


def _labels(data: Dataset) -> tuple[Ints, Ints]:
    """The classes that have points, and each row's place among them."""
    return np.unique(data.y, return_inverse=True)


def _plane(data: Dataset, model: LinearPosterior, title: str, probe: Floats) -> Chart:
    grid = Grid(data.bounds, 60, 44)
    field = model.log_posterior(grid.points)
    marks = [
        confidence(grid, np.exp(field), _labels(data)[0]),
        *points(data, size=0.8 * point_size(len(data.y)), legend=False),
        boundary(grid, field),
    ]
    told = f"{title}. Its posterior and its boundary."
    return plane(data, marks, told, title=title, handles=[probe_handle(probe)])


def _log_odds(data: Dataset, pair: Ints, both: tuple[LinearPosterior, ...]) -> Formula:
    """Of one class against another, for each model."""
    lines = []
    for name, model in zip(NAMES, both, strict=True):
        w, b = model.w[pair[1]] - model.w[pair[0]], model.b[pair[1]] - model.b[pair[0]]
        lines.append(rf"\text{{{name}}}\ &\ {tex(w[0])}x_1 {tex(w[1], sign=True)}x_2 {tex(b, sign=True)}")
    below, above = (tex_name(data.classes[k], k, 10) for k in _labels(data)[0][pair].tolist())
    ratio = rf"\log \frac{{P({above} \mid x)}}{{P({below} \mid x)}} = w \cdot x + b"
    return Formula(rf"\begin{{gathered}}{ratio}\\[4pt] {aligned(*lines).tex}\end{{gathered}}")


def _test_errors(curves: Curves) -> list[Block]:
    return [
        Text(f"Test error, trained on {curves.sizes[-1]} points", "heading"),
        Stats(
            dict(zip(NAMES, map(pct, curves.errors[-1]), strict=True))
            | ({} if curves.bayes is None else {"Bayes rule": pct(curves.bayes)})
        ),
    ]


def draw(s: Settings) -> Scene:
    data = s.dataset()
    classes, y = _labels(data)
    both = _fit(as_matrix(data.X), y)
    probe, curves = plane_probe(s, data), curves_for(s, data)
    posteriors = np.exp([model.log_posterior(probe[None])[0] for model in both])
    pair = np.sort(np.argsort(-posteriors.sum(axis=0), kind="stable")[:2])
    k, chances = int(classes[pair[1]]), posteriors[:, pair[1]].tolist()

    facts = {"posteriors": posteriors, "training_errors": [model.error(data.X, y) for model in both]}
    readout: list[Block] = [
        Text(" \u2003".join(named(each, data.classes[each][:12]) for each in classes.tolist())),
        Text("The same form, fitted in two ways", "heading"),
        _log_odds(data, pair, both),
        Text(f"Probability of {named(k, data.classes[k])} at the probe", "heading"),
        Bars([Bar(name, p, unsure(p), color(k)) for name, p in zip(NAMES, chances, strict=True)]),
    ]
    below: Block = Text(
        "The learning curves return when you let go." if s.draft else "Too few points for a learning curve.",
        "muted",
    )
    if curves:
        below = curves_chart(curves)
        readout += _test_errors(curves)
        facts |= {"test_errors": curves.errors}
    readout += [
        Text(VERDICTS.get(s.data, USUAL_VERDICT)),
        Buttons({"Assumption holds": {"data": "gaussian"}, "It fails": {"data": "subgroup"}}),
    ]

    def columns() -> dict[str, object]:
        each = (outputs(data, classes, np.exp(model.log_posterior(data.X))) for model in both)
        return {
            f"{name}: {key}": value
            for name, own in zip(NAMES, each, strict=True)
            for key, value in own.items()
        }

    planes = Row([_plane(data, model, title, probe) for model, title in zip(both, TITLES, strict=True)])
    source = "fresh, unedited samples" if s.sampled else "random splits of these rows"
    return Scene(
        Column([planes, below], [5, 4]),
        readout,
        caption=f"Drag a point far into its own side: which line cares? The curves use {source}.",
        facts=facts,
        data=data,
        rows=lambda: data.frame(**columns()),
    )


def code(s: Settings) -> str:
    data = s.dataset()
    curves = curves_for(s, data)
    parts = [
        data_lines(data),
        source_of(fit_both, learning_curves),
        f"""
        y = np.unique(y, return_inverse=True)[1]
        both = fit_both(X, y)  # LDA, then logistic regression
        probe = np.array([{plane_probe(s, data).tolist()}])
        """,
        f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        # The same logistic regression, by scikit-learn
        logistic = LogisticRegression(C={(2 if len(_labels(data)[0]) == 2 else 1) / PENALTY:g}, solver="newton-cg", tol=1e-10)
        logistic = make_pipeline(StandardScaler(), logistic).fit(X, y)
        """,
        report(
            posteriors="[np.exp(both[0].log_posterior(probe)[0]), logistic.predict_proba(probe)[0]]",
            training_errors="[model.error(X, y) for model in both]",
        ),
    ]
    if curves:
        pool = "pool_X, pool_y" if s.sampled else "X, y"
        rows = f"# A large sample of the population\n{array('pool_X', curves.pool.X)}\n{array('pool_y', curves.pool.y)}"
        parts += [
            rows if s.sampled else "",
            f"errors = learning_curves({pool}, sizes={curves.sizes.tolist()}, repeats={curves.repeats})",
            report(test_errors="errors.mean(axis=1)"),
        ]
    return script(*parts)


VIEW = View(
    "versus",
    "Generative or not",
    draw,
    code,
    (*DATA, "n", NEW_SAMPLE, CLEAR_EDITS),
    more=("noise", "classes", "standardize"),
    opens_with={"data": "subgroup"},
)
