"""From a file's bytes to a grid of text cells. Libraries do the formats; the limits are ours."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, partial

import arff
import chardet
import clevercsv
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from mlviz.arrays import BadInput

MAX_BYTES = 50_000_000
MAX_UNPACKED = 150_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 2_000
MAX_CELLS = 12_000_000
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces", "": "one column"}
_SAMPLE = 60  # lines that the dialect is read from


@dataclass(frozen=True, eq=False)
class Cells:
    grid: pd.DataFrame  # text, "" where empty; row i is line i + 1
    kind: str  # how it was read, in words
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    headed: bool = False  # the format itself says that the first row is the header
    lengths: tuple[int, ...] = ()  # how many fields the first lines really have


def _check_size(rows: int, columns: int) -> None:
    # The few lines to spare are for a header, a title and notes.
    for size, limit, what in (
        (rows - 50, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise BadInput(
                f"The table has more than {limit:,} {what}, which is the limit. Save a part of it."
            )


def read_cells(content: bytes, sheet: str | None, separator: str | None, encoding: str | None) -> Cells:
    if len(content) > MAX_BYTES:
        raise BadInput(
            f"The file is larger than {MAX_BYTES // 10**6} MB, which is the limit. Save a part of it."
        )
    if not content.strip():
        raise BadInput("The file is empty.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(content, sheet)
    encoding = encoding or chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise BadInput(
            "This is not a table: it is a picture or another binary file. Save it as CSV or Excel."
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise BadInput(f"The file is not {encoding} text. Choose another encoding.") from None
    text = unicodedata.normalize("NFC", text)  # é typed as e plus an accent is the same class
    if re.search(r"^@relation\b", text[:100_000], re.I | re.M):
        return _arff(text)
    return _delimited(text, separator, encoding)


def _dialect(head: list[str]) -> tuple[str, str]:
    """The separator and the quotation mark. Titles and notes have commas of their own, so read between them."""
    lines = [line.strip(" ")[:1000] for line in head if line.strip()]
    sample = re.sub(" +", " ", "\n".join(lines[len(lines) // 4 : len(lines) - len(lines) // 4]))
    candidates = list(SEPARATORS)[:-1]
    # Commas that only ever stand between digits may be decimal marks.
    if "," in sample and not re.search(r"(?<!\d),|,(?!\d)|\d,\d+[,.]|\.\d+,", sample):
        if re.search(r"[;\t|]|\d +-?\d", sample):
            candidates.remove(",")
        elif "," not in lines[0]:
            raise BadInput(
                f"The comma in “{sample.split()[-1][:20]}” may be a decimal mark or may separate cells. Choose the separator."
            )
    dialect = clevercsv.Detector().detect(sample, delimiters=candidates)
    if dialect is None:
        raise BadInput("It is not clear what separates the columns. Choose the separator.")
    return dialect.delimiter or "", dialect.quotechar or '"'


def _delimited(text: str, separator: str | None, encoding: str) -> Cells:
    if "\0" in text:
        raise BadInput("This is not a table: the text has binary data in it. Save it as CSV or Excel.")
    n_lines = text.count("\n") + 1
    _check_size(n_lines, 1)
    head, tail = text[:400_000].split("\n")[:_SAMPLE], text[-400_000:].split("\n")[1:][-_SAMPLE:]
    quote = '"'
    if separator is None:
        separator, quote = _dialect(head)
    if separator == " ":
        head, tail = ([" ".join(line.split()) for line in lines] for lines in (head, tail))
    # A run of tabs lines columns up, rather than leaving cells empty, if that alone makes the rows equal.
    if separator == "\t" and len({line.count("\t") for line in head + tail if "\t" in line}) > 1:
        runs = [re.sub("\t+", "\t", line) for line in head + tail]
        if len({line.count("\t") for line in runs if "\t" in line}) == 1:
            text, head, tail = re.sub("\t+", "\t", text), runs[: len(head)], runs[len(head) :]

    mark = separator or "\x1f"
    try:
        lengths, last = (
            [len(row) for row in csv.reader(lines, delimiter=mark, quotechar=quote, skipinitialspace=True)]
            for lines in (head, tail)
        )
        width = max([1, *lengths, *last])
        _check_size(n_lines, width)
        grid = pd.read_csv(
            io.BytesIO(text.encode(errors="replace")),
            sep=r"\s+" if mark == " " else mark,
            quotechar=quote,
            names=range(width),
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except (pd.errors.ParserError, csv.Error) as error:
        if found := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error)):
            raise BadInput(
                f"Line {found[2]} has {found[3]} cells, where other lines have {found[1]}."
            ) from None
        raise BadInput(
            "A quotation mark opens a cell and is never closed, or the rows are too uneven."
        ) from None
    kind = (
        f"text ({encoding}), {SEPARATORS.get(separator, repr(separator))}{' between cells' * bool(separator)}"
    )
    return Cells(grid.reset_index(drop=True), kind, separator, lengths=tuple(lengths))


def _as_text(rows: list[list[object]]) -> pd.DataFrame:
    def text(cell: object) -> str:
        return "" if cell is None else repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

    return pd.DataFrame([[text(cell) for cell in row] for row in rows], dtype=str)


def _arff(text: str) -> Cells:
    _check_size(text.count("\n"), len(re.findall(r"^@attribute", text, re.I | re.M)))
    try:
        content = arff.loads(text)
    except (arff.ArffException, ValueError, IndexError) as error:
        line = getattr(error, "line", -1)
        raise BadInput(
            f"The ARFF file is damaged{f' at line {line}' if line > 0 else ''}, or has a date attribute."
        ) from None
    return Cells(
        _as_text([[name for name, _ in content["attributes"]], *content["data"]]), "ARFF", headed=True
    )


def _check_archive(content: bytes) -> None:
    """A small workbook can unpack to gigabytes, or span a whole sheet with two far cells."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInput(
                f"The workbook unpacks to more than {MAX_UNPACKED // 10**6} MB, which is the limit. Save the sheet as CSV."
            )
        if not any(name.startswith("xl/") and name.endswith("workbook.xml") for name in archive.namelist()):
            raise BadInput("This archive is not an Excel workbook. Save the table as .xlsx or CSV.")
        for member in archive.infolist():
            rows, letters = 0, set()
            for found in re.finditer(rb'\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^>/]*>', archive.read(member)):
                rows = max(rows, int(found[2]))
                letters.add(found[1])
            columns = (sum((c - 64) * 26**i for i, c in enumerate(each[::-1])) for each in letters)
            _check_size(rows, max(columns, default=0))


def _workbook(content: bytes, sheet: str | None) -> Cells:
    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise BadInput(f"The workbook has no sheet “{sheet}”. It has: {', '.join(names)}.")
        # Unless told, take the first sheet that holds a table rather than a cover note.
        load = cache(partial(book.get_sheet_by_name, load_merged_cells=False))
        sheet = sheet or next((name for name in names if load(name).height > 3), names[0])
        cells = load(sheet)
        _check_size(cells.height, cells.width)
        return Cells(
            _as_text([list(row) for row in cells.to_python()]), f"Excel, sheet “{sheet}”", sheets=names
        )
    except BadInput:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OSError):
        raise BadInput("The workbook is damaged or has a password. Save it again as .xlsx or CSV.") from None
