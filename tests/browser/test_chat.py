import csv
import re

import pytest
from playwright.sync_api import expect

from services.language import Language
from tests.support.chat_page import answer_to, say, turns
from tests.support.processes import payan_server


def confirm(turn, pin):
    turn.locator("input[type=password]").fill(pin)
    turn.locator("input[type=password]").press("Enter")


def start_afresh(page, how):
    page.get_by_role("button", name="Start afresh").click()
    page.get_by_role("button", name=how).click()
    expect(turns(page)).to_have_count(0)


def test_a_payment_is_corrected_confirmed_and_seen_in_the_statement(server, visit):
    page = visit(f"{server.url}/chat")
    expect(page.locator(".sandbox")).to_contain_text("pretend money")
    expect(page.locator(".remote")).to_have_count(0)
    first = answer_to(page, page.get_by_role("button", name="Send 500 to Meena").click)
    expect(first.locator(".payment.pending")).to_contain_text("₹500")

    second = say(page, "No, make it 731")
    expect(second.locator(".payment.pending")).to_contain_text(re.compile("₹731.*Meena"))
    expect(first.locator(".payment")).to_contain_text("Cancelled")
    expect(page.locator("input[type=password]")).to_have_count(1)
    expect(second.get_by_role("button", name="Confirm")).to_be_in_viewport()

    second.locator("input[type=password]").fill("1111")
    second.get_by_role("button", name="Confirm").dblclick()
    expect(second.get_by_role("alert")).to_contain_text("Tries left: 2")
    expect(second.locator("input[type=password]")).to_have_value("")
    second.locator("input[type=password]").fill("2468")
    second.get_by_role("button", name="Confirm").dblclick()
    expect(second.locator(".payment.completed")).to_contain_text("Paid")
    expect(page.locator("input[type=password]")).to_have_count(0)
    expect(second.get_by_role("alert")).to_have_count(0)

    statement = say(page, "Show my statement")
    expect(statement.locator("tbody tr").first).to_contain_text(re.compile("Meena.*-₹731", re.S))
    with page.expect_download() as download:
        statement.get_by_role("button", name="Download the statement").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        paid = [row["amount"] for row in csv.DictReader(file) if "Meena" in row["description"]]
    assert paid.count("-731.00") == 1

    page.reload()
    expect(turns(page)).to_have_count(3)
    expect(second.locator(".payment")).to_contain_text("Paid")


@pytest.mark.parametrize(
    ("language", "payment", "paid"),
    [
        (Language.HINDI, "किरण1 को ढाई सौ रुपये भेज दो", "भुगतान हो गया"),
        (Language.TAMIL, "மீனாவுக்கு இருநூற்று ஐம்பது ரூபாய் அனுப்பு", "செலுத்தப்பட்டது"),
    ],
    ids=["hindi", "tamil"],
)
def test_a_conversation_on_a_phone_is_answered_in_its_language(
    server, visit, language, payment, paid
):
    page = visit(f"{server.url}/chat?lang={language}", width=390, dark=language is Language.TAMIL)
    starters = page.locator(".st-key-chat_starters button")
    expect(starters).to_have_count(7)
    balance, _payment, spending, *_others, lost_card = starters.all_inner_texts()

    expect(say(page, balance).locator(".balance").first).to_contain_text("₹")
    expect(say(page, spending).locator(".spending .bar").first).to_be_visible()
    turn = say(page, payment)
    confirm(turn, "2468")
    expect(turn.locator(".payment")).to_contain_text(re.compile(f"{paid}.*₹250", re.S))
    expect(say(page, lost_card).locator(".support .citations li").first).to_be_visible()

    replies = page.locator(".answered, .support ol").all_inner_texts()
    assert len(replies) == 5
    assert all(language.share_of(reply) > 0.5 for reply in replies), replies


def test_options_are_chosen_with_a_click_and_a_cancelled_payment_has_no_pin_field(server, visit):
    page = visit(f"{server.url}/chat")
    loans = say(page, "Which loans do you offer?")
    loan = answer_to(page, loans.get_by_role("button", name="Home loan").click)
    expect(loan.locator(".product .citations")).to_contain_text("Source dated")

    page.get_by_text("UPI mode").click()
    choice = say(page, "Send 40 to Ravi")
    turn = answer_to(page, choice.get_by_role("button", name="Ravi Shankar").click)
    expect(turn.locator(".payment")).to_contain_text(re.compile("₹40.*Ravi Shankar"))
    expect(turn.locator(".payment .tag").first).to_have_text("UPI")
    expect(choice.get_by_role("button")).to_have_count(0)
    turn.get_by_role("button", name="Cancel").click()
    expect(turn.locator(".payment")).to_contain_text("No money moved")
    expect(page.locator("input[type=password]")).to_have_count(0)

    page.get_by_text("How this answer was made").click()
    expect(page.locator(".steps")).to_contain_text("Asked the UPI specialist")


def test_a_conversation_is_masked_kept_from_others_and_erased(server, visit):
    page = visit(f"{server.url}/chat")
    turn = say(page, "What is my balance? My card is 4111 1111 1111 1111 <img src=x>")
    expect(turn.locator(".asked")).to_contain_text("<img src=x>")
    expect(turn.get_by_role("note")).to_be_visible()
    assert "1111 1111" not in page.content()

    page.get_by_role("radio", name="Vikram").click()
    expect(page.locator(".sandbox")).to_contain_text("You are Vikram")
    expect(turns(page)).to_have_count(0)
    page.get_by_role("radio", name="Asha").click()
    expect(turns(page)).to_have_count(1)

    start_afresh(page, "Erase this conversation")
    page.reload()
    expect(page.locator(".st-key-chat_starters")).to_be_visible()
    expect(turns(page)).to_have_count(0)


def test_a_reset_gives_the_money_back(server, visit):
    page = visit(f"{server.url}/chat")
    turn = say(page, "Send 900 to Meena")
    confirm(turn, "2468")
    expect(turn.locator(".payment")).to_contain_text("Paid")
    start_afresh(page, "Reset the sandbox")
    expect(say(page, "What is my balance?").locator(".balance").first).to_contain_text("₹2,50,000")


def test_too_many_messages_get_a_notice_and_no_answer(visit):
    # A minute's allowance could come round again between the refusal and the click.
    with payan_server(PAYAN_CHAT_RATE="2/hour") as server:
        page = visit(f"{server.url}/chat?customer=vikram")
        starter = page.locator(".st-key-chat_starters button").first
        expect(starter).to_be_visible()
        hello = {"message": "hello", "session_id": "elsewhere", "user_id": "vikram"}
        statuses = [server.post("/api/chat", json=hello).status_code for _ in range(3)]
        assert statuses == [200, 200, 429]
        starter.click()
        expect(page.locator(".st-key-chat_failure")).to_contain_text("too many requests")
        expect(turns(page)).to_have_count(0)
