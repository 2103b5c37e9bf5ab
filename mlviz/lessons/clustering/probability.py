"""The Probability view: a Gaussian mixture by EM, where a cluster is a source of points."""

import numpy as np

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset, range_of
from mlviz.figures.blocks import Block, Stats, Text, aligned
from mlviz.figures.chart import Axis, Chart, Mark, plane
from mlviz.figures.handles import center_handles, probe_handle
from mlviz.figures.marks import curve, dots, ellipse, rings
from mlviz.figures.palette import ALERT, GREY, INK, color
from mlviz.figures.words import count, num, tex
from mlviz.lessons.clustering import soft
from mlviz.lessons.clustering.methods import best_mixture
from mlviz.lessons.clustering.settings import Settings
from mlviz.lessons.core.lesson import Scene, View
from mlviz.lessons.core.points import DATA, MORE_DATA
from mlviz.lessons.core.script import report, script, source_of
from mlviz.unsupervised.mixture import EMStep, bic, em_steps, expect, free_parameters
from mlviz.work import progress, remember

BIC_UP_TO = 6


@remember(200)
def _bic_by_k(X: Floats, covariance: str, most: int) -> dict[int, tuple[float, float]]:
    """k → BIC and log-likelihood, wherever some start converges without a collapse."""
    found = {}
    for k in range(1, min(most, len(X)) + 1):
        progress((k - 1) / most, f"Fitting k = {k}")
        fit = best_mixture(X, k, covariance)
        if fit.converged and not fit.collapsed.any():
            found[k] = bic(fit, covariance), fit.log_likelihood
    return found


def _bic_chart(by_k: dict[int, tuple[float, float]], k: int, fit: list[float]) -> Block:
    """`fit` holds the BIC of the run on stage, if it has ended on a sound fit."""
    if not by_k:
        return Text("Every fit collapses on these points, so BIC has nothing to compare.", "muted")
    ks, (scores, likelihoods) = np.array(list(by_k)), np.array(list(by_k.values())).T
    up = range_of(np.r_[scores, -2 * likelihoods, fit], 0.12)
    marks = [
        curve(ks, -2 * likelihoods, color(GREY), "−2ℓ", 2, "dot"),
        curve(ks, scores, INK, "BIC", 2, mode="lines+markers"),
        rings(np.c_[ks, scores][[scores.argmin()]], "best", size=15),
        dots(np.c_[[k] * len(fit), fit], color(4), "diamond", 10, "this fit"),
    ]
    most = max(k, BIC_UP_TO)
    across = Axis("components k", (0.5, most + 0.5), ticks={j: str(j) for j in range(1, most + 1)})
    return Chart(marks, across, Axis("", up), f"BIC is lowest at k = {ks[scores.argmin()]}.")


def _ellipses(step: EMStep) -> list[Mark]:
    return [
        ellipse(mean, covariance, color(j), sigmas, width=sigmas, fill="toself", fillcolor=color(j, 0.1))
        for j, (mean, covariance) in enumerate(zip(step.centers, step.covariances, strict=True))
        for sigmas in (2, 1)
    ]


def _caption(step: EMStep, last: bool) -> str:
    if last and not step.converged:
        return "**Not converged:** the likelihood was still rising when the rounds ran out."
    if last and step.collapsed.any():
        return "**Collapsed:** this is no answer. Try new starting centres, or a smaller k."
    if last:
        return "**Converged:** ellipses mark 1 and 2 standard deviations. Drag a centre, or press play."
    if step.phase == "M":
        return "**M step:** each Gaussian refits its weight, mean and shape to the points that it holds."
    return "**E step:** Bayes' theorem recolours each point by who is likely to have made it."


def _collapse(step: EMStep) -> Text:
    j = int(step.collapsed.argmax())
    held = step.weights[j] * len(step.responsibilities)
    if held < 0.5:
        return Text(
            f"[[{j}]]Component {j + 1} has lost its points and collapsed. Drag it back to them.", "bad"
        )
    return Text(
        f"[[{j}]]Component {j + 1} has collapsed onto {count(round(held), 'point')}, with no spread in some direction. "
        r"Only a floor on its variance keeps $\ell$ finite, so $\ell$ and BIC mean nothing.",
        "bad",
    )


def _scene(s: Settings, data: Dataset, run: soft.Run[EMStep], index: int) -> Scene:
    numbers, steps = run
    step, probe = steps[index], s.probe_in(data)
    at_probe, score = expect(probe[None], step)[0][0], bic(step, s.covariance)
    collapsed = bool(step.collapsed.any())
    marks = [*_ellipses(step), *soft.blended(data, step.responsibilities)]
    if collapsed:
        marks.append(rings(step.centers[step.collapsed], color=ALERT, size=44))
    by_k = _bic_by_k(data.X, s.covariance, max(s.k, BIC_UP_TO)) if s.chart == "bic" else {}
    chart = (
        _bic_chart(by_k, s.k, [score] if step.converged and not collapsed else [])
        if s.chart == "bic"
        else soft.history_chart(numbers, [each.log_likelihood for each in steps], index, "log-likelihood")
    )
    rounds = (numbers[index] + 1) // 2
    q, minus_twice = free_parameters(s.k, 2, s.covariance), -2 * step.log_likelihood
    readout: list[Block] = [
        Text("Gaussian mixture: sources of points", "heading"),
        aligned(
            r"r_{ij} &\propto \pi_j\, \mathcal N(x_i \mid \mu_j, \Sigma_j)",
            rf"\text{{BIC}} &= {q} \log {len(data.X)} {tex(minus_twice, 4, sign=True)}",
        ),
        Stats({"round": str(rounds), r"$\ell$": num(step.log_likelihood, 4), "BIC": num(score, 4)}),
        chart,
    ]
    if collapsed:
        readout.append(_collapse(step))
    else:
        readout += [Text("Who made a point at the probe?", "heading"), soft.share_bars(at_probe, "source")]
    handles = [*center_handles(step.centers), probe_handle(probe)]
    description = f"A mixture of {s.k} Gaussians: log-likelihood {num(step.log_likelihood)}."
    return Scene(
        plane(data, marks, description, equal=True, handles=handles, brushes=()),
        readout,
        caption=_caption(step, index == len(steps) - 1),
        facts={
            "log_likelihood": step.log_likelihood,
            "bic": score,
            "probe": at_probe.tolist(),
            "by_k": by_k,
            "held": (step.weights[step.collapsed] * len(data.X)).tolist(),
            "converged": step.converged,
        },
        data=data,
        rows=lambda: data.frame(**soft.share_columns(step.responsibilities, "responsibility")),
    )


PLAYER = soft.Player(em_steps, "covariance", _scene, seconds=0.4)


def code(s: Settings) -> str:
    start, number = PLAYER.start_lines(s)
    return script(
        source_of(em_steps, bic),
        start,
        f'covariance = "{s.covariance}"\nstep = em_steps(X, centers, covariance)[{number}]\n'
        + report(
            log_likelihood="step.log_likelihood",
            bic="bic(step, covariance)",
            probe="expect(probe[None], step)[0][0]",
        ),
    )


VIEW = View(
    "probability",
    "Probability",
    PLAYER.draw,
    code,
    (*DATA, "k", "covariance", "chart", soft.NEW_START),
    more=MORE_DATA,
    opens_with={"data": "stretched"},
    on_drag=PLAYER.drag,
)
