"""Real drags, playback and links."""

from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from scripts.drive import PHONE, drag, pixel, settle, visit

POINTS = """() => document.querySelector('.mlviz .plot').data.filter(trace => trace.meta?.rows)
    .flatMap(trace => Array.from(trace.meta.rows, (row, i) => [row, trace.x[i], trace.y[i]]))"""


def query(page):
    return {name: values[0] for name, values in parse_qs(urlparse(page.url).query).items()}


def points(page):
    return {row: (x, y) for row, x, y in page.evaluate(POINTS)}


def readout(page):
    return page.locator(".readout").inner_text()


def press(page, name):
    page.locator(".mlviz").get_by_role("button", name=name, exact=True).click()
    settle(page)


def messages(page):
    """A list that grows with each message sent to the server. Call it before the visit."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def test_slider_redraws_during_a_drag_and_ends_on_the_last_value(app, page):
    visit(page, f"{app}/svm?data=moons&kernel=rbf")
    page.evaluate("window.plot = document.querySelector('.mlviz .plot')")
    box, opening = page.get_by_role("slider", name="C", exact=True).bounding_box(), readout(page)
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, y, steps=5)
    settle(page)
    assert readout(page) != opening
    assert "C" not in query(page), "the address is written on release"
    page.mouse.move(box["x"] + box["width"] + 20, y, steps=20)
    page.mouse.up()
    settle(page)
    assert query(page)["C"] == "1000"
    assert page.evaluate("window.plot.isConnected"), "the chart was remounted"
    dragged = readout(page)
    visit(page, page.url)
    assert readout(page) == dragged


def test_move_add_erase_undo_and_reload(app, page):
    visit(page, f"{app}/svm?n=20")
    opening = points(page)
    drag(page, pixel(page, *opening[0]), pixel(page, 0, 2.5))
    assert points(page)[0] == pytest.approx((0, 2.5), abs=0.03)
    press(page, "Add")
    press(page, "Add B")
    for x in range(-3, 3):  # faster than Python answers: none may be lost or doubled
        page.mouse.click(*pixel(page, x, -2.7))
    settle(page)
    assert [round(x) for row, (x, _) in points(page).items() if row < 0] == [-3, -2, -1, 0, 1, 2]
    press(page, "Erase")
    drag(page, pixel(page, -3, -2.7), pixel(page, -2, -2.7))
    assert len(points(page)) == 24
    press(page, "Undo")
    drawn = points(page)
    assert len(drawn) == 26
    visit(page, page.url)
    assert points(page) == drawn


def test_points_move_by_keyboard(app, page):
    visit(page, f"{app}/svm?n=10")
    row, (x, y) = min(points(page).items(), key=lambda item: item[1])
    page.locator(".stage .surface").focus()
    for key in ("n", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    settle(page)
    assert points(page)[row] == pytest.approx((x + 8 / 25, y), abs=0.03)


def test_playback_asks_the_server_once_and_a_pause_reaches_the_address(app, page):
    sent = messages(page)
    visit(page, f"{app}/kmeans?data=iris&step=0")
    before = len(sent)
    press(page, "Play")
    page.wait_for_function("parseInt(document.querySelector('.stage .count').textContent) >= 4")
    assert len(sent) == before + 1
    press(page, "Pause")
    assert query(page)["step"] == page.locator(".stage .count").inner_text().split()[0]
    paused = readout(page)
    page.keyboard.press("ArrowLeft")
    assert readout(page) != paused
    page.keyboard.press("ArrowRight")
    assert readout(page) == paused


def test_changing_data_during_playback_stops_it(app, page):
    visit(page, f"{app}/kmeans?data=iris&step=0")
    press(page, "Play")
    page.get_by_label("Data", exact=True).first.select_option("penguins")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    settle(page)
    assert len(points(page)) == 342


def test_back_returns_to_the_last_picture(app, page):
    visit(page, f"{app}/svm")
    opening = readout(page)
    press(page, "RBF")
    page.go_back()
    expect(page.get_by_role("button", name="Linear")).to_have_attribute("aria-pressed", "true")
    assert readout(page) == opening


def test_edited_data_comes_along_to_another_lesson(app, page):
    visit(page, f"{app}/svm?data=moons&n=20")
    drag(page, pixel(page, *points(page)[0]), pixel(page, 0, 2.5))
    edited = points(page)
    page.get_by_role("button", name="Clustering").click()
    page.get_by_role("link", name="k-means steps").click()
    expect(page.locator(".mlviz h1")).to_contain_text("k-means", timeout=60_000)
    settle(page)
    assert points(page) == edited
    visit(page, page.url)
    assert points(page) == edited


def test_code_follows_the_settings(app, page):
    visit(page, f"{app}/svm?n=10")
    page.get_by_role("tab", name="Code").click()
    expect(page.get_by_test_id("stCode")).to_contain_text('kernel="linear"', timeout=60_000)
    press(page, "RBF")
    expect(page.get_by_test_id("stCode")).to_contain_text('kernel="rbf"', timeout=60_000)


def test_a_listing_can_be_copied_only_when_it_is_whole(app, page):
    code = page.get_by_test_id("stCode")
    for link, function, buttons in [
        ("svm?n=10", "SVC(", 1),
        ("densities?view=versus", "def learning_curves", 0),
    ]:
        visit(page, f"{app}/{link}")
        page.get_by_role("tab", name="Code").click()
        expect(code).to_contain_text(function, timeout=60_000)
        code.hover()
        expect(code.get_by_role("button")).to_have_count(buttons)
        expect(page.get_by_text("The data is shortened here")).to_have_count(1 - buttons)


def test_a_finger_drags_a_point_and_otherwise_scrolls(app, new_page):
    page = new_page(PHONE)
    visit(page, f"{app}/svm?n=6")
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        for step in range(9):
            x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    scrolled = "document.querySelector('[data-testid=stMain]').scrollTop"
    swipe(pixel(page, *points(page)[0]), pixel(page, -3, 2.5))
    assert points(page)[0] == pytest.approx((-3, 2.5), abs=0.1)
    assert page.evaluate(scrolled) == 0
    swipe(pixel(page, 3.7, -2.8), pixel(page, 3.7, 2))
    page.wait_for_function(f"{scrolled} > 50")


def test_points_are_edited_in_any_panel_of_a_sheet(app, page):
    visit(page, f"{app}/boundaries?view=compare&edits=-1_3_2_0")
    dx, dy = page.evaluate("document.querySelector('.mlviz').instrument.message.frame.stage.tiling.shifts[6]")
    drag(page, pixel(page, 3 + dx, 2 + dy), pixel(page, -3 + dx, -2 + dy))
    assert points(page)[-1] == pytest.approx((-3, -2), abs=0.06)
    drag(page, pixel(page, -3, -2), pixel(page, -3 + dx, -2))
    assert points(page)[-1] == pytest.approx((-4, -2), abs=0.06), "it stops at the edge of its panel"
    press(page, "Add")
    page.mouse.click(*pixel(page, 1 - dx, 2.5 - dy))
    settle(page)
    assert points(page)[-2] == pytest.approx((1, 2.5), abs=0.06)
    page.mouse.click(*pixel(page, 0, 3.6))
    settle(page)
    assert -3 not in points(page), "a title is not part of its panel"


def test_plotly_starts_lean_and_adds_three_dimensions_when_asked(app, page):
    visit(page, f"{app}/svm")
    assert page.evaluate("'registerRest' in Plotly")
    page.evaluate("document.querySelector('.mlviz').instrument.post(['set', {view: 'kernel'}])")
    page.wait_for_function("[...document.querySelectorAll('.plot')].some(plot => plot._fullLayout?.scene)")
    kinds = page.evaluate(
        "[...document.querySelectorAll('.plot')].flatMap(plot => plot._fullData.map(t => t.type))"
    )
    assert "scatter3d" in kinds


def test_a_sheet_keeps_its_lines_when_only_a_point_moves(app, page):
    visit(page, f"{app}/boundaries?view=tune&model=tree&depth=1&n=20&edits=-1_3_2_0")
    move = (
        "x => document.querySelector('.mlviz').instrument.channel.post(['move', -1, x, 2], {dragging: true})"
    )
    lines = []
    for x in (3.001, 3.002, 3.003):
        page.evaluate(move, x)
        settle(page)
        lines.append(page.locator(".plot").last.locator(".scatterlayer > .trace").count())
    assert lines[0] == lines[1] == lines[2] > 3
