"""The scripts and pictures that the browser loads, all from this server."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"


def _package(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


PLOTLY = _package("plotly") / "package_data" / "plotly.min.js"


@cache
def katex() -> Path:
    """Streamlit's own copy, whose fonts and styles the page already has."""
    return next((_package("streamlit") / "static" / "static" / "js").glob("katex.*.js"))


@cache
def _version() -> str:
    """Part of the address, so that no browser keeps an outdated script."""
    files = sorted(path for path in WEB.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


def addresses() -> dict[str, str]:
    """Relative addresses. Declaring a component is Streamlit's way to serve a folder; none is mounted."""
    web = declare_component(f"web-{_version()}", path=WEB)
    plotly = declare_component(f"plotly-{PLOTLY.stat().st_size}", path=PLOTLY.parent)
    return {
        "web": f"component/{web.name}",
        "plotly": f"component/{plotly.name}/{PLOTLY.name}",
        "katex": f"static/js/{katex().name}",
    }
