"""The scripts and pictures that the browser loads, all from this server."""

import atexit
import gzip
import hashlib
import re
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.components.v1 import declare_component

from mlviz.work import remember

WEB = Path(__file__).parent / "web"


def _package(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _quick_to_start(script: bytes) -> bytes:
    """Starting plotly.js is the largest part of a first visit. Where a pattern is not found, it is only slower."""
    # Browsers compile a function in brackets in the background, and others on the page's own thread.
    script = re.sub(rb"(?s)this, \(\) => (\{.*\})\)\);\s*$", rb"this, (function () \1)));", script, count=1)
    # Its core draws scatter traces. The other kinds wait until a 3-D chart asks for them.
    return re.sub(rb"([\w$]+)(\.register\(\[(?:[\w$]+\(\),?){20,}\]\))", rb"\1.registerRest=()=>\1\2", script)


@remember(1)
def _packed_plotly() -> tuple[TemporaryDirectory[str], str]:
    """plotly.js from the installed package, compressed once. Streamlit would do it again for each visitor."""
    script = _quick_to_start((_package("plotly") / "package_data" / "plotly.min.js").read_bytes())
    folder, name = TemporaryDirectory(prefix="mlviz-"), f"plotly-{zlib.crc32(script):x}.gz"
    atexit.register(folder.cleanup)
    Path(folder.name, name).write_bytes(gzip.compress(script, compresslevel=6))
    return folder, name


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
    folder, script = _packed_plotly()
    plotly = declare_component("plotly", path=folder.name)
    return {
        "web": f"component/{web.name}",
        "plotly": f"component/{plotly.name}/{script}",
        "katex": f"static/js/{katex().name}",
    }
