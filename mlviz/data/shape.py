"""What a file's rows of data look like, to tell them from titles, headers and notes."""

import re
from itertools import pairwise

import numpy as np

from mlviz.data.columns import ANY_NUMBER, NUMERIC_GAPS

Line = list[str]
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|median|sd|std|stdev|min|max):?", re.I)


def _is_number(cell: str) -> bool:
    return bool(ANY_NUMBER.fullmatch(cell))


def _plain_numbers(cells: Line) -> list[float]:
    return [float(cell.replace(",", ".")) for cell in cells if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", cell)]


def filled(line: Line) -> int:
    return sum(map(bool, line))


class Shape:
    def __init__(self, middle: list[Line], n_rows: int) -> None:
        """Learned from lines in the middle of a file of `n_rows` lines."""
        self.n_rows = n_rows
        self.columns = [
            [cell for cell in column if cell not in NUMERIC_GAPS] for column in zip(*middle, strict=True)
        ]
        self.numeric = [
            i for i, cells in enumerate(self.columns) if sum(map(_is_number, cells)) > len(cells) / 2
        ]
        self.width = float(np.median([filled(line) for line in middle]))

    def numbers(self, line: Line) -> int:
        return sum(_is_number(line[i]) for i in self.numeric)

    def words(self, line: Line) -> int:
        """Words that stand where numbers belong."""
        return sum(line[i] not in NUMERIC_GAPS and not _is_number(line[i]) for i in self.numeric)

    def is_units(self, line: Line) -> bool:
        return not self.numbers(line) and bool(self.words(line) or ("-" in line and set(line) <= {"", "-"}))

    def is_note(self, line: Line) -> bool:
        if line[0].startswith("#") and not self.numbers(line) and filled(line) < self.width:
            return True
        if filled(line) > self.width / 2:
            return False
        return bool(self.words(line)) or (not self.numbers(line) and (bool(line[0]) or not self.numeric))

    def is_footer(self, line: Line) -> bool:
        if not self.numbers(line):
            return bool(self.words(line)) or self.is_note(line)
        return self.is_note(line) or bool(
            _SUMMARY.fullmatch(line[0]) and self.columns[0].count(line[0]) <= (self.n_rows < 9)
        )

    def is_header(self, line: Line) -> bool:
        if self.words(line):
            return self.words(line) >= self.numbers(line) or (
                self.numeric[0] == 0 and not _is_number(line[0])
            )
        if self.numeric or self.n_rows == 1:
            return not self.numeric or self._names_by_number(line)
        # All is text: names do not turn up again in their own columns.
        return sum(cell in column for cell, column in zip(line, self.columns, strict=True)) < len(line) / 2

    def _names_by_number(self, line: Line) -> bool:
        """Rising whole numbers that are unlike the data under them: years, wavelengths, or pandas' 0, 1, 2."""
        names = [int(line[i]) for i in self.numeric if re.fullmatch(r"[0-9]{1,9}", line[i])]
        if len(names) < max(len(self.numeric), 2) or any(a >= b for a, b in pairwise(names)):
            return False
        below = [_plain_numbers(self.columns[i]) or [0] for i in self.numeric]
        if names == list(range(len(names))):
            fractions = sum(any(value % 1 for value in values) for values in below)
            return fractions > len(names) / 2 or (
                len(names) > 2 and not any(map(list.__contains__, below, names))
            )
        years = names[0] >= 1800 and names[-1] <= 2100
        reach = [0 if years else 3 * max(map(abs, values)) for values in below]
        return all(
            not min(v) - r <= name <= max(v) + r for name, v, r in zip(names, below, reach, strict=True)
        )
