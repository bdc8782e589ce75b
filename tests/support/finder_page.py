"""Drives the finder's page in a browser."""

from playwright.sync_api import expect

from tests.support.script_run import settled


def top(page):
    return page.locator(".panel.top")


def card_field(page):
    return page.get_by_placeholder("4111 •••• •••• 1111")


def button(page):
    return page.locator(".st-key-find button")


def submit(page):
    button(page).click()


def click(page, name):
    page.get_by_text(name, exact=True).locator("visible=true").first.click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def search(page, card, context=None, city=""):
    card_field(page).fill(card)
    if context:
        click(page, context)
    page.locator(".st-key-location input").fill(city)
    submit(page)


def expect_card(page, name):
    expect(page.locator(".bank-card")).to_contain_text(name)
    settled(page)


def fits_sideways(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
