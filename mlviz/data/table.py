"""Find the table, and its header, among a file's cells."""

import os
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from mlviz.arrays import BadInput
from mlviz.data.cells import MAX_BYTES, Cells, read_cells
from mlviz.data.columns import ANY_NUMBER, NUMERIC_GAPS, typed
from mlviz.data.dataset import distinct

ROW_NAMES = "(row names)"
_MARGIN = 40  # lines at either end that may be a title or notes
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.I)
Line = list[str]


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    kind: str  # how it was read, in words
    header: bool
    sheets: tuple[str, ...]
    notes: tuple[str, ...]  # everything that was skipped or may surprise


def _is_number(cell: str) -> bool:
    return bool(ANY_NUMBER.fullmatch(cell))


def _filled(line: Line) -> int:
    return sum(map(bool, line))


class _Shape:
    """What a row of data looks like, learned from the middle of the file."""

    def __init__(self, middle: list[Line], n_rows: int) -> None:
        self.n_rows = n_rows
        self.columns = [
            [cell for cell in column if cell not in NUMERIC_GAPS] for column in zip(*middle, strict=True)
        ]
        self.numeric = [
            i for i, cells in enumerate(self.columns) if sum(map(_is_number, cells)) > len(cells) / 2
        ]
        self.width = float(np.median([_filled(line) for line in middle]))

    def numbers(self, line: Line) -> int:
        return sum(_is_number(line[i]) for i in self.numeric)

    def words(self, line: Line) -> int:
        """Words that stand where numbers belong."""
        return sum(line[i] not in NUMERIC_GAPS and not _is_number(line[i]) for i in self.numeric)

    def is_units(self, line: Line) -> bool:
        return bool(self.words(line) or ("-" in line and set(line) <= {"", "-"}))

    def is_note(self, line: Line) -> bool:
        if line[0].startswith("#") and not self.numbers(line) and _filled(line) < self.width:
            return True
        if _filled(line) > self.width / 2:
            return False
        return bool(self.words(line)) or (not self.numbers(line) and (bool(line[0]) or not self.numeric))

    def is_header(self, line: Line) -> bool:
        if self.words(line):
            return self.words(line) >= self.numbers(line) or (
                self.numeric[0] == 0 and not _is_number(line[0])
            )
        counted = [int(line[i]) for i in self.numeric if line[i].isascii() and line[i].isdigit()]
        if len(counted) == len(self.numeric) > 2 and all(b == a + 1 for a, b in pairwise(counted)):
            # Years, or pandas' 0, 1, 2, unless the data itself is such small whole numbers.
            return not all(line[i] in self.columns[i] for i in self.numeric)
        if self.numeric or self.n_rows == 1:
            return not self.numeric
        # All is text: names do not turn up again in their own columns.
        return sum(cell in column for cell, column in zip(line, self.columns, strict=True)) < len(line) / 2


def _skipped(lines: list[Line], where: str) -> list[str]:
    if not lines:
        return []
    first = " ".join(filter(None, lines[0]))[:40]
    return [f"Skipped {len(lines)} line{'s' * (len(lines) > 1)} {where} the data, starting “{first}”."]


def _trim(cells: Cells, header: bool | None) -> tuple[pd.DataFrame, Line | None, list[str]]:
    """The rows of data, the header if there is one, and notes on the lines around them."""
    grid = cells.grid.fillna("").apply(lambda column: column.str.strip().str.replace("\u00a0", " "))
    used = grid != ""
    grid = grid.loc[used.any(axis=1), used.any(axis=0)] if len(grid) else grid
    if grid.empty:
        raise BadInput("The file has no cells with anything in them.")
    n = len(grid)
    if cells.headed:
        return grid.iloc[1:], grid.iloc[0].tolist(), []
    margin = min(_MARGIN, max(n // 4, min(n - 1, 1)))
    shape = _Shape(grid.iloc[margin : max(n - margin, margin + 1)].iloc[:300].to_numpy().tolist(), n)
    top, bottom = grid.iloc[:_MARGIN].to_numpy().tolist(), grid.iloc[-_MARGIN:].to_numpy().tolist()

    start = next((i for i, line in enumerate(top) if not shape.is_note(line)), 0)
    names_at = None
    if shape.is_header(top[start]) if header is None else header:
        # Further lines of words may be a wide title or units: the fullest is the header.
        after = (i for i in range(start + 1, len(top)) if shape.numbers(top[i]) or not shape.is_units(top[i]))
        data_at = next(after, start + 1)
        names_at, start = max(range(start, data_at), key=lambda i: _filled(top[i])), data_at
    below = 0
    for line in reversed(bottom[max(len(bottom) - (n - start), 0) :]):
        wordy = shape.words(line) and not shape.numbers(line)
        if not (shape.is_note(line) or wordy or (shape.numbers(line) and _SUMMARY.fullmatch(line[0]))):
            break
        below += 1
    notes = _skipped([line for i, line in enumerate(top[:start]) if i != names_at], "above")
    notes += _skipped(bottom[len(bottom) - below :], "below")
    body = grid.iloc[start : n - below]
    if names_at is None:
        return body, None, notes

    names, at = top[names_at], int(grid.index[names_at])
    # R's write.table leaves out the header cell above the row names.
    if cells.lengths[at : at + 2] == (len(names) - 1, len(names)):
        names = ["", *names[:-1]]
    return body, names, notes


def read_bytes(
    content: bytes,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Reading:
    if decimal not in (None, ".", ","):
        raise BadInput(f"decimal must be '.' or ',', not {decimal!r}.")
    cells = read_cells(content, sheet, separator, encoding)
    body, names, notes = _trim(cells, header)
    if body.empty:
        raise BadInput("The file has a header or a title, but no rows of data.")
    keep = [i for i, used in enumerate((body != "").any(axis=0)) if used or (names and names[i])]
    body = body.iloc[:, keep]
    if names is None:
        body.columns = pd.Index([str(i) for i in range(len(keep))])
    else:
        tidy = [" ".join(names[i].split()) for i in keep]
        body.columns = pd.Index(
            distinct([name or (f"column {i + 1}" if i else ROW_NAMES) for i, name in enumerate(tidy)])
        )
        again = (body == tidy).all(axis=1)
        if again.any() and not again.all():
            notes.append(
                f"Skipped the header where it stands again, first on line {int(again.idxmax()) + 1}."
            )
            body = body[~again]
    frame, typing_notes = typed(body, decimal, cells.separator)
    return Reading(frame, cells.kind, names is not None, cells.sheets, (*notes, *typing_notes))


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Delimited text, Excel or ARFF. The keywords settle what would otherwise be worked out.

    `frame.attrs["notes"]` lists the lines that were skipped.
    """
    with Path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    reading = read_bytes(
        content, sheet=sheet, header=header, separator=separator, decimal=decimal, encoding=encoding
    )
    reading.frame.attrs["notes"] = reading.notes
    return reading.frame
