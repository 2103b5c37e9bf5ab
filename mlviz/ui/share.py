"""The Share dialog: a link that others can open, its QR code and a snippet for a course page."""

import html
import io
import ipaddress
import os
from urllib.parse import urlsplit

import segno
import streamlit as st

from mlviz.lessons.core import links
from mlviz.lessons.course import COURSE
from mlviz.ui.visitor import visitor

QR_LIMIT = 1200  # characters; a denser code does not scan from a projector


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def base_of(page_url: str) -> str:
    """The app's public address, from the one in the browser. Community Cloud frames the app under /~/+."""
    parts = urlsplit(page_url)
    folder, _, page = parts.path.rpartition("/")
    path = folder if page in (*COURSE, "lecture", "") else parts.path
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path.replace('/~/+', '')}/"


def base_address() -> str:
    """MLVIZ_URL, if set, says where others reach the app."""
    public = os.environ.get("MLVIZ_URL")
    return (
        f"{public.rstrip('/')}/"
        if public
        else base_of(visitor().url or st.context.url or "http://localhost:8501")
    )


@st.dialog("Share this scene", width="large")
def share_dialog() -> None:
    visit = visitor().visit
    assert visit
    link = base_address() + links.to_link(visit.lesson.id, visit.settings)
    picture, words = st.columns([5, 4], gap="medium")
    if len(link) <= QR_LIMIT:
        file = io.BytesIO()
        segno.make(link, error="l", micro=False).save(file, kind="png", scale=10, border=3)
        picture.image(file.getvalue(), width="stretch", alt="QR code of the link")
    else:
        picture.info("This drawing is too large for a QR code. The link holds all of it.")
    if is_loopback(link):
        words.warning(
            "This address works on this computer only. To open the app to the room, start it with "
            "`mlviz --classroom`, or from a clone with `python run.py --classroom`."
        )
    if links.needs_upload(links.to_query(visit.settings)):
        words.info(
            "Your table is not in the link, nor are rows or handles that you moved. Whoever opens it needs the file."
        )
    words.markdown("**Link**")
    words.code(link, language=None, wrap_lines=True, height=150)
    words.markdown("**For a course page**")
    title = html.escape(COURSE[visit.lesson.id].title)
    frame = f'<iframe src="{html.escape(link)}&amp;embed=true" title="{title}" width="100%" height="768" allow="fullscreen"></iframe>'
    words.code(frame, language="html", wrap_lines=True, height=150)
