"""One server and one browser per test process. A missing browser is an error, never a skip."""

import pytest
from playwright.sync_api import expect

from scripts import drive

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def app():
    with drive.server() as server:
        yield server.url


@pytest.fixture(scope="session")
def chromium():
    with drive.browser() as browser:
        yield browser


@pytest.fixture
def new_page(chromium):
    """Pages that fail their test on a script error, or on a request to any other host."""
    pages, faults = [], []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            faults.append(f"requested {request.url}")

    def make(*arguments, **options):
        page = drive.new_page(chromium, *arguments, **options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", watch)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
