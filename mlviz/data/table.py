"""Find the table, and its header, among a file's cells."""

import os
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import median

import pandas as pd

from mlviz.arrays import BadInput
from mlviz.data.cells import MAX_BYTES, Cells, read_cells
from mlviz.data.columns import typed
from mlviz.data.dataset import distinct
from mlviz.data.shape import Line, Shape, filled

ROW_NAMES = "(row names)"
_MARGIN = 40  # lines at either end that may be a title or notes


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    kind: str  # how it was read, in words
    header: bool
    sheets: tuple[str, ...]
    notes: tuple[str, ...]  # everything that was skipped or may surprise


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
    shape = Shape(grid.iloc[margin : max(n - margin, margin + 1)].iloc[:300].to_numpy().tolist(), n)
    top, bottom = grid.iloc[:_MARGIN].to_numpy().tolist(), grid.iloc[-_MARGIN:].to_numpy().tolist()

    start = next((i for i, line in enumerate(top) if not shape.is_note(line)), 0)
    names_at = None
    if shape.is_header(top[start]) if header is None else header:
        # Further lines of words may be a wide title or units: the header is the one as wide as the data.
        data_at = next((i for i in range(start + 1, len(top)) if not shape.is_units(top[i])), start + 1)
        names_at = min(range(start, data_at), key=lambda i: abs(filled(top[i]) - shape.width))
        start = data_at
    below = len(list(takewhile(shape.is_footer, reversed(bottom[max(len(bottom) - (n - start), 0) :]))))
    notes = _skipped([line for i, line in enumerate(top[:start]) if i != names_at], "above")
    notes += _skipped(bottom[len(bottom) - below :], "below")
    body = grid.iloc[start : n - below]
    if names_at is None:
        return body, None, notes

    names, at = top[names_at], int(grid.index[names_at])
    # R's write.table leaves out the header cell above the row names.
    usual = median([0, *cells.lengths[at + 1 :], len(names)])
    if set(cells.lengths[at : at + 1]) == {len(names) - 1} and usual == len(names):
        names = ["", *names[:-1]]
    elif cells.separator == " " and filled(names) > (width := int((body != "").any(axis=0).sum())) > 0:
        if names[0] != "#" or filled(names) != width + 1:
            raise BadInput(
                f"Line {at + 1} has {filled(names)} names for {width} columns. Put quotes around names that hold spaces."
            )
        names = [*names[1:], ""]  # NumPy's savetxt writes the header as a comment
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
                f"Skipped the header where it stands again, first on line {body.index[again][0] + 1}."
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
