import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import payan_server, require_program

expect.set_options(timeout=60_000)

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Playwright can reach into an expander that is still sliding open, and the target then moves
# between the press and the release.
EXPANDERS_OPEN_AT_ONCE = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("details { height: auto !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def launch_options():
    path = require_program("chromium", "chromium-browser", "google-chrome")
    return {"executable_path": path, "args": QUIET}


def prepare(context, foreign):
    """A request to another host is refused, and added to `foreign`."""

    def refuse(route):
        foreign.append(route.request.url)
        route.abort()

    context.set_default_timeout(60_000)
    context.add_init_script(EXPANDERS_OPEN_AT_ONCE)
    context.route(lambda target: urlsplit(target).hostname != "127.0.0.1", refuse)


@pytest.fixture(scope="package")
def browser():
    options = launch_options()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**options)


@pytest.fixture(scope="package")
def server(browser):
    with payan_server() as running:
        yield running


@pytest.fixture
def visit(browser, request):
    """Opens a page as a new visitor, and fails the test if it reaches for another host.

    With SCREENSHOTS naming a folder, each page is saved there as the test left it.
    """
    pages, foreign = [], []

    def open_page(url, *, width=1100, dark=False):
        context = browser.new_context(
            viewport={"width": width, "height": 900}, color_scheme="dark" if dark else "light"
        )
        prepare(context, foreign)
        pages.append(context.new_page())
        pages[-1].goto(url)
        return pages[-1]

    yield open_page
    for number, page in enumerate(pages):
        if (folder := os.environ.get("SCREENSHOTS")) and page.url != "about:blank":
            save_screenshot(page, Path(folder) / f"{request.node.name}-{number}.png")
        crashed = page.locator(".crashed, [data-testid=stException]").count()
        page.context.close()
        assert not crashed
    assert foreign == []


@pytest.fixture
def phone(browser, tmp_path):
    """Starts a browser of its own at a phone's width, on one profile, and quits it on leaving."""

    @contextmanager
    def open_page(url):
        foreign = []
        with browser.browser_type.launch_persistent_context(
            tmp_path / "profile", viewport={"width": 390, "height": 900}, **launch_options()
        ) as context:
            prepare(context, foreign)
            page = context.new_page()
            page.goto(url)
            yield page
        assert foreign == []

    return open_page


def save_screenshot(page, path):
    """Streamlit scrolls inside its own frame, so the window has to grow to the content."""
    height = page.get_by_test_id("stMainBlockContainer").bounding_box()["height"]
    for pinned in page.get_by_test_id("stBottom").all():
        height += pinned.bounding_box()["height"]
    page.set_viewport_size({"width": page.viewport_size["width"], "height": int(height) + 60})
    page.wait_for_timeout(700)
    page.screenshot(path=path)
