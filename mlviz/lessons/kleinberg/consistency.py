"""The Consistency view: make the clusters clearer, on the points or in the table."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import pdist, squareform

from mlviz.arrays import BadInput, Floats, significant
from mlviz.data.dataset import Dataset
from mlviz.data.edits import holding
from mlviz.figures.blocks import Block, Changes, Stats, Text, aligned
from mlviz.figures.chart import Handle
from mlviz.figures.palette import color
from mlviz.figures.words import num
from mlviz.lessons.core.lesson import Action, Scene, View
from mlviz.lessons.core.script import array, report, script
from mlviz.lessons.kleinberg import panels
from mlviz.lessons.kleinberg.settings import LETTERS, METHOD, MORE, TO_POINTS, Settings, retyped, typed
from mlviz.unsupervised.axioms import illegal_pairs, together, transformed
from mlviz.unsupervised.kleinberg import TIE, Clustering, Partition, cluster


@dataclass(frozen=True, eq=False)
class Change:
    """Two tables, and their points where they have any."""

    D: Floats
    data: Dataset | None
    found: Clustering
    new: Floats
    places: Floats | None


def _moves(s: Settings, n: int) -> Floats:
    return np.reshape(s.moves, (n, 2)).astype(float) if len(s.moves) == 2 * n else np.zeros((n, 2))


def change_of(s: Settings) -> Change:
    D, data = s.distances()
    found, places = cluster(D, s.chosen), None
    if data:
        middle, same = data.X.mean(axis=0), together(found.labels)
        X = data.X - middle
        centers = same @ X / same.sum(axis=1, keepdims=True)
        X = s.stretch * centers + s.shrink * (X - centers) + _moves(s, len(D))
        new, places = pdist(X), X + middle
        # A point dropped on another stays a hair away from it, as distances must be positive.
        new = np.where(new > 0, new, TIE * D.max())
    else:
        new = squareform(transformed(D, found.labels, s.shrink, s.stretch))
    if len(s.after) == len(new) and any(s.after):
        new, places = np.where(s.after, s.after, new), None
    return Change(D, data, found, squareform(new), places)


def _grips(s: Settings, partition: Partition) -> dict[str, list[int]]:
    """What can be dragged, by name, and the points that go with it."""
    names = panels.groups(partition) if s.grab == "clusters" else list(LETTERS[: len(partition)])
    return {name: [LETTERS.index(letter) for letter in name] for name in names}


def _grip(s: Settings, data: Dataset, X: Floats) -> Floats:
    """A cluster's handle hangs below it, so as not to hide its points."""
    drop = 0.1 * np.ptp(data.bounds.y) if s.grab == "clusters" else 0
    return np.array([X[:, 0].mean(), X[:, 1].min() - drop])


def _offence(change: Change, pair: tuple[int, int]) -> str:
    old, new = change.D[pair], change.new[pair]
    digits = next((d for d in range(3, 12) if num(old, d) != num(new, d)), 12)
    what = "grew within a cluster" if new > old else "shrank between clusters"
    return f"{panels.pair_name(pair)} {what}, from {num(old, digits)} to {num(new, digits)}"


def _verdict(s: Settings, change: Change, illegal: list[tuple[int, int]], same: bool) -> Text:
    if illegal:
        worst = max(illegal, key=lambda pair: abs(np.log(change.new[pair]) - np.log(change.D[pair])))
        return Text(f"**Illegal move:** {_offence(change, worst)}. The axiom promises nothing here.", "bad")
    if not same:
        return Text("**Consistency fails.** The move was legal, yet the clusters changed.", "bad")
    if s.method in ("count", "distance"):
        return Text("**Legal, and the same.** No legal move can change this method's answer.", "good")
    return Text("**Legal, and the same** this time. One example proves nothing: try another move.")


