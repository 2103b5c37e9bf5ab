"""python -m benchmarks [headline calls views upload crowd] [--lessons ...] [--minutes 20]"""

import argparse
import time
from statistics import median

import mlviz.ui  # noqa: F401  (one BLAS thread, here and in both servers)

# isort: split
from benchmarks import calls, crowd, screen
from benchmarks.cases import cases
from mlviz.lessons.course import COURSE
from scripts import drive

PARTS = ("headline", "calls", "views", "upload", "crowd")
HEAVIEST = "features?view=tsne"


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def table(*header: str) -> None:
    print()
    row(*header)
    row(*["---"] * len(header))


def headline(ours: drive.Server) -> None:
    with drive.server("benchmarks/baseline.py") as plain, drive.browser() as chromium:
        table("page", "input to paint, ms", "server CPU, ms", "sent, kB", "first picture, ms")
        costs = screen.baseline_cost(chromium, plain), screen.headline_cost(chromium, ours)
        firsts = [
            [screen.first_picture(chromium, url) for url in (plain.url, f"{ours.url}/{screen.HEADLINE}")]
            for _ in range(7)
        ]
        for name, cost, first in zip(("baseline", "mlviz"), costs, zip(*firsts, strict=True), strict=True):
            row(name, cost.paint, cost.cpu, cost.sent, round(median(first)))
        table("drag", "redraws a second")
        for control, rate in screen.real_drags(chromium, ours).items():
            row(control, rate)


def python_calls(names: list[str], seed: int) -> None:
    table("view", "median control, ms", "slowest, ms", "which", "slowest at 10x, ms")
    large = {case.name: calls.call_times(case, seed) for case in cases(names, 10)}
    for case in cases(names):
        if times := calls.call_times(case, seed):
            worst = max(times, key=times.__getitem__)
            row(
                case.name,
                median(times.values()),
                times[worst],
                worst,
                max(large[case.name].values()) if case.name in large else "",
            )


def views(ours: drive.Server, names: list[str], seed: int) -> None:
    table(
        "view", "median control, ms", "slowest, ms", "which", "fewest redraws a second", "slowest at 10x, ms"
    )
    large, medians = {case.name: case for case in cases(names, 10)}, []
    with drive.browser() as chromium:
        page = screen.timed_page(chromium)
        for case in cases(names):
            if not (times := screen.view_times(page, ours.url, case, seed, drags=True)):
                continue
            worst = max(times, key=times.__getitem__)
            big = (
                screen.view_times(page, ours.url, large[case.name], seed, drags=False)
                if case.name in large
                else {}
            )
            medians.append(median(paint for paint, _ in times.values()))
            row(
                case.name,
                round(medians[-1]),
                round(times[worst][0]),
                worst,
                round(min(rate for _, rate in times.values())),
                round(max(big.values())[0]) if big else "",
            )
    print(f"\nThe median view: {median(medians):.0f} ms")


def upload(ours: drive.Server) -> None:
    table("rows", "reading, ms", "memory, MB", "file to first picture, ms")
    with drive.browser() as chromium:
        screen.upload_time(chromium, ours.url, 5000)
        for rows in (10_000, 30_000, 100_000):
            seconds, megabytes = calls.reading(rows)
            row(
                rows,
                round(1000 * seconds),
                round(megabytes),
                round(1000 * screen.upload_time(chromium, ours.url, rows)),
            )


def class_of_100(ours: drive.Server, names: list[str], seed: int, minutes: float) -> None:
    scripts = list(crowd.scripts_of(list(cases(names)), seed).values())
    table("who", "changes", "median, ms", "p95, ms", "errors")

    def students(count: int, until: float, tally: crowd.Tally) -> list[crowd.Visitor]:
        return [crowd.student(ours, scripts[i % len(scripts)], seed + i, until, tally) for i in range(count)]

    def report(who: str, tally: crowd.Tally) -> None:
        row(who, len(tally.seconds), round(tally.p(50)), round(tally.p(95)), tally.errors)

    whole = crowd.Tally()
    crowd.run(ours, students(100, time.monotonic() + 60 * minutes, whole), whole)
    report(f"100 visitors for {minutes:g} min", whole)

    others, dragging, until = crowd.Tally(), crowd.Tally(), time.monotonic() + 40
    draggers = [
        crowd.dragger(ours, scripts[i % len(scripts)][0], seed + i, until, dragging) for i in range(30)
    ]
    crowd.run(ours, draggers + students(20, until, others), others)
    report("30 dragging", dragging)
    report("20 others meanwhile", others)

    others, heavy, until = crowd.Tally(), crowd.Tally(), time.monotonic() + 40
    job = HEAVIEST, [[["set", {"start": (seed + i) % 999_999}] for i in range(999)]]
    crowd.run(ours, [crowd.dragger(ours, job, seed, until, heavy), *students(99, until, others)], others)
    report("one running t-SNE without pause", heavy)
    report("99 others meanwhile", others)
    print("\nMemory of the class in MB, minute by minute:", *(round(size) for size in whole.megabytes[::12]))
    print("Its peak:", round(max(whole.megabytes)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all by default")
    parser.add_argument("--lessons", nargs="+", default=list(COURSE), choices=COURSE)
    parser.add_argument("--minutes", type=float, default=20, help="of the class of 100")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    seed, names = int(time.time()), arguments.lessons
    for part in arguments.parts or PARTS:
        if part == "calls":
            python_calls(names, seed)
            continue
        with drive.server() as ours:
            if part == "headline":
                headline(ours)
            elif part == "views":
                views(ours, names, seed)
            elif part == "upload":
                upload(ours)
            else:
                class_of_100(ours, names, seed, arguments.minutes)


main()
