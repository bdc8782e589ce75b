from pathlib import Path

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.support.script_run import settled
from tests.support.wallet_page import LEFT, open_tab, wallet_with

pytestmark = pytest.mark.slow

CARD = "hdfc-regalia-gold"


def open_left(visit, server, language):
    page = wallet_with(visit, server, "HDFC Regalia Gold", language=language)
    open_tab(page, LEFT)
    lounge = page.locator(f".st-key-wallet_allowance_{CARD}-lounge-india")
    expect(lounge.get_by_role("checkbox")).to_have_count(3)
    settled(page)
    return page, lounge


def press_box(page, lounge, place, ticked_after):
    lounge.locator("label").nth(place).click()
    expect(lounge.locator("label", has_text="·")).to_have_count(ticked_after)
    expect(lounge.get_by_role("checkbox")).to_have_count(3)
    settled(page)


def type_figure(figure, typed):
    figure.get_by_role("textbox").fill(typed)
    figure.get_by_role("textbox").press("Enter")


def last_quarter(page):
    return page.locator(f"[class*='st-key-wallet_progress_{CARD}_quarter']").first


def test_visits_a_spend_rule_and_the_calendar_on_a_phone(visit, server):
    page, lounge = open_left(visit, server, "en")
    press_box(page, lounge, 0, ticked_after=1)
    press_box(page, lounge, 1, ticked_after=2)
    expect(lounge).to_contain_text("1 of 3 left, if you meet the spend rule")
    press_box(page, lounge, 0, ticked_after=1)
    expect(lounge).to_contain_text("2 of 3 left")

    figure = last_quarter(page)
    type_figure(figure, "a lot")
    expect(figure).to_contain_text("Type one amount")
    settled(page)
    type_figure(figure, "45k")
    expect(figure).to_contain_text("₹15,000 short of ₹60,000")
    expect(figure.get_by_role("progressbar")).to_have_js_property("position", 0.75)
    expect(lounge).to_contain_text("2 of 3 left, but locked")
    settled(page)

    dates = page.locator(f".st-key-wallet_dates_{CARD}")
    dates.get_by_text("This card's dates").click()
    dates.get_by_role("spinbutton").first.click()
    page.keyboard.type("15032021")
    dates.get_by_text("When do its yearly perks").click()
    expect(page.get_by_text("Next due around 15 March")).to_be_visible()
    expect(dates.get_by_role("spinbutton").last).to_have_text("2021")
    page.keyboard.press("Escape")
    settled(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save the calendar file").click()
    events = Calendar.from_ical(Path(download.value.path()).read_bytes()).walk("VEVENT")
    (fee,) = (event.decoded("dtstart") for event in events if "annual fee" in event["summary"])
    assert (len(events), fee.month, fee.day) == (3, 3, 15)


@pytest.mark.parametrize("pause", [100, 250, 400, 550])
def test_two_quick_taps_make_two_ticks(visit, server, pause):
    page = wallet_with(visit, server, "HDFC Regalia Gold", "SBI Prime", "Axis ACE", "SBI Elite")
    page.get_by_text("Remember on this device").click()
    open_tab(page, LEFT)
    abroad = page.locator("[class*='st-key-wallet_allowance_']", has_text="a year abroad").first
    india = page.locator(f".st-key-wallet_allowance_{CARD}-lounge-india")
    expect(abroad.get_by_role("checkbox")).to_have_count(6)
    settled(page)
    for name in ("Visit 1", "Visit 2"):
        abroad.locator("label", has_text=name).first.click()
        page.wait_for_timeout(pause)
    settled(page)
    press_box(page, india, 0, ticked_after=1)
    expect(abroad).to_contain_text("4 of 6 left")


def test_it_fits_a_phone_in_tamil(visit, server):
    page, lounge = open_left(visit, server, "ta")
    press_box(page, lounge, 0, ticked_after=1)
    type_figure(last_quarter(page), "60000")
    expect(lounge.locator(".remaining.worth")).to_be_visible()
    settled(page)
    for box in page.locator("[class*='st-key-wallet_ticks_'] label").all():
        edges = box.bounding_box()
        assert edges["height"] >= 44
        assert edges["x"] + edges["width"] <= 390
