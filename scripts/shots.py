"""Screenshots of lessons, with whatever does not fit: python -m scripts.shots "svm?kernel=rbf" kmeans

Start a link with dark: or phone: or big: (1920x1080) or small: (1024x768). "svm?*" is each view.
"""

import argparse
import re
from pathlib import Path

from mlviz.lessons.course import load
from scripts import drive

SIZES = {"phone": drive.PHONE, "big": (1920, 1080), "small": (1024, 768)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="+")
    parser.add_argument("--out", type=Path, default=Path("shots"))
    arguments = parser.parse_args()
    links = []
    for link in arguments.links:
        views = load(link[:-2].split(":")[-1]).views if link.endswith("?*") else None
        links += [f"{link[:-1]}view={view.id}" for view in views] if views else [link]

    with drive.server() as server, drive.browser() as chromium:
        page = drive.new_page(chromium)
        page.on("pageerror", lambda error: print("  script error:", error.stack))
        for link in links:
            *modes, address = link.split(":")
            width, height = next((SIZES[mode] for mode in modes if mode in SIZES), drive.LAPTOP)
            page.set_viewport_size({"width": width, "height": 1700 if "phone" in modes else height})
            page.emulate_media(color_scheme="dark" if "dark" in modes else "light")
            drive.visit(page, f"{server.url}/{address}")
            page.evaluate("document.fonts.ready")
            path = arguments.out / f"{re.sub(r'[^A-Za-z0-9.]+', '-', link)[:100]}.png"
            page.screenshot(path=path)
            print(path, *drive.layout_faults(page), sep="\n  ")


if __name__ == "__main__":
    main()
