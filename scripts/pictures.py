"""Record Home's thumbnails and the README's animation from the running app: python -m scripts.pictures"""

import io
import math
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from scripts import drive

# The scene that stands for each lesson.
THUMBNAILS = {
    "regression": "",
    "bayes": "",
    "estimation": "",
    "densities": "view=two",
    "boundaries": "classes=3&data=spirals&noise=0.3",
    "svm": "",
    "images": "",
    "kmeans": "",
    "clustering": "view=probability",
    "utility": "",
    "kleinberg": "",
    "features": "view=svd",
}


def thumbnails(page: Page, url: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for lesson, query in THUMBNAILS.items():
        drive.visit(page, f"{url}/{lesson}?{query}")
        page.add_style_tag(content=".mlviz figcaption { display: none }")
        drive.settle(page)
        picture = Image.open(io.BytesIO(page.locator(".stage > .column").screenshot()))
        picture.thumbnail((520, 400), Image.Resampling.LANCZOS)
        picture.save(folder / f"{lesson}.webp", quality=82)


def animation(page: Page, url: str, path: Path) -> None:
    frames: list[Image.Image] = []

    def shoot(times: int = 1) -> None:
        drive.settle(page)
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        frames.extend([shot.resize((1024, 576), Image.Resampling.LANCZOS)] * times)

    def swing(x: float, y: float, dx: float, dy: float) -> None:
        page.mouse.move(x, y)
        page.mouse.down()
        for step in range(25):
            reach = math.sin(2 * math.pi * step / 24)
            page.mouse.move(x + dx * reach, y + dy * reach)
            shoot()
        page.mouse.up()

    drive.visit(page, f"{url}/svm?data=moons&kernel=rbf&n=80&noise=0.3&C=10&edits=-1_0.9_1_1")
    shoot(6)
    swing(*drive.pixel(page, 0.9, 1), 110, -70)
    box = page.get_by_role("slider", name="γ (gamma)").bounding_box()
    assert box
    swing(box["x"] + 0.54 * box["width"], box["y"] + box["height"] / 2, 50, 0)
    drive.visit(page, f"{url}/kmeans?step=0")
    for _ in range(10):
        shoot(4)
        page.get_by_role("button", name="Step forward").click()
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=90, loop=0, quality=72)


def main() -> None:
    with drive.server() as server, drive.browser() as chromium:
        page = drive.new_page(chromium)
        thumbnails(page, server.url, drive.ROOT / "mlviz" / "ui" / "web" / "thumbnails")
        animation(page, server.url, drive.ROOT / "docs" / "demo.webp")


if __name__ == "__main__":
    main()
