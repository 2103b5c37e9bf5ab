"""Lectures, presenting, sharing and take-aways."""

from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from scripts import drive
from scripts.drive import settle, visit

SCENES = {
    "Rare disease": "bayes",
    "Moons": "svm?data=moons&kernel=rbf&C=10&edits=-1_0_2_1",
    "Flowers": "kmeans?data=iris&k=3",
}


def numbers(page):
    return page.locator(".readout .stats").all_text_contents()


def test_build_save_open_on_a_new_server_and_present_by_keyboard(app, new_page, tmp_path):
    page, seen = new_page(), {}
    for title, link in SCENES.items():
        visit(page, f"{app}/{link}")  # each is a reload, which the lecture must survive
        seen[title] = numbers(page)
        page.get_by_role("button", name="Add scene").click()
        page.get_by_role("textbox", name="Title").fill(title)
        page.get_by_role("textbox", name="Notes").fill("![x](http://example.com/x.png)")
        page.get_by_role("button", name=f"Add as scene {len(seen)}").click()
        page.wait_for_function("title => localStorage['mlviz-lecture']?.includes(title)", arg=title)
    page.get_by_role("link", name="Lecture").click()
    page.get_by_role("button", name="Down").first.click()
    expect(page.get_by_role("textbox", name="Title of scene 1")).to_have_value("Moons")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "lecture.md")

    with drive.server() as fresh:
        page = new_page()
        page.goto(f"{fresh.url}/lecture")
        page.locator("input[type=file]").set_input_files(tmp_path / "lecture.md")
        expect(page.get_by_role("textbox", name="Title of scene 3")).to_have_value("Flowers")
        page.locator("input[type=file]").set_input_files(
            {"name": "x.md", "mimeType": "text/plain", "buffer": b"# T\n## A\nwords"}
        )
        expect(page.get_by_role("alert")).to_contain_text("Line 3")
        page.get_by_role("button", name="Present").first.press("Enter")
        for title in ("Moons", "Rare disease", "Flowers"):
            expect(page.locator(".presenting h1")).to_contain_text(title)
            settle(page)
            assert numbers(page) == seen[title] != []
            page.keyboard.press("s")
            expect(page.locator(".scene-notes")).to_be_visible()
            page.keyboard.press("PageDown")
        visit(page, page.url)
        expect(page.locator(".clicker")).to_contain_text("3 of 3")
        page.keyboard.press("Escape")
        expect(page.locator(".presenting")).to_have_count(0)
        page.context.close()


def test_the_clicker_goes_from_question_to_answer_to_the_next_experiment(app, page):
    visit(page, f"{app}/svm")
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".presenting")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator(".experiment")).to_contain_text("Predict first")
    expect(page.locator(".readout .stats")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator(".experiment")).to_contain_text("Answer:")
    expect(page.locator(".readout .stats")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator(".clicker")).to_contain_text("2 of")


def test_quick_clicks_skip_nothing_and_lead_back_to_the_lecturers_own_scene(app, page):
    visit(page, f"{app}/svm?data=moons&edits=-1_0_2_1&present=1")
    for _ in range(4):
        page.keyboard.press("PageDown")
    expect(page.locator(".clicker")).to_contain_text("2 of")
    expect(page.locator(".experiment")).to_contain_text("Answer:")
    visit(page, f"{app}/svm?data=moons&edits=-1_0_2_1&present=1")
    for key in ("PageDown", "PageUp"):
        page.keyboard.press(key)
    page.wait_for_url("**experiment=&**edits=-1_0_2_1**")


def test_share_follows_the_settings(app, page):
    visit(page, f"{app}/svm")
    page.get_by_role("button", name="RBF").click()
    settle(page)
    page.get_by_role("button", name="Share").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_test_id("stCode").first).to_have_text(page.url)
    expect(dialog.get_by_alt_text("QR code")).to_be_visible()
    expect(dialog).to_contain_text("mlviz --classroom")

    visit(page, f"{app}/svm?edits=" + "~".join(f"-{i}_{i / 100}_1.5_1" for i in range(1, 200)))
    page.get_by_role("button", name="Share").click()
    expect(dialog).to_contain_text("too large for a QR code")
    expect(dialog.get_by_test_id("stCode").first).to_contain_text("-199_1.99_1.5_1")


def test_take_aways(app, new_page, tmp_path):
    page = new_page()
    visit(page, f"{app}/kmeans?data=iris&step=0")
    for label, name in (("Picture as SVG", "a.svg"), ("Picture as PNG", "a.png"), ("Offline page", "a.html")):
        page.locator(".save summary").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / name)
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert sum(node.get("class") == "point" for node in svg.iter()) >= 150
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width > 2000 and len(picture.getcolors(10**6)) > 100
    page.get_by_role("button", name="Step forward").click()
    settle(page)

    offline = new_page(offline=True)
    visit(offline, (tmp_path / "a.html").as_uri())
    assert numbers(offline) != numbers(page)
    offline.get_by_role("button", name="Step forward").click()
    assert offline.locator(".stats dd").all_inner_texts() == page.locator(".stats dd").all_inner_texts()
