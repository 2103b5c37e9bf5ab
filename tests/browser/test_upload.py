"""A visitor's own table."""

from playwright.sync_api import expect

from scripts.drive import layout_faults, settle, visit

NAME = "<img src=http://example.com/a.png> $x$ **b**"


def table(rows=30, kinds=("p", "q")):
    lines = [f"{i % 7 + i % 2 * 3},5;{i % 5},25;{kinds[i % 2]}" for i in range(rows)]
    return {
        "name": "own.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join([f"{NAME};width;kind", *lines]).encode(),
    }


def offer(page, file):
    page.get_by_role("button", name="Your table").click()
    page.locator("input[type=file]").set_input_files(file)


def upload(page, file, lesson="SVM margins"):
    offer(page, file)
    expect(page.get_by_role("dialog")).to_contain_text("Read as")
    page.get_by_role("dialog").get_by_role("button", name=lesson).click()
    expect(page.locator(".mlviz [data-name=data] select")).to_have_value("upload")
    settle(page)


def test_three_clicks_and_names_stay_text(app, page):
    visit(page, f"{app}/svm?C=7")
    upload(page, table(kinds=(NAME, "None")))
    expect(page.locator(".xtitle").first).to_have_text(NAME)
    expect(page.locator(".readout")).to_contain_text(NAME)
    assert "example" not in page.url
    assert layout_faults(page) == []
    assert "C=7" in page.url, "settings outlast the upload"

    offer(page, {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"\x89PNG\r\n\x1a\n" + bytes(200)})
    expect(page.get_by_role("dialog")).to_contain_text("not a table")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Clustering").click()
    page.get_by_role("link", name="k-means steps").click()
    expect(page.locator(".mlviz h1")).to_contain_text("k-means")
    expect(page.locator(".xtitle").first).to_have_text(NAME)


def test_two_browsers_never_see_each_others_data(app, new_page):
    first, second = new_page(), new_page()
    visit(first, f"{app}/svm?C=7")
    upload(first, table(kinds=("secret", "hidden")))
    visit(second, first.url)
    expect(second.locator(".notice").first).to_contain_text("needs that file")
    assert "secret" not in second.content()
    upload(second, table(kinds=("mine", "ours")))
    assert "secret" not in second.content()
    first.get_by_role("button", name="RBF").click()
    settle(first)
    expect(first.locator(".readout")).to_contain_text("secret")


def test_pasted_cells_and_an_ambiguous_mark(app, page):
    visit(page, f"{app}/kmeans")
    page.get_by_role("button", name="Your table").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_role("textbox", name="Cells copied").fill(
        "a\tb\n" + "".join(f"{i},234\t{i * i}\n" for i in range(2, 12))
    )
    page.keyboard.press("Control+Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Choose the decimal mark")
    dialog.get_by_role("combobox", name="Decimal mark").click()
    page.get_by_role("option", name="comma: 1,5").click()
    expect(dialog).to_contain_text("10 rows, 2 columns")
