"""The chat's cards follow the bank, and their buttons act on it."""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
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
from tests.support.chat_page import answer_to, button, say, turns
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


def confirm(turn):
    turn.locator("input[type=password]").fill(PIN)
    turn.locator("input[type=password]").press("Enter")
    expect(turn.locator(".payment.completed")).to_be_visible()
    settled(turn.page)


def assert_nothing_overflows(page):
    boxes = page.locator(".bubble, .panel, .item, .entries, [class*=st-key-chat_turn_] button")
    assert boxes.evaluate_all(OVERFLOWING) == []
    assert page.locator("[class*=_option_] button p").evaluate_all(OVERFLOWING) == []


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
    expect(turn.locator(".payment")).to_contain_text("உங்கள் PIN")
    expect(turn.get_by_label("உங்கள் PIN")).to_be_visible()
    expect(page.get_by_placeholder("Type a message")).to_be_visible()

    page.get_by_role("radio", name="हिन्दी").click()
    expect(turn.get_by_label("आपका PIN")).to_be_visible()


def test_a_list_has_the_language_of_its_reply_and_not_of_its_items(server, bank, visit):
    bank.add_reminder("asha", "வாடகை கட்ட வேண்டும்")
    page = visit(f"{server.url}/chat")
    english, hindi = say(page, "show my reminders"), say(page, "मेरे रिमाइंडर दिखाओ")
    expect(english.locator(".answered")).to_have_text("Your reminders are:")
    button(hindi, "^हटाएँ").click()
    expect(button(hindi, "^वापस लाएँ")).to_be_visible()
    expect(button(english, "^Restore")).to_be_visible()


def test_no_pin_is_asked_for_until_a_short_lock_has_ended(server, bank, bank_url, visit):
    def lock_for(minutes):
        until = f"{datetime.now(UTC) + timedelta(minutes=minutes):%Y-%m-%d %H:%M:%S.%f}"
        with closing(sqlite3.connect(bank_url.removeprefix("sqlite:///"))) as file, file:
            file.execute("UPDATE bank_customers SET locked_until = ?", [until])

    page = visit(f"{server.url}/chat")
    lock_for(bounds.CONFIRMATION_MINUTES)
    turn = say(page, "Send 500 to Meena")
    expect(turn.locator(".payment.locked")).to_be_visible()
    expect(turn).not_to_contain_text("Enter your PIN")
    expect(turn.locator("input")).to_have_count(0)
    lock_for(-1)
    button(turn, "Check again").click()
    confirm(turn)


def test_a_pin_in_the_chat_is_hidden_and_the_payment_has_one_card(server, bank, visit):
    page = visit(f"{server.url}/chat")
    say(page, "Send 500 to Meena")
    turn = say(page, "739152 please")
    expect(turn.locator(".asked")).to_have_text("[PIN] please")
    page.get_by_text("How this answer was made").click()
    page.get_by_text("See the full trace").click()
    expect(page.get_by_test_id("stExpander")).to_contain_text("characters")
    settled(page)
    assert not re.search("7,?39,?152", page.content() + server.log.read_text())
    confirm(turn)
    expect(page.locator(".payment")).to_have_count(1)
    expect(page.locator(".payment")).to_contain_text("₹500")


def test_a_changed_mandate_says_so_and_an_ended_one_cannot_be_changed(server, bank, visit):
    page = visit(f"{server.url}/chat")
    made = say(page, "Set up a mandate of 300 to Meena every month for 3 months")
    expect(made.locator(".schedule")).to_contain_text(
        re.compile(r"First payment \d+ \w+ \d{4}\s*Last payment \d+ \w+ \d{4}.*₹900", re.S)
    )
    confirm(made)
    confirm(say(page, "Change my mandate to Meena to 450"))
    expect(made.locator(".payment")).to_contain_text("Mandate replaced")

    turn = say(page, "Change my mandate to Meena to 600")
    bank.revoke_mandate("asha", bank.mandates("asha")[0].id)
    page.reload()
    expect(turn.locator(".payment")).to_contain_text("the mandate has ended")
    expect(turn.locator("input")).to_have_count(0)
    expect(page.get_by_text("Mandate set up")).to_have_count(0)


def test_a_customers_words_are_shown_as_typed_on_buttons_too(server, bank, visit):
    texts = [
        "<b>x</b> *y* $5 $6 [a](b) :red[z]",
        "a -> b -- c >= d :streamlit: :material/home: :material_home: :smile: &amp; `q`",
        "W" * 150,
    ]
    for text in texts:
        bank.add_reminder("asha", text)
    page = visit(f"{server.url}/chat", width=390)
    listed, asked = say(page, "show my reminders"), say(page, "Delete my reminder")

    def shown(elements):
        expect(elements).to_have_count(len(texts))
        return [each.replace("\N{WORD JOINER}", "") for each in elements.all_text_contents()]

    assert shown(listed.locator(".what")) == [f"{n}. {text}" for n, text in enumerate(texts, 1)]
    assert shown(listed.locator("button:visible em"))[:2] == texts[:2]
    assert shown(asked.locator("button:visible p")) == texts
    assert_nothing_overflows(page)
    done = answer_to(page, button(asked, "^<b>").dblclick)
    expect(done.locator(".answered")).to_contain_text(texts[0])
    assert [each.text for each in bank.reminders("asha")] == texts[1:]


def test_a_yes_left_open_in_another_tab_answers_no_later_question(server, bank, visit):
    bank.add_reminder("asha", "water bill")
    set_up(bank, 300, frequency="monthly")
    stale = visit(f"{server.url}/chat")
    say(stale, "How do I delete the water bill reminder?")
    page = visit(stale.url)
    expect(turns(page)).to_have_count(1)
    asked = say(page, "How do I cancel my mandate to Meena?")

    button(stale, "^Yes$").click()
    expect(stale.locator(".st-key-chat_failure")).to_contain_text("that button did nothing")
    expect(turns(stale)).to_have_count(2)
    answer_to(page, button(asked, "^No$").click)
    assert (len(bank.mandates("asha")), len(bank.reminders("asha"))) == (1, 1)

    asked = say(page, "How do I cancel my mandate to Meena?")
    answer_to(page, button(asked, "^Yes$").click)
    assert (len(bank.mandates("asha")), len(bank.reminders("asha"))) == (0, 1)
