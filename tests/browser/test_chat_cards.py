"""The chat's cards follow the bank, and their buttons act on it."""

import re
from contextlib import closing, suppress
from datetime import timedelta
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from agents.assistant.bank import Bank
from agents.assistant.recurrence import Recurrence
from services import bounds
from services.database import Database
from services.errors import PayanError
from services.settings import Settings
from tests.support.chat import PIN
from tests.support.chat_page import say, turns
from tests.support.processes import payan_server
from tests.support.script_run import settled

LINK = "upi://pay?pa=" + "averylongshopname" * 3 + "@sandbox&am=20&tn=" + "W" * 90
OVERFLOWING = """all => all.filter(
    each => each.scrollWidth > each.clientWidth + 1
        || each.getBoundingClientRect().right > innerWidth
).map(each => each.className)"""


@pytest.fixture(scope="module")
def bank_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('bank')}/payan.db"


@pytest.fixture(scope="module")
def server(browser, bank_url):
    with payan_server(PAYAN_DATABASE_URL=bank_url, PAYAN_CHAT_RATE="1000/minute") as running:
        yield running


@pytest.fixture
def bank(server, bank_url):
    with closing(Database(Settings(database_url=bank_url))) as database:
        bank = Bank(database)
        bank.reset()
        yield bank


def set_up(bank, amount, **terms):
    payment = bank.prepare_payment("asha", "meena@sandbox", Decimal(amount), "upi", **terms)
    bank.confirm_payment("asha", payment.id, PIN)


def button(within, name):
    return within.get_by_role("button", name=re.compile(name))


def assert_nothing_overflows(page):
    boxes = page.locator(".bubble, .panel, .item, .entries, [class*=st-key-chat_turn_] button")
    assert boxes.evaluate_all(OVERFLOWING) == []


def test_a_mandate_is_revoked_by_keyboard_after_a_question(server, bank, visit):
    page = visit(f"{server.url}/chat", width=390)
    made = say(page, "Set up a mandate of 300 to Meena every month")
    expect(page.locator(".schedule")).to_contain_text("Until you revoke it")
    made.get_by_label("Your PIN").fill(PIN)
    button(made, "Confirm").click()
    expect(made.locator(".payment")).to_contain_text("Mandate set up")
    today = bank.today()
    set_up(bank, 450, schedule=Recurrence("weekly", today, today + timedelta(days=15)))
    listed = say(page, "show my mandates")

    button(listed, "^Revoke Meena, ₹300").press("Enter")
    expect(listed.get_by_role("alert")).to_contain_text("Revoke the mandate of ₹300 to Meena?")
    expect(button(listed, "^Keep it")).to_be_focused()
    assert len(bank.mandates("asha")) == 2
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(listed.locator(".mandate").first).to_contain_text("Revoked")
    expect(listed.locator(".mandate").first).to_be_focused()
    expect(made.locator(".payment")).to_contain_text("Mandate revoked")
    assert [mandate.amount for mandate in bank.mandates("asha")] == [450]
    button(listed, "^Revoke Meena, ₹450").click()
    expect(listed.get_by_role("alert")).to_contain_text("₹450")
    assert_nothing_overflows(page)


def test_a_double_or_stale_click_deletes_one_reminder_and_it_can_be_restored(server, bank, visit):
    first = bank.add_reminder("asha", "call *Meena* at www.example.com")
    second = bank.add_reminder("asha", "W" * 150)
    rent = bank.add_reminder("asha", "rent", Recurrence("monthly", bank.today()))
    page = visit(f"{server.url}/chat", width=390)
    listed = say(page, "show my reminders")

    button(listed, r"^Delete call \*Meena\* at www.example.com$").click()
    button(listed, "^Restore call").hover()
    settled(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    bank.cancel_reminder("asha", second.id)
    button(listed, "^Delete WWW").click()
    expect(listed.locator(".reminder.ended")).to_have_count(2)
    assert bank.reminders("asha") == [rent]

    button(listed, "^Restore call").press("Enter")
    expect(button(listed, "^Delete call")).to_be_focused()
    assert bank.reminders("asha") == [rent, first]
    assert_nothing_overflows(page)


def test_long_statements_leave_the_pin_form_in_view_and_keep_their_download(server, bank, visit):
    page = visit(f"{server.url}/chat", width=390)
    say(page, LINK)
    assert_nothing_overflows(page)
    button(page, "Cancel").click()
    expect(page.locator(".payment.cancelled")).to_be_visible()
    say(page, "Send 20 to Meena")
    for _ in range(4):
        latest = say(page, "Show my statement for the last 6 months")
    expect(button(page, "^Confirm")).to_be_in_viewport()
    expect(turns(page).nth(2).locator(".shortened")).to_contain_text("The download has them all")

    page.get_by_label("Your PIN").fill(PIN)
    button(page, "^Confirm").click()
    expect(page.locator(".payment.completed")).to_be_in_viewport()
    files = []
    for turn in (turns(page).nth(2), latest):
        with page.expect_download() as download:
            button(turn, "Download").click()
        files.append(download.value.path().read_bytes())
    assert files[0] == files[1]


def test_a_locked_pin_is_shown_on_the_card(server, bank, visit):
    page = visit(f"{server.url}/chat")
    turn = say(page, "Send 500 to Meena")
    other = bank.prepare_payment("asha", "meena@sandbox", Decimal(1), "upi")
    for _ in range(bounds.PIN_TRIES - 1):
        with suppress(PayanError):
            bank.confirm_payment("asha", other.id, "0000")
    turn.get_by_label("Your PIN").fill("0000")
    button(turn, "Confirm").click()
    expect(turn.locator(".payment")).to_contain_text(re.compile(r"is locked.*until \d\d:", re.S))
    expect(turn.locator("input")).to_have_count(0)
    button(turn, "Cancel").click()
    expect(turn.locator(".payment")).to_contain_text("No money moved")


def test_tamil_on_the_english_page_and_upi_mode_outlast_a_reload(server, bank, visit):
    page = visit(f"{server.url}/chat")
    page.get_by_text("UPI mode").click()
    expect(page).to_have_url(re.compile("upi=on"))
    expect(say(page, "மீனாவுக்கு பணம் அனுப்பு").locator(".answered")).to_have_attribute("lang", "ta")
    page.reload()
    expect(turns(page)).to_have_count(1)
    turn = say(page, "250")
    expect(turn.locator(".answered")).to_have_attribute("lang", "ta")
    expect(turn.locator(".payment .tag").first).to_have_text("UPI")
