"""The dialog in which a visitor brings a table. Nothing changes until a lesson is chosen."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from pandas.api.types import is_numeric_dtype
from starlette.formparsers import MultiPartParser

from mlviz.arrays import BadInput
from mlviz.data import roles
from mlviz.data.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, SEPARATORS
from mlviz.data.table import Reading, read_bytes
from mlviz.data.upload import Upload
from mlviz.figures.words import cut
from mlviz.lessons.core import links, state, uploads
from mlviz.lessons.core.lecture import Stop, escaped
from mlviz.lessons.course import COURSE, load
from mlviz.ui.visitor import go_to, visitor

# Starlette would spill an upload past 1 MB into a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES

_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("First row", {True: "column names", False: "data"}),
    "separator": ("Separator", dict(SEPARATORS)),
    "decimal": ("Decimal mark", {".": "point: 1.5", ",": "comma: 1,5"}),
    "encoding": (
        "Encoding",
        {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": "Western",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
        }
        | {
            "cp1253": "Greek",
            "cp1254": "Turkish",
            "gb18030": "Chinese",
            "big5": "Chinese (Big5)",
            "cp932": "Japanese",
            "cp949": "Korean",
        },
    ),
}


@dataclass(frozen=True)
class _Draft:
    """The last reading, kept in the visitor's own state so that a change of roles does not read again."""

    key: str
    reading: Reading
    proposal: Upload


def _source() -> tuple[str, str, bytes] | None:
    """A key, a name and the bytes."""
    file_tab, paste_tab = st.tabs(["File", "Paste"])
    limits = f"up to {MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
    file = file_tab.file_uploader(f"CSV, TSV, text, Excel or ARFF, {limits}. Only you can see it.")
    pasted = paste_tab.text_area("Cells copied from a spreadsheet", height=110)
    paste_tab.button("Read these cells")  # pressing it leaves the box, which sends them
    if file:
        if pasted:
            paste_tab.caption("Remove the file to use these cells.")
        return file.file_id, file.name, file.getvalue()
    return (str(hash(pasted)), "pasted cells", pasted.encode("utf-8-sig", "replace")) if pasted else None


def _draft(key: str, name: str, content: bytes) -> _Draft:
    row = st.container(horizontal=True)
    options = {
        option: row.selectbox(
            label,
            [None, *names],
            format_func=({None: "automatic"} | names).__getitem__,
            key=f"{option}-{key}",
        )
        for option, (label, names) in _OPTIONS.items()
    }
    options["sheet"] = st.session_state.get(f"sheet-{key}")
    try:
        if "draft" not in st.session_state or st.session_state.draft.key != f"{key}{options}":
            with st.spinner("Reading the table"):
                reading = read_bytes(content, **options)
                st.session_state.draft = _Draft(
                    f"{key}{options}", reading, roles.propose(name, reading.frame)
                )
    finally:  # a sheet that is refused must leave the way to the others open
        draft: _Draft | None = st.session_state.get("draft")
        if draft and draft.key.startswith(key) and len(draft.reading.sheets) > 1:
            sheets = [None, *draft.reading.sheets]
            row.selectbox("Sheet", sheets, format_func=lambda sheet: sheet or "automatic", key=f"sheet-{key}")
    assert draft
    return draft


def _roles(proposal: Upload, key: str) -> Upload:
    columns: list[str] = list(proposal.frame.columns)
    numeric = [name for name in columns if is_numeric_dtype(proposal.frame[name])]

    def one(label: str, names: list[str], proposed: str | None) -> str | None:
        options = [None, *names]
        return row.selectbox(
            label, options, options.index(proposed), lambda name: name or "(none)", key=f"{label}-{key}"
        )

    row = st.container(horizontal=True)
    label = one("Label (classes)", columns, proposal.label)
    target = one("Target (a number to predict)", numeric, proposal.target)
    # Drawing a thousand chips would freeze the page, so a wide table lists what is left out.
    if len(proposal.features) > 60:
        unused = [name for name in columns if name not in proposal.features]
        left_out = st.multiselect("Features: every column except", columns, unused, key=f"except-{key}")
        features = [name for name in columns if name not in left_out]
    else:
        features = st.multiselect("Features", columns, proposal.features, key=f"features-{key}")
    return replace(
        proposal, label=label, target=target, features=tuple(name for name in features if name != label)
    )


def _open(upload: Upload, lesson: str, settings: Any) -> None:
    me = visitor()
    query = links.to_query(settings)
    if me.page == lesson and me.waiting and not links.waits_for_file(me.waiting, upload):
        query = me.waiting
    me.take(upload)
    me.carried = state.carried(settings) | {"data": "upload", "table": "upload"}
    st.session_state.pop("draft", None)
    go_to(Stop(lesson, query))


def _destinations(upload: Upload) -> None:
    me = visitor()
    current = me.visit.settings if me.visit else None
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    row.markdown("**Open in**", width="content")
    for name in sorted(COURSE, key=lambda name: name != me.page):
        settings = uploads.opening(load(name), upload, current if name == me.page else None)
        if settings and row.button(COURSE[name].title, type="primary" if name == me.page else "secondary"):
            _open(upload, name, settings)


@st.dialog("Your table", width="large", on_dismiss=lambda: st.session_state.pop("draft", None))
def upload_dialog() -> None:
    source, held = _source(), visitor().upload
    verdict, preview = st.container(), st.container()
    try:
        if source:
            draft = _draft(*source)
            header = "column names in the first row" if draft.reading.header else "no header"
            about = [f"Read as {draft.reading.kind}, {header}.", *draft.reading.notes[:5]]
            key, proposal = draft.key, draft.proposal
        elif held:
            key, proposal, about = held.fingerprint, held, [f"This is {held.name}, which you opened before."]
        else:
            return
        frame = proposal.frame
        preview.dataframe(frame.iloc[:50, :60], height=180, hide_index=True)
        upload = _roles(proposal, key)
        size = (
            f"{len(frame):,} rows, {frame.shape[1]:,} columns, {int(frame.isna().to_numpy().sum()):,} gaps."
        )
        used = {*upload.features, upload.label, upload.target}
        if unused := [name for name in frame.columns if name not in used]:
            about.append(f"Not used: {cut(', '.join(unused), 150)}.")
        verdict.text(" ".join([size, *about]))
        for advice in roles.check(upload):
            verdict.info(escaped(advice))
    except BadInput as cause:
        verdict.error(escaped(str(cause)))
        return
    with verdict:
        _destinations(upload)
