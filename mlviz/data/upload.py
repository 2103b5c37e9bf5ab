"""A visitor's own table, with the roles of its columns, as lessons ask for it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlviz.arrays import LARGEST, BadInput, Bools, Ints
from mlviz.data.dataset import Categories, Dataset, bounds_of, sample_note, stratified

MAX_CLASSES = 10  # as many as have a colour and a marker of their own
MAX_VALUES = 20  # of one categorical attribute


@dataclass(frozen=True, eq=False)
class Upload:
    """Lives in one visitor's state alone."""

    name: str
    frame: pd.DataFrame
    features: tuple[str, ...]
    label: str | None = None  # a column of classes
    target: str | None = None  # a numeric column to predict
    names: str | None = None  # a column that names the rows

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The features that hold numbers."""
        return tuple(name for name in self.features if pd.api.types.is_numeric_dtype(self.frame[name]))

    @cached_property
    def categorical(self) -> tuple[str, ...]:
        """The features with few enough values to be read as categories."""
        repeating = min(MAX_VALUES, len(self.frame) // 3)  # numbers are categories only if they recur
        limits = {name: repeating if name in self.numeric else MAX_VALUES for name in self.features}
        return tuple(name for name, limit in limits.items() if self.frame[name].nunique() <= limit)

    @cached_property
    def _classes(self) -> tuple[Ints, tuple[str, ...]]:
        """Each row's class, −1 for a gap, and the classes' names."""
        if self.label is None:
            return np.zeros(len(self.frame), dtype=np.intp), ("rows",)
        codes, values = pd.factorize(self.frame[self.label], sort=True)
        return codes, tuple(map(word, values))

    @property
    def credit(self) -> str:
        return f"Your table, {self.name}. Only you can see it."

    @cached_property
    def fingerprint(self) -> str:
        """Tells a link whether this is its table, with the same label, and gives nothing else away."""
        content = pd.util.hash_pandas_object(self.frame, index=False).to_numpy().tobytes()
        return hashlib.sha256(content + repr(self.label).encode()).hexdigest()[:6]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.frame.columns, 1)}

    def column_id(self, name: str) -> str:
        """A column goes into a link by its position: its name is part of the private file."""
        return f"c{self._positions[name]}"

    @cached_property
    def numeric_ids(self) -> dict[str, str]:
        return {self.column_id(name): name for name in self.numeric}

    @cached_property
    def opens_on(self) -> tuple[int, int]:
        """Two numeric features to show first: measurements rather than codes."""
        first = self.numeric[:30]
        order = sorted(
            range(len(first)), key=lambda i: self.frame[first[i]].iloc[:1000].nunique() <= MAX_CLASSES
        )
        return order[0], order[min(1, len(order) - 1)]

    def dataset(self, columns: Sequence[str], labelled: bool = True) -> Dataset:
        """These numeric columns, without the rows that have a gap in them (or in the label, if used)."""
        X = self.frame[list(columns)].to_numpy(dtype=float, na_value=np.nan)
        y, classes = self._classes
        if not labelled and (y < 0).any():
            y, classes = np.where(y < 0, len(classes), y), (*classes, "no label")
        keep, notes = _complete(~np.isnan(X).any(axis=1) & (y >= 0))
        for name, too_large in zip(columns, (np.abs(X[keep]) > LARGEST).any(axis=0), strict=True):
            if too_large:
                raise BadInput(f"Column “{name}” holds an infinite value, or one beyond ±{LARGEST:g}.")
        X = X[keep]
        return Dataset(X, y[keep], tuple(columns), classes, keep, bounds_of(X), self.credit, notes)

    def categories(self, limit: int) -> Categories:
        """The categorical features as text, for at most `limit` complete rows."""
        table = self.frame[list(self.categorical)]
        y, classes = self._classes
        keep, notes = _complete(table.notna().all(axis=1).to_numpy() & (y >= 0))
        if len(keep) > limit:
            keep, notes = keep[stratified(y[keep], limit)], (*notes, sample_note(limit, len(keep)))
        if unused := len(self.features) - len(self.categorical):
            notes = (*notes, f"Features left out for having too many different values: {unused}.")
        names = self.frame[self.names].iloc[keep].map(word) if self.names else [f"row {i + 1}" for i in keep]
        labels = tuple(classes[k] for k in y[keep]) if self.label else ()
        words = table.iloc[keep].map(word).reset_index(drop=True)
        return Categories(words, tuple(names), labels, self.label or "", self.credit, notes)


def word(value: object) -> str:
    """A cell as text: 3.0 is the category 3."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _complete(whole: Bools) -> tuple[Ints, tuple[str, ...]]:
    if not whole.any():
        raise BadInput("Every row has a gap in the columns in use. Choose other columns.")
    dropped = int((~whole).sum())
    note = f"{dropped:,} of {len(whole):,} rows left out for gaps in the columns in use."
    return np.flatnonzero(whole), (note,) if dropped else ()
