"""In the browser: from input to paint, with the server's CPU and the bytes that it sent."""

import math
import random
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.calls import csv_of
from benchmarks.cases import Case, Operation, Times
from scripts import drive

HEADLINE = "svm?data=moons&kernel=rbf"


@dataclass(frozen=True)
class Cost:
    paint: float  # ms
    cpu: float  # ms
    sent: float  # kB


def timed_page(chromium: Browser) -> Page:
    page = drive.new_page(chromium)
    page.add_init_script(path=Path(__file__).with_name("clock.js"))
    return page


def first_picture(chromium: Browser, url: str) -> float:
    """For a visitor with an empty cache, in ms."""
    page = timed_page(chromium)
    page.goto(url, wait_until="commit")
    took = float(page.evaluate("clock.first"))
    page.context.close()
    return took


def _release_slider(page: Page, share: float) -> float:
    """The baseline's clock starts when its slider is released, since only then does it report."""
    box = page.get_by_test_id("stSlider").bounding_box()
    assert box
    page.mouse.move(box["x"] + share * box["width"], box["y"] + 0.6 * box["height"])
    page.mouse.down()
    page.wait_for_timeout(50)
    page.evaluate("clock.arm()")
    page.mouse.up()
    return float(page.evaluate("clock.result"))


def _step_slider(page: Page, share: float) -> float:
    slider = "document.querySelector('[data-name=C] [type=range]')"
    return float(page.evaluate(f"value => clock.slide({slider}, value)", 4 * share - 1))


class SvmPage:
    """An open RBF SVM, ours or the baseline's. A machine's speed drifts, so the two are timed by turns."""

    def __init__(self, chromium: Browser, server: drive.Server, ours: bool) -> None:
        self.url = f"{server.url}/{HEADLINE if ours else ''}"
        self._page, self._process = timed_page(chromium), psutil.Process(server.process.pid)
        self._slide, self._side, self._bytes = _step_slider if ours else _release_slider, cycle((0, 0.2)), 0
        self._page.on("websocket", lambda socket: socket.on("framereceived", self._received))
        self._page.goto(self.url)
        self._page.evaluate("clock.first")
        self._page.wait_for_timeout(2000)
        for _ in range(3):  # to warm up
            self.change()

    def _received(self, frame: str | bytes) -> None:
        self._bytes += len(frame)

    def change(self) -> Cost:
        self._bytes, cpu = 0, sum(self._process.cpu_times()[:2])
        paint = self._slide(self._page, random.uniform(0.3, 0.45) + next(self._side))
        self._page.wait_for_timeout(200)
        return Cost(paint, 1000 * (sum(self._process.cpu_times()[:2]) - cpu), self._bytes / 1000)

    def close(self) -> None:
        self._page.context.close()


def view_times(page: Page, url: str, case: Case, seed: int, drags: bool) -> Times:
    """To paint, in ms."""

    def operate(operation: Operation) -> float:
        return float(page.evaluate("operation => clock.operate(operation)", operation))

    drive.visit(page, f"{url}/{case.link}")
    page.wait_for_timeout(500)
    rng, times = random.Random(seed), Times({}, {})
    for name, operation in case.others(rng).items():
        times.others[name] = operate(operation)
        operate(case.restore)
    for name, (start, operations) in case.all_live(rng, 60).items():
        operate(start.restore)
        times.live[name] = median(map(operate, operations[:5]))
        if drags:
            times.rates[name] = page.evaluate("all => clock.drag(all, 1)", operations[5:] or operations)
            drive.settle(page)
    return times


def upload_time(chromium: Browser, url: str, rows: int) -> float:
    """Seconds from choosing the file to the lesson's picture of it."""
    page, content = drive.new_page(chromium), csv_of(rows)
    drive.visit(page, f"{url}/boundaries")
    page.get_by_role("button", name="Your table").click()
    chooser = page.locator("input[type=file]")
    chooser.wait_for(state="attached")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "large.csv").write_bytes(content)
        began = time.perf_counter()
        chooser.set_input_files(Path(folder) / "large.csv")
        page.get_by_role("dialog").get_by_role("button", name="Decision boundaries").click()
        page.wait_for_function("document.querySelector('.notes')?.textContent.includes('sample')")
        drive.settle(page)
        took = time.perf_counter() - began
    page.context.close()
    return took


def real_drags(chromium: Browser, server: drive.Server) -> dict[str, float]:
    """Frames a second with a new picture, while the mouse itself swings C or a point for 3 s."""
    page = timed_page(chromium)
    drive.visit(page, f"{server.url}/{HEADLINE}")
    box = page.get_by_role("slider", name="C", exact=True).bounding_box()
    assert box
    point = page.evaluate(
        "(() => { const t = document.querySelector('.plot').data.find(t => t.meta); return [t.x[0], t.y[0]]; })()"
    )
    rates = {}
    for name, (x, y) in {
        "a point": drive.pixel(page, *point),
        "C": (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2),
    }.items():
        page.mouse.move(x, y)
        page.mouse.down()
        page.evaluate("void (clock.result = clock.redraws(3))")
        began = time.perf_counter()
        while (elapsed := time.perf_counter() - began) < 3:
            page.mouse.move(x + 60 * math.sin(3 * elapsed), y)
        rates[name] = float(page.evaluate("clock.result"))
        page.mouse.up()
        drive.settle(page)
    page.context.close()
    return rates
