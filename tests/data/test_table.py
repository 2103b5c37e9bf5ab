"""Files as people save them read as the clean one does."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

import mlviz
from mlviz.arrays import BadInput
from mlviz.data import cells, roles
from mlviz.data.csv_out import to_csv
from mlviz.data.table import read_bytes

HEADER = ["length", "weight", "legs", "kind"]
ROWS = [[1.5 + i / 4, 20.25 - i, i % 3 * 2, ["bee", "None", "crab"][i % 3]] for i in range(12)]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)


def text(separator=",", rows=(HEADER, *ROWS), end="\n", cell=str):
    return "".join(separator.join(map(cell, row)) + end for row in rows)


def read(content, **options):
    return read_bytes(content.encode() if isinstance(content, str) else content, **options).frame


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


ARFF = "% made up\n@relation r\n@attribute length real\n@attribute weight real\n@attribute legs numeric\n@attribute kind {bee,None,crab}\n@data\n"
FORMS = {
    "clean": text(),
    "tabs": text("\t"),
    "bars": text("|"),
    "semicolons": text(";"),
    "decimal commas": text(";").replace(".", ","),
    "quoted decimal commas": text(cell=lambda cell: f'"{cell}"').replace(".", ","),
    "spaces": text(" "),
    "aligned": text("", cell=lambda cell: f"{cell:>9}"),
    "doubled tabs": text("\t").replace("\tbee", "\t\tbee"),
    "spaces around values": text(" , "),
    "CRLF": text(end="\r\n"),
    "CR": text(end="\r"),
    "byte-order mark": text().encode("utf-8-sig"),
    "UTF-16": text("\t").encode("utf-16"),
    "title": "Shore survey, spring\n\n" + text(),
    "padded title": "Shore survey,,,\n,,,\n" + text(),
    "notes": text() + "\nSource: our own, 2020\nWeights are wet.\n",
    "total": text() + "Total,177,24,\n",
    "summaries": text() + "Mean,14.75,2,\nSD,3.6,1.7,\n",
    "units": text(rows=[HEADER, ["cm", "g", "-", ""], *ROWS]),
    "empty rows and columns": text(
        rows=[["", *row[:2], "", *row[2:], ""] for row in (HEADER, *ROWS)], end="\n\n"
    ),
    "header twice": text(rows=[HEADER, *ROWS[:6], HEADER, *ROWS[6:]]),
    "Excel": workbook(cover=[["Read me"]], data=[["Shore survey"], [], HEADER, *ROWS]),
    "ARFF": ARFF + text(rows=ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_same_as_the_clean_file(form):
    pd.testing.assert_frame_equal(read(FORMS[form]), CLEAN)


def test_public_function_says_what_it_skipped(tmp_path):
    (tmp_path / "t.csv").write_text(FORMS["title"])
    frame = mlviz.read_table(tmp_path / "t.csv")
    pd.testing.assert_frame_equal(frame, CLEAN)
    assert "Shore survey" in frame.attrs["notes"][0]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Größe", "Gewicht", "Füße", "Käferart"]),
        ("cp1251", ["длина", "масса", "число ног", "вид животного"]),
        ("utf-8", ["长度", "重さ", "πόδια", "종류"]),
    ],
)
def test_names_in_any_script(encoding, names):
    assert list(read(text(";", [names, *ROWS]).encode(encoding))) == names


def test_headers():
    assert read(text(rows=ROWS)).to_numpy().tolist() == ROWS
    assert list(read(text(rows=[["a", "a", "", "b"], *ROWS]))) == ["a", "a (2)", "column 3", "b"]
    assert list(read(text(rows=[["kind", 2019, 2020, 2021], *[row[::-1] for row in ROWS]]))) == [
        "kind",
        "2019",
        "2020",
        "2021",
    ]
    votes = [[["left", "right"][i % 2], "yn"[i % 3 == 0], "yn"[i % 4 == 0]] for i in range(20)]
    assert len(read(text(rows=votes))) == len(read(text(rows=[["party", "tax", "roads"], *votes]))) == 20
    assert roles.propose("", read(text(rows=votes))).label == "0"
    assert len(read(text(), header=False)) == 13


@pytest.mark.parametrize("header", [["", *HEADER], HEADER])
def test_row_names_of_r(header):
    frame = read(text(rows=[header, *[[f'"{i + 1}"', *row] for i, row in enumerate(ROWS)]]))
    assert list(frame) == ["(row names)", *HEADER]
    proposal = roles.propose("r.csv", frame)
    assert (proposal.features, proposal.label) == (("length", "weight", "legs"), "kind")


def test_rows_are_dropped_only_for_gaps_in_use():
    upload = roles.propose("", read(text().replace("20.25", "NA").replace("19.25", "?")))
    assert upload.dataset(["length", "legs"]).notes == ()
    gappy = upload.dataset(["length", "weight"])
    assert (len(gappy.X), gappy.classes) == (10, ("None", "bee", "crab"))
    assert gappy.notes[0].startswith("2 of 12 rows")


def test_an_ambiguous_mark_is_asked_about():
    content = "a;b\n1,234;x\n5,678;y\n"
    with pytest.raises(BadInput, match="Line 2 of “a” has 1,234"):
        read(content)
    assert read(content, decimal=",")["a"].tolist() == [1.234, 5.678]
    assert read(content, decimal=".")["a"].tolist() == [1234, 5678]
    assert read("a;b\n1,234;0,5\n5,678;1,5\n")["a"].tolist() == [1.234, 5.678]


@pytest.mark.parametrize(
    ("lines", "columns", "first"),
    [
        ("a,b,c/1,2,3,note/4,5,6/6,7,8/9,10,11", ["a", "b", "c", "column 4"], [1, 2, 3, "note"]),
        ("# x y c/1.5 2 0/2.5 3 1/3.5 4 1", ["x", "y", "c"], [1.5, 2, 0]),
        ("A title of five words/x y/1.5 2/2.5 3/3.5 4", ["x", "y"], [1.5, 2]),
        ("land,2000,2005/A,1.5,2.5/B,1.7,2.1/C,1,2", ["land", "2000", "2005"], ["A", 1.5, 2.5]),
        ("class,400,450/A,1.5,2.5/B,1.7,2.1/A,1,2", ["class", "400", "450"], ["A", 1.5, 2.5]),
        ("0,1/1.5,2.5/1.7,2.1/1,2", ["0", "1"], [1.5, 2.5]),
        ("1,2,3/4,5,6/7,8,9", ["0", "1", "2"], [1, 2, 3]),
        ("a b/1,5 2,5/1,25 3,5/2,5 4,5", ["a", "b"], [1.5, 2.5]),
        ("x,grade/1.5,None/2.5,1/3.5,2/4.5,1", ["x", "grade"], [1.5, "None"]),
        ("share;price/27%;$5/30.5%;$7/1%;$9", ["share", "price"], [27, 5]),
    ],
)
def test_small_odd_files(lines, columns, first):
    frame = read(lines.replace("/", "\n"))
    assert (list(frame), frame.iloc[0].tolist()) == (columns, first)


def test_a_lone_column_with_commas_is_asked_about():
    content = "height\n1,5\n1,7\n1,8\n1,65\n"
    with pytest.raises(BadInput, match="Choose the separator"):
        read(content)
    assert read(content, separator="")["height"].tolist() == [1.5, 1.7, 1.8, 1.65]


def test_a_stray_word_is_pointed_out():
    assert "line 5 has “17.2x”" in read_bytes(text().replace("17.25", "17.2x").encode()).notes[0]


def test_sheets():
    content = workbook(one=[HEADER, *ROWS], two=[["x", "y"], [1, 2], [3, 5]])
    assert read(content, sheet="two").to_numpy().tolist() == [[1, 2], [3, 5]]
    with pytest.raises(BadInput, match="It has: one, two"):
        read(content, sheet="three")


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 40)).save(file, "png")
    return file.getvalue()


def far_cells():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    return file.getvalue()


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(cells.MAX_UNPACKED + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "empty"),
        (picture, "picture"),
        (lambda: text(rows=[HEADER]), "no rows"),
        (lambda: text(rows=[HEADER, ROWS[0]]), "one row"),
        (lambda: text().replace("17.25", "inf"), "“weight” is infinite.*row 4"),
        (lambda: "1,2\n" * (cells.MAX_ROWS + 100), "250,000 rows"),
        (lambda: text(rows=[range(2001)] * 3), "2,000 columns"),
        (lambda: bytes(cells.MAX_BYTES + 1), "50 MB"),
        (lambda: "sepal length sepal width\n1.5 2\n2.5 3\n3.5 4\n", "4 names for 2 columns"),
        (far_cells, "limit"),
        (bomb, "unpacks"),
        (lambda: FORMS["Excel"][:900], "damaged"),
        (lambda: ARFF + "1,2\n", "line 8"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(BadInput, match=cause):
        roles.check(roles.propose("", read(make())))


def test_advice():
    many = read(text(rows=[["x", "z", "class"], *[[i / 7, i % 13 / 3, f"c{i % 500}"] for i in range(1500)]]))
    assert "“class” has 500 values" in roles.check(roles.propose("", many))[0]
    words = read(text(rows=[["hue", "kind"], *[["rgb"[i % 3], "pq"[i % 2]] for i in range(12)]]))
    assert "categories" in roles.check(roles.propose("", words))[0]


def test_mangled_tables_give_a_table_or_a_sentence():
    rng, outcomes = random.Random(0), set()
    pieces = b",|;|\t|\"|'|\n|\r| |\0|\xff|inf|-|1e999|NA|@|{|".split(b"|")
    for _ in range(300):
        content = rng.choice(list(FORMS.values()))
        content = bytearray(content.encode() if isinstance(content, str) else content)
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 1, 1, 5, 60, 999])] = rng.choice(pieces)
        try:
            roles.check(roles.propose("", read(bytes(content))))
            outcomes.add("table")
        except BadInput as cause:
            assert str(cause).endswith(".")
            outcomes.add("sentence")
    assert outcomes == {"table", "sentence"}


def test_downloads_hold_no_formulas():
    table = pd.DataFrame({"=cmd": ["+1+1", "@x", "-3", "ok"], "n": -np.ones(4)})
    assert to_csv(table).decode("utf-8-sig").split() == [
        "'=cmd,n",
        "'+1+1,-1.0",
        "'@x,-1.0",
        "-3,-1.0",
        "ok,-1.0",
    ]
