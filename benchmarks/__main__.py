"""python -m benchmarks [headline calls views upload crowd] [--lessons ...] [--minutes 20]"""

import argparse
import time
from collections.abc import Callable
from dataclasses import astuple
from statistics import mean, median

import mlviz.ui  # noqa: F401  (one BLAS thread, here and in both servers)

# isort: split
from benchmarks import calls, crowd, screen
from benchmarks.cases import Case, Times, cases, enlarged
from mlviz.lessons.course import COURSE
from scripts import drive

PARTS = ("headline", "calls", "views", "upload", "crowd")
BASELINE = "benchmarks/baseline.py"
HEAVIEST = "boundaries?view=tune&model=network&n=300&noise=0.9&steps=1000&decay=0.0001"


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def table(*header: str) -> None:
    print()
    row(*header)
    row(*["---"] * len(header))


def headline(ours: drive.Server, names: list[str]) -> None:
    with drive.server(BASELINE) as plain, drive.browser() as chromium:
        table("page", "input to paint, ms", "server CPU, ms", "sent, kB", "first picture, ms")
        pages = screen.SvmPage(chromium, plain, ours=False), screen.SvmPage(chromium, ours, ours=True)
        changes = [[page.change() for page in pages] for _ in range(100)]
        for page in pages:
            page.close()
        firsts = [[screen.first_picture(chromium, page.url) for page in pages] for _ in range(7)]
        for i, name in enumerate(("baseline", "mlviz")):
            paint, cpu, sent = zip(*(astuple(pair[i]) for pair in changes), strict=True)
            row(name, median(paint), mean(cpu), mean(sent), round(median(pair[i] for pair in firsts)))
        table("lesson", "first picture, ms")
        for name in names:
            row(name, round(median(screen.first_picture(chromium, f"{ours.url}/{name}") for _ in range(3))))
        table("drag", "redraws a second")
        for control, rate in screen.real_drags(chromium, ours).items():
            row(control, rate)


def _worst(values: dict[str, float], pick: Callable[..., str] = max) -> str:
    name = pick(values, key=values.__getitem__, default="")
    return name and f"{values[name]:.0f} ({name})"


def every_view(
    names: list[str], timed: Callable[[Case, bool], Times], baseline: Callable[[], float] | None = None
) -> None:
    """`timed` is told whether the size is the default one. The baseline is timed before and after it."""
    live = "median live control, ms", "slowest, ms", "fewest redraws a second"
    others = "slowest other control, ms", "at 10x: slowest live", "slowest other"
    table("view", *live, *others, *["baseline, ms"] * bool(baseline))
    medians, ratios = [], []
    for case in cases(names):
        beside = [baseline()] if baseline else []
        usual = timed(case, True)
        medians.append(median((usual.live or usual.others).values()))
        if baseline:
            beside = [mean([*beside, baseline()])]
            ratios.append(beside[0] / medians[-1])
        large = timed(larger, False) if (larger := enlarged(case)) else Times({}, {})
        cells = _worst(usual.live), _worst(usual.rates, min), _worst(usual.others)
        larger_cells = _worst(large.live), _worst(large.others)
        row(case.name, medians[-1] if usual.live else "", *cells, *larger_cells, *beside)
    print(f"\nThe median view: {median(medians):.1f} ms")
    if ratios:
        print(f"The median of the baseline's time over a view's: {median(ratios):.2f}")


def views(ours: drive.Server, names: list[str], seed: int) -> None:
    with drive.server(BASELINE) as plain, drive.browser() as chromium:
        page, baseline = screen.timed_page(chromium), screen.SvmPage(chromium, plain, ours=False)
        every_view(
            names,
            lambda case, usual: screen.view_times(page, ours.url, case, seed, drags=usual),
            lambda: median(baseline.change().paint for _ in range(3)),
        )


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

    def students(
        count: int, until: float, tally: crowd.Tally, among: list[list[crowd.Script]] = scripts
    ) -> list[crowd.Visitor]:
        return [crowd.student(ours, among[i % len(among)], seed + i, until, tally) for i in range(count)]

    def report(who: str, tally: crowd.Tally) -> None:
        row(who, len(tally.seconds), round(tally.p(50)), round(tally.p(95)), tally.errors)

    sliding = [[crowd.Script(each.link, each.live) for each in lesson if each.live] for lesson in scripts]
    light = crowd.Tally()
    crowd.run(ours, students(100, time.monotonic() + 120, light, sliding), light)
    report("100 visitors, live controls only, for 2 min", light)

    whole = crowd.Tally()
    crowd.run(ours, students(100, time.monotonic() + 60 * minutes, whole), whole)
    report(f"100 visitors for {minutes:g} min", whole)

    others, dragging, until = crowd.Tally(), crowd.Tally(), time.monotonic() + 40
    draggers = [
        crowd.dragger(ours, sliding[i % len(sliding)][0], seed + i, until, dragging) for i in range(30)
    ]
    crowd.run(ours, draggers + students(20, until, others), others)
    report("30 dragging", dragging)
    report("20 others meanwhile", others)

    others, heavy, until = crowd.Tally(), crowd.Tally(), time.monotonic() + 40
    job = crowd.Script(HEAVIEST, [[["set", {"seed": (seed + i) % 999_999}] for i in range(999)]])
    runner = crowd.dragger(ours, job, seed, until, heavy, held=False)
    crowd.run(ours, [runner, *students(99, until, others)], others)
    report("one cross-validating networks without pause", heavy)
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
            every_view(names, lambda case, _: calls.call_times(case, seed))
            continue
        with drive.server() as ours:
            if part == "headline":
                headline(ours, names)
            elif part == "views":
                views(ours, names, seed)
            elif part == "upload":
                upload(ours)
            else:
                class_of_100(ours, names, seed, arguments.minutes)


main()
