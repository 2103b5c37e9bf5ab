"""A digit drawn with a real pointer is recognised. The canvas also erases, clears and takes keys."""

import numpy as np
from playwright.sync_api import expect

from scripts.drive import drag, pixel, settle, visit
from tests.handwriting import HAND

INK = """canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((level, i) => i % 4 == 2 && level > 0).length"""


def canvas(page):
    return page.locator(".canvas canvas")


def figure(page, index=0):
    return page.locator(".readout .stats dd").nth(index)


def clear(page):
    page.get_by_role("button", name="Clear", exact=True).click()
    settle(page)


def write(page, paths):
    box = canvas(page).bounding_box()
    for path in paths:
        first, *rest = ((box["x"], box["y"]) + box["width"] * np.asarray(path)).tolist()
        page.mouse.move(*first)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point)
        page.mouse.up()
    settle(page)


def test_drawn_digits_are_recognised_and_survive_a_reload(app, page):
    visit(page, f"{app}/images")
    expect(figure(page)).to_have_text("3")
    for digit, corner, size in [(2, (0.05, 0.05), (0.25, 0.4)), (4, (0.4, 0.15), (0.55, 0.8))]:
        clear(page)
        assert canvas(page).evaluate(INK) == 0
        write(page, [corner + size * path for path in HAND[digit]])
        expect(figure(page)).to_have_text(str(digit))
    ink = canvas(page).evaluate(INK)
    visit(page, page.url)
    expect(figure(page)).to_have_text("4")
    assert canvas(page).evaluate(INK) == ink


def test_keys_draw_and_the_eraser_erases(app, page):
    visit(page, f"{app}/images")
    clear(page)
    for _ in range(6):
        canvas(page).press("Shift+ArrowDown")
    settle(page)
    expect(figure(page)).to_have_text("1")
    eraser = page.get_by_role("button", name="Eraser")
    eraser.click()
    write(page, [[(0.5, 0.45), (0.5, 0.95)]])
    assert canvas(page).evaluate(INK) == 0
    clear(page)
    expect(eraser).to_have_attribute("aria-pressed", "false")


def test_a_cell_opens_and_the_shift_drags(app, page):
    visit(page, f"{app}/images?view=mistakes")
    page.get_by_role("button", name="0 taken for 0").click()
    expect(page.locator(".gallery > b")).to_contain_text("True class 0")
    visit(page, f"{app}/images?view=brittle")
    drag(page, pixel(page, 2, 0.9), pixel(page, 0.2, 0.9))
    expect(figure(page, 1)).to_have_text(figure(page).inner_text())
