"""From a column of text to numbers, categories and gaps."""

import re
from typing import Any

import numpy as np
import pandas as pd

from mlviz.arrays import BadInput

GAPS = ("", "NA", "N/A", "n/a", "#N/A", "?", "NaN", "nan", "NULL", "<NA>")
# Among numbers these are gaps too. Among words they may be real categories.
NUMERIC_GAPS = (*GAPS, "None", "none", "null", "na", "-", "–", "—", ".", "..", "#DIV/0!")

_SPACE = " \u00a0\u202f'’"


def _pattern(decimal: str, group: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{_SPACE}][0-9]{{3}})+)"
    return (
        rf"[-+−]?(?:(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?|[iI]nf(?:inity)?)"
    )


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}  # by decimal mark
ANY_NUMBER = re.compile("|".join(NUMBER.values()))


def _marks(column: "pd.Series[str]") -> set[str]:
    """The decimal marks under which every cell is a number."""
    filled = column[~column.isin(NUMERIC_GAPS)]
    if filled.empty or not ANY_NUMBER.fullmatch(filled.iloc[0]):
        return set()
    if column.isin(("None", "none")).any() and filled.nunique() < 10 and filled.str.isdigit().all():
        return set()  # a class beside 1 and 2, not a gap
    return {mark for mark, pattern in NUMBER.items() if filled.str.fullmatch(pattern).all()}


def _without_unit(column: "pd.Series[str]") -> "pd.Series[str]":
    """27% is 27 and $5 is 5, where the whole column has that one sign."""
    first = next((cell for cell in column.iloc[:20] if cell not in NUMERIC_GAPS), "")
    sign = next((sign for sign in "%$€£¥" if sign in (first[:1], first[-1:])), None)
    if sign and (column.str.contains(sign, regex=False) | column.isin(NUMERIC_GAPS)).all():
        return column.str.strip(f"{sign} ")
    return column


def _merge_note(name: str, column: "pd.Series[str]", values: "pd.Series[float]") -> list[str]:
    """1.1 and 1.10 are one number, but may be meant as two classes."""
    if values.iloc[:200].nunique() > 10 or column[values.notna()].nunique() == values.nunique():
        return []
    return [f"“{name}” is read as numbers, so spellings such as 1.1 and 1.10 count as one."]


def _numbers(column: "pd.Series[str]", decimal: str) -> "pd.Series[float]":
    text = column.mask(column.isin(NUMERIC_GAPS))
    if text.str.contains(r"[^-0-9.]" if decimal == "." else r"[^-0-9]").any():
        text = text.str.replace(f"[{'.' if decimal == ',' else ','}{_SPACE}+]", "", regex=True)
        text = text.str.replace(",", ".").str.replace("−", "-")
    values = text.astype("float64[pyarrow]").to_numpy(dtype=float, na_value=np.nan)
    whole = (np.abs(values) < 2**53).all() and (values == np.rint(values)).all()
    return pd.Series(values.astype(np.int64) if whole else values, index=column.index)


def _stray_note(name: str, column: "pd.Series[str]") -> list[str]:
    """Why a column that is nearly all numbers was read as text."""
    filled = column[~column.isin(NUMERIC_GAPS)]
    first = filled.iloc[:50]
    if sum(bool(ANY_NUMBER.fullmatch(cell)) for cell in first) < 0.7 * max(len(first), 1):
        return []
    strays = min((filled[~filled.str.fullmatch(pattern)] for pattern in NUMBER.values()), key=len)
    if strays.empty:
        return [f"“{name}” is read as categories, of which None is one."]
    return [f"“{name}” is read as text, because line {strays.index[0] + 1} has “{strays.iloc[0][:30]}”."]


def _spelling_note(name: str, column: "pd.Series[str]") -> list[str]:
    """Words that differ only in case or a full stop may be one category, but only the user knows."""
    seen: dict[str, str] = {}
    for value in column.unique()[:50]:
        if (first := seen.setdefault(value.casefold().rstrip("."), value)) != value:
            return [f"“{name}” has both “{first[:30]}” and “{value[:30]}”, which count as different."]
    return []


def typed(body: pd.DataFrame, decimal: str | None, separator: str | None) -> tuple[pd.DataFrame, list[str]]:
    """Numbers where a whole column has them. 1,234 is read as the table's other numbers show, or not at all."""
    bare = {name: _without_unit(body[name]) for name in body.columns}
    marks = {name: _marks(column) for name, column in bare.items()}
    shown = {mark for found in marks.values() if len(found) == 1 for mark in found}
    columns: dict[str, pd.Series[Any]] = {}
    notes = []
    for name, found in marks.items():
        column = bare[name] if found else body[name]
        if not found:
            columns[name] = column.mask(column.isin(GAPS))
            notes += _stray_note(name, column) or _spelling_note(name, column)
            continue
        mark = min(found) if len(found) == 1 else decimal or (min(shown) if len(shown) == 1 else "")
        if not mark:
            # A lone point is a decimal point, except where semicolons hint at a continental file.
            unclear = column[column.str.contains(r"[0-9][.,][0-9]" if separator == ";" else ",")]
            if len(unclear):
                raise BadInput(
                    f"Line {unclear.index[0] + 1} of “{name}” has {unclear.iloc[0]}, where the mark may be "
                    "a decimal one or may group thousands. Choose the decimal mark."
                )
        columns[name] = _numbers(column, mark or ".")
        if "." in found and columns[name].dtype.kind == "f":
            notes += _merge_note(name, column, columns[name])
    return pd.DataFrame(columns).reset_index(drop=True), notes
