"""Which columns of a table are ids, features and the label: a proposal, and the check of a choice."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from mlviz.arrays import LARGEST, BadInput
from mlviz.data.table import ROW_NAMES
from mlviz.data.upload import MAX_CLASSES, MAX_VALUES, Upload

_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^(index|no\.?|nr\.?|#|unnamed: 0)$|^(sample|row|case|record|serial)[\W_]?(number|no\.?)?$)|[a-z]I[dD]$"
)
_LABEL = re.compile(
    r"class|label|target|species|variety|category|outcome|diagnosis|survived|quality|type|y", re.I
)


def id_columns(frame: pd.DataFrame) -> list[str]:
    """Columns that name or number the rows, and so would give the class away or add noise."""
    found, n = [], len(frame)
    for position, name in enumerate(frame.columns):
        column = frame[name]
        if name == ROW_NAMES or (_ID.search(name) and column.nunique() > min(n / 4, MAX_CLASSES)):
            found.append(name)
        elif not is_numeric_dtype(column):
            if n > 5 and column.nunique() > 0.9 * n:
                found.append(name)
        elif position == 0 and n > 5 and column.dtype.kind == "i" and frame.shape[1] > 2:
            counts_rows = column.iloc[0] in (0, 1) and (np.diff(column) == 1).all()
            unnamed_codes = name == "0" and column.min() > 10_000 and column.nunique() > 0.9 * n
            if counts_rows or unnamed_codes:
                found.append(name)
    return found


def _label(frame: pd.DataFrame, values: dict[str, int]) -> str | None:
    few = [
        name
        for name, count in values.items()
        if 2 <= count <= MAX_CLASSES and frame[name].notna().mean() > 0.5
    ]
    if named := [name for name in few if _LABEL.fullmatch(name) and values[name] < len(frame)]:
        return named[-1]
    last = frame.columns[-1]
    words = {
        name: frozenset(frame[name].dropna().unique()) for name in few if not is_numeric_dtype(frame[name])
    }
    # Among many yes/no columns, the class is the one with words of its own.
    own = [name for name in words if list(words.values()).count(words[name]) == 1]
    if last in words:
        return last if last in own or len(own) != 1 else own[0]
    if last in few and len(frame) >= 10 * values[last] and (frame[last].dropna() % 1 == 0).all():
        return last
    return next(iter(own or words), None)


def propose(name: str, frame: pd.DataFrame) -> Upload:
    ids = id_columns(frame)
    values = {column: frame[column].nunique() for column in frame.columns if column not in ids}
    label = _label(frame, values)
    features = tuple(
        column
        for column, count in values.items()
        if column != label and count > 1 and frame[column].notna().mean() > 0.5
        if is_numeric_dtype(frame[column]) or count <= MAX_VALUES
    )
    numeric = [
        column for column in values if column in (*features, label) and is_numeric_dtype(frame[column])
    ]
    target = next((column for column in reversed(numeric) if values[column] > 3), None)
    names = next((column for column in ids if not is_numeric_dtype(frame[column])), None)
    return Upload(name, frame, features, label, target, names)


def check(upload: Upload) -> list[str]:
    """Raises if no lesson could use this choice. Returns advice on what some lessons will miss."""
    frame = upload.frame
    if len(frame) < 2:
        raise BadInput("The table has one row. A lesson needs at least two.")
    if upload.label and (classes := frame[upload.label].nunique()) > MAX_CLASSES:
        raise BadInput(
            f"“{upload.label}” has {classes:,} classes, and a picture can tell {MAX_CLASSES} apart. "
            "Choose another label or none, or merge classes in the file."
        )
    if not upload.numeric and not upload.categorical:
        raise BadInput(
            f"No feature is usable. Choose a column of numbers, or one with at most {MAX_VALUES} different words."
        )
    for name in {*upload.numeric, *filter(None, [upload.target])}:
        if (too_large := frame[name].abs() > LARGEST).any():
            raise BadInput(
                f"“{name}” is infinite, or beyond ±{LARGEST:g}, in row {too_large.argmax() + 1}. "
                "Empty that cell in the file, or leave the column out."
            )
    if not upload.numeric:
        return ["No feature holds numbers, so only the lessons on categories can use this table."]
    if upload.label:
        return []
    many = [name for name in frame.columns if _LABEL.fullmatch(name) and frame[name].nunique() > MAX_CLASSES]
    why = (
        f"“{many[0]}” has {frame[many[0]].nunique():,} values, and a label can have {MAX_CLASSES}. "
        if many
        else ""
    )
    return [f"{why}Without a label, the classification lessons cannot use this table."]
