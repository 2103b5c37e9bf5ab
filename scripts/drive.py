"""A real server and a real browser, for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
LAPTOP, PHONE = (1366, 768), (390, 844)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    process: "subprocess.Popen[bytes]"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(
    command: Sequence[str], port: int, prefix: str = "", cwd: Path = ROOT, **options: Any
) -> Iterator[Server]:
    process = subprocess.Popen(command, cwd=cwd, **{"stdout": subprocess.DEVNULL, **options})
    url = f"http://127.0.0.1:{port}{prefix}"
    try:
        deadline = time.monotonic() + 120
        while True:
            with suppress(OSError), _LOOPBACK.open(f"{url}/_stcore/health", timeout=5):
                break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start: {command}")
            time.sleep(0.1)
        yield Server(url, port, process)
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def server(
    script: str = "app.py", *flags: str, port: int = 0, prefix: str = "", **options: Any
) -> Iterator[Server]:
    """`streamlit run` on loopback."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true", *flags]
    command += ["--server.address=127.0.0.1", f"--server.port={port}", f"--server.baseUrlPath={prefix}"]
    with running(command, port, prefix, **options) as started:
        yield started


def installed_browser() -> str | None:
    names = (os.environ.get("MLVIZ_BROWSER", ""), "chromium", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    """The machine's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_browser(), args=QUIET)


def new_page(chromium: Browser, size: tuple[int, int] = LAPTOP, dark: bool = False, **options: Any) -> Page:
    context = chromium.new_context(
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if dark else "light",
        has_touch=size == PHONE,
        **options,
    )
    context.set_default_timeout(90_000)
    return context.new_page()


def settle(page: Page) -> None:
    """Wait until Python has answered and the answer is drawn."""
    frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    page.evaluate(frames)
    page.wait_for_selector(".mlviz[data-answered]:not([aria-busy=true])", state="attached")
    page.wait_for_function("[...document.querySelectorAll('.mlviz .plot')].every(plot => plot._fullLayout)")
    page.evaluate(frames)


def visit(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)


def pixel(page: Page, x: float, y: float, chart: int = 0) -> tuple[float, float]:
    """Where a point in data coordinates is on the screen."""
    left, top = (
        page.locator(".mlviz .plot")
        .nth(chart)
        .evaluate(
            """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
        }""",
            [x, y],
        )
    )
    return left, top


def drag(page: Page, start: tuple[float, float], end: tuple[float, float], steps: int = 8) -> None:
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()
    settle(page)


def layout_faults(page: Page) -> list[str]:
    """What does not fit on one screen, or cannot be read."""
    faults: list[str] = page.evaluate(
        """() => {
            const faults = [], all = (query) => [...document.querySelectorAll(`.mlviz ${query}`)];
            const wide = innerWidth >= 900;
            for (const part of all(':is(.controls, .readout, .stage)')) {
                const over = part.scrollHeight - part.clientHeight;
                if (wide && over > 2) faults.push(`${part.className} is ${over}px too tall`);
                if (wide && part.getBoundingClientRect().bottom > innerHeight + 1) faults.push(`${part.className} is below the fold`);
            }
            const main = document.querySelector('[data-testid=stMain]');
            if (main.scrollWidth > main.clientWidth + 1) faults.push('the page scrolls sideways');
            for (const formula of all('.formula > span'))
                if (formula.style.scale && formula.style.scale < 0.75) faults.push(`formula shrunk to ${formula.style.scale}`);
            for (const error of document.querySelectorAll('.katex-error')) faults.push(error.title);
            if (document.querySelector('[data-testid=stException]')) faults.push('a traceback');
            if (/NaN|has a fault/.test(all('')[0].innerText)) faults.push('NaN or a fault on screen');
            return faults;
        }"""
    )
    return faults
