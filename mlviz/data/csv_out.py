"""A table as a CSV download that a spreadsheet opens without running anything."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def _inert(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles names that are not Latin."""
    safe = table.apply(lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(_inert))
    text: str = safe.rename(columns=_inert).to_csv(index=False)
    return text.encode("utf-8-sig")
