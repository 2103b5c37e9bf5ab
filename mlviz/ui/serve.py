"""The `mlviz` command."""

import argparse
import os
import socket
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
import streamlit as st

from mlviz.lessons.course import COURSE, load


def app_script() -> Path:
    """Inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    return (package / "_app" if (package / "_app").is_dir() else package.parent) / "app.py"


def _flat(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as Streamlit's dotted option names."""
    options: dict[str, Any] = {}
    for name, value in table.items():
        options |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return options


def network_address() -> str:
    """This computer's address on its network. Connecting a datagram socket picks a route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address reserved for documentation
        return str(probe.getsockname()[0])


@asynccontextmanager
async def _ready(app: st.App) -> AsyncIterator[None]:
    """Import every lesson before the first visitor comes."""
    for name in COURSE:
        load(name)
    yield


def main() -> None:
    parser = argparse.ArgumentParser(prog="mlviz", description="Serve the twelve lessons.")
    parser.add_argument("--port", type=int, default=8501)
    parser.add_argument("--classroom", action="store_true", help="open the app to the local network")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()
    # Streamlit would look for the file in the current folder, and serve unthemed, with telemetry on.
    file = app_script().parent / ".streamlit" / "config.toml"
    config = _flat(tomllib.loads(file.read_text("utf-8"))) | {
        "server.port": arguments.port,
        "server.address": "0.0.0.0" if arguments.classroom else "127.0.0.1",
    }
    if arguments.headless:
        config["server.headless"] = True
    if arguments.classroom:
        try:
            url = os.environ.get("MLVIZ_URL") or f"http://{network_address()}:{arguments.port}"
        except OSError:
            parser.error("this computer is on no network. Join the room's, or set MLVIZ_URL to its address.")
        os.environ["MLVIZ_URL"] = url
        # With no address of its own to print, Streamlit would ask an outside service for one.
        config["browser.serverAddress"] = urlsplit(url).hostname
        segno.make(url, micro=False).terminal(compact=True)
        print(f"Anyone on this network can open {url}", flush=True)
    st.App(app_script(), lifespan=_ready).run(config=config)
