"""Drives the wallet's page in a browser."""

from playwright.sync_api import expect

from tests.support.script_run import settled

PAY, YEAR, LEFT = range(3)


def add_cards(page, *names):
    """Each name must mean one card. Works in any language."""
    form = page.locator(".st-key-wallet_add")
    for name in names:
        held = page.locator(".held-card").count()
        form.get_by_role("textbox").fill(name)
        form.get_by_role("textbox").press("Enter")
        expect(page.locator(".held-card")).to_have_count(held + 1)
        settled(page)


def open_tab(page, place):
    """`place` is PAY, YEAR or LEFT. Returns the tab's panel."""
    tab = page.locator(".st-key-wallet_tabs").get_by_role("tab").nth(place)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")
    return page.locator(".st-key-wallet_tabs").get_by_role("tabpanel").first


def wallet_with(visit, server, *names, width=390, language="en"):
    page = visit(f"{server.url}/wallet?lang={language}", width=width)
    expect(page.locator(".st-key-wallet_add").get_by_role("textbox")).to_be_visible()
    add_cards(page, *names)
    return page
