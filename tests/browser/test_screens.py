"""Every view and experiment fits its screen, and everyone can use it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mlviz.lessons.core import links, state
from scripts import drive
from scripts.drive import PHONE, layout_faults, settle, visit
from tests.helpers import LESSONS

EACH = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


def serious(page, part=".mlviz"):
    found = Axe().run(page, part, {"resultTypes": ["violations"]}).response["violations"]
    return [
        f"{each['id']}: {each['nodes'][0]['html'][:150]}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def open_view(page, view):
    page.locator(".views").get_by_role("button", name=view.label, exact=True).click()
    settle(page)


@EACH
def test_on_a_laptop_then_a_phone(lesson, app, page):
    visit(page, f"{app}/{lesson.id}")
    faults = {}
    for index, view in enumerate(lesson.views):
        page.emulate_media(color_scheme="dark" if index % 2 else "light")
        page.set_viewport_size({"width": 1366, "height": 768})
        open_view(page, view)
        stage = page.locator(".stage").bounding_box()
        assert stage["width"] >= 560 and stage["height"] >= 420
        faults[view.id] = layout_faults(page) + serious(page)
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        settle(page)
        faults[f"{view.id}, phone"] = layout_faults(page)
        assert page.locator(".stage").bounding_box()["y"] < page.locator(".controls").bounding_box()["y"]
    page.set_viewport_size({"width": 1366, "height": 768})
    page.locator(".try").select_option(lesson.experiments[0].id)
    settle(page)
    faults["experiment"] = serious(page)
    page.get_by_role("tab", name="Theory").scroll_into_view_if_needed()
    expect(page.get_by_role("heading", name="Conventions")).to_be_attached()
    expect(page.get_by_test_id("stTabs").locator(".katex").first).to_be_attached()
    faults["theory"] = page.locator(".katex-error").all_text_contents()
    assert not {where: found for where, found in faults.items() if found}


@EACH
def test_a_link_is_the_first_request_to_a_new_server(lesson, page):
    s = state.reveal(lesson, state.begin(lesson, lesson.experiments[-1].id))
    with drive.server() as server:
        visit(page, f"{server.url}/{links.to_link(lesson.id, s)}&present=1")
        expect(page.locator(".presenting .experiment b").first).to_be_visible()
        assert page.locator(".notice").first.inner_text() == ""
        assert layout_faults(page) + serious(page) == []
        page.context.close()


def test_home_leads_to_every_lesson(app, page):
    page.goto(app)
    cards = page.locator("[class*=st-key-card-]")
    expect(cards).to_have_count(12)
    assert serious(page, "[data-testid=stMain] svg[role=img]") == []
    cards.nth(1).click()
    expect(page.locator(".mlviz h1")).to_contain_text("Bayes")