def draw(s: Settings) -> Scene:
    change = change_of(s)
    D, new, before, data = change.D, change.new, change.found, change.data
    after, illegal = cluster(new, s.chosen), illegal_pairs(D, new, before.labels)
    same, moved, handles = before.labels == after.labels, None, []
    if data and change.places is not None:
        moved = replace(data, X=change.places)
        grips = {name: _grip(s, data, moved.X[rows]) for name, rows in _grips(s, before.labels).items()}
        room = panels.GAP * np.ptp(data.bounds.x)
        held = np.vstack([moved.X - room, moved.X + room, *grips.values()])
        moved = replace(moved, bounds=holding(data.bounds, replace(data, X=held)))
        for name, (x, y) in grips.items():
            tint = color(after.labels[LETTERS.index(name[0])])
            handles.append(Handle(f"move-{name}", x, y, f"Move {name}", color=tint, look="probe"))
    left = panels.picture("Before: d", len(D), before, data)
    right = panels.picture("After: d′", len(D), after, moved, illegal, editable=False, handles=handles)
    readout: list[Block] = [
        Text(
            "**Consistency:** $f(d') = f(d)$ if no distance within a cluster grows "
            "**and** none between clusters shrinks."
        ),
        aligned(f"f(d) &= {panels.braced(before.labels)}", f"f(d') &= {panels.braced(after.labels)}"),
        Stats({"illegal pairs": str(len(illegal)), "clusters": "same" if same else "changed"}),
        _verdict(s, change, illegal, same),
        Text(
            f"Before, the method {panels.working(s.chosen, D, before)}. After, it {panels.working(s.chosen, new, after)}.",
            "muted",
        ),
    ]
    hint = "Drag a handle, or type a distance." if moved else "In a typed table, places mean nothing."
    return Scene(
        panels.side_by_side(
            (left, panels.table(D, before.labels, "before")),
            (right, panels.table(new, before.labels, "after", illegal, alarm=True)),
        ),
        readout,
        caption=f"{hint} Tinted cells may only shrink, the others only grow.",
        facts={
            "before": before.labels,
            "after": after.labels,
            "same": same,
            "illegal": len(illegal),
            "levels": [before.level, after.level],
        },
        data=data,
        rows=lambda: panels.pair_rows(before=D, after=new, within=together(before.labels)),
    )


def drag(s: Settings, name: str, x: float, y: float) -> Changes:
    (kind, _, which), change = name.partition("-"), change_of(s)
    if kind == "before":
        return {"before": retyped(change.D, int(which), x)}
    if kind == "after":
        old = squareform(change.D)
        if int(which) >= len(old):
            raise BadInput("that pair is no longer in the table.")
        after = list(s.after) if len(s.after) == len(old) else [0.0] * len(old)
        # Typing the number that the left table shows means "as before", whatever digits it hides.
        after[int(which)] = float(old[int(which)]) if x == significant(old[int(which)]) else typed(x)
        return {"after": tuple(after)}
    rows = _grips(s, change.found.labels).get(which)
    if rows is None or change.data is None or change.places is None:
        return {}
    moves = _moves(s, len(change.D))
    moves[rows] += np.array([x, y]) - _grip(s, change.data, change.places[rows])
    return {"moves": tuple(significant(value, 12) for value in moves.ravel())}


def code(s: Settings) -> str:
    change = change_of(s)
    return script(
        *panels.method_source(s.chosen, illegal_pairs),
        f"{array('D', change.D)}\n{array('D_new', change.new)}",
        "before, after = cluster(D, method), cluster(D_new, method)\n"
        + report(
            before="before.labels",
            after="after.labels",
            illegal="len(illegal_pairs(D, D_new, before.labels))",
            levels="[before.level, after.level]",
        ),
    )


UNCHANGED: Changes = {"shrink": 1, "stretch": 1, "after": (), "moves": ()}
VIEW = View(
    "consistency",
    "Consistency",
    draw,
    code,
    ("data", *METHOD, "shrink", "stretch", "grab", Action("Make d′ equal d", lambda s: UNCHANGED), TO_POINTS),
    more=MORE,
    opens_with={"method": "fraction"},
    on_drag=drag,
)
