"""What the scripts of this lesson share: the pictures, the split and the fits."""

import base64
import zlib
from collections.abc import Iterable
from functools import cache
from textwrap import indent
from typing import Any

import numpy as np

from mlviz.lessons.core.script import script, source_of
from mlviz.lessons.images.fits import FITS, dataset, split_up
from mlviz.lessons.images.settings import Settings

DIGITS = """
from sklearn.datasets import load_digits
digits = load_digits()
X, y = digits.data, digits.target
"""


def wrapped(text: str, width: int = 100) -> str:
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


@cache
def _clothing() -> str:
    data = dataset("clothing")
    table = np.c_[data.y, data.X].astype(np.uint8)
    packed = wrapped(base64.b64encode(zlib.compress(table.tobytes())).decode())
    return (
        f"import base64\nimport zlib\n# {data.credit}\n# Each row is a label and 784 pixels, a byte each.\n"
        f'PACKED = """\n{indent(packed, "    ")}\n"""\n'
        "table = np.frombuffer(zlib.decompress(base64.b64decode(PACKED)), np.uint8).reshape(-1, 785)\n"
        "X, y = table[:, 1:], table[:, 0].astype(int)"
    )


def program(s: Settings, uses: Iterable[Any], *steps: str) -> str:
    """The pictures, the source of the model and of `uses`, then the steps, which start from `split`."""
    return script(
        DIGITS if s.pictures == "digits" else _clothing(),
        source_of(FITS[s.model], split_up, *uses),
        "\n".join([f"split = split_up(X, y, {s.training!r})", *steps]),
    )


def fit_line(s: Settings) -> str:
    return f"model = {FITS[s.model].__name__}(split.X, split.y)"
