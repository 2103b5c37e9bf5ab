"""Cards move by a real drag, by taps and by keys."""

from playwright.sync_api import expect

from scripts.drive import PHONE, drag, pixel, settle, visit

PILES = """() => [...document.querySelectorAll('.mlviz .pile')]
    .map(pile => [...pile.querySelectorAll('.card b')].map(title => title.textContent))"""
CITRUS = ["lemon", "lime", "orange", "grapefruit"]


def card(page, name):
    return page.locator(".card", has=page.get_by_text(name, exact=True))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pile(page, index):
    return page.locator(".pile").nth(index)


def utility(page):
    return page.locator(".readout .stats dd").first


def test_a_dragged_card_changes_the_utility_and_survives_a_reload(app, page):
    visit(page, f"{app}/utility")
    opening = page.evaluate(PILES)
    drag(page, middle(card(page, "grapefruit")), middle(page.locator(".readout")))
    assert page.evaluate(PILES) == opening, "a drop outside the piles moves nothing"
    drag(page, middle(card(page, "grapefruit")), middle(pile(page, 0)))
    assert page.evaluate(PILES)[0] == CITRUS
    expect(utility(page)).to_have_text("0.528")
    expect(page.locator(".flying")).to_have_count(0)
    page.wait_for_url("**piles=0_0_0_0_*")
    visit(page, page.url)
    assert page.evaluate(PILES)[0] == CITRUS


def test_a_tap_on_a_card_and_then_on_a_pile(app, new_page):
    page = new_page(PHONE)
    visit(page, f"{app}/utility")
    for picked in (1, 0, 1):
        card(page, "grapefruit").tap()
        expect(page.locator(".picked")).to_have_count(picked)
    card(page, "lemon").tap()
    expect(utility(page)).to_have_text("0.528")
    card(page, "grape").tap()
    pile(page, 3).tap()
    settle(page)
    assert page.evaluate(PILES)[3:] == [["grape"], []]


def test_arrow_keys_move_a_card_which_keeps_the_focus(app, page):
    visit(page, f"{app}/utility")
    card(page, "grapefruit").focus()
    for key, index in (("ArrowLeft", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2)):
        page.keyboard.press(key)
        settle(page)
        assert "grapefruit" in page.evaluate(PILES)[index]
        expect(card(page, "grapefruit")).to_be_focused()


def test_a_card_moved_during_a_search_starts_it_again_from_the_step_on_show(app, page):
    visit(page, f"{app}/utility?view=search")
    page.get_by_role("button", name="First step").click()
    expect(utility(page)).not_to_have_text("0.528")
    expected = [[name for name in names if name != "lemon"] for names in page.evaluate(PILES)[:3]]
    drag(page, middle(card(page, "lemon")), middle(pile(page, 3)))
    assert page.evaluate(PILES) == [*expected, ["lemon"], []]


def test_cards_for_show_follow_k_and_cannot_be_moved(app, page):
    visit(page, f"{app}/utility?view=choose")
    drag(page, pixel(page, 3, 0.2), pixel(page, 5, 0.2))
    shown = page.evaluate(PILES)
    assert len(shown) == 5
    drag(page, middle(card(page, "lemon")), middle(pile(page, 4)))
    assert page.evaluate(PILES) == shown
