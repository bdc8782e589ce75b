"""Plays orders.yaml: what is said of mandates and reminders, and what is left in the bank."""

from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from agents.assistant.bank import PinLockedError, WrongPinError
from agents.assistant.recurrence import Recurrence
from benchmarks.dialogues.books import Books
from tests.support.chat import PIN, Chat

SCRIPTS = yaml.safe_load(Path(__file__).with_name("orders.yaml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def shared(tmp_path_factory, finder):
    chat = Chat(tmp_path_factory.mktemp("orders"), finder)
    chat.now = datetime(2027, 1, 12, 6, tzinfo=UTC)
    chat.opening = None
    return chat


@pytest.fixture
def chat(shared):
    bank = shared.bank
    if Books.of(bank) != shared.opening or bank.deleted_reminders("asha") or bank.pin_lock("asha"):
        bank.reset()
        payees = {payee.name: payee for payee in bank.payees("asha")}
        for name, amount in (("Meena", 500), ("Ravi Kumar", 1200)):
            days = Recurrence("monthly", date(2027, 2, 5))
            made = bank.prepare_payment("asha", payees[name], Decimal(amount), "upi", schedule=days)
            bank.confirm_payment("asha", made.id, PIN)
        bank.add_reminder("asha", "call Meena", date(2027, 1, 14))
        bank.add_reminder("asha", "pay the LIC premium", date(2027, 1, 15))
        bank.add_reminder("asha", "pay the electricity bill", None)
        shared.opening = Books.of(bank)
    shared.assistant.erase("asha", "one")
    return shared


def lines(books):
    return [" ".join(str(value) for value in line if value is not None) for line in books.lines]


@pytest.mark.parametrize("name", SCRIPTS)
def test_order(chat, name):
    script, reply = SCRIPTS[name], None
    for step in script["steps"]:
        if step == "confirm":
            chat.bank.confirm_payment("asha", reply.structured_data["payment_id"], PIN)
        else:
            [(message, expected)] = step.items()
            reply = chat.say(message)
            assert expected in reply.response, message

    kept = [line for line in lines(chat.opening) if line not in script.get("gone", [])]
    assert len(kept) == len(chat.opening.lines) - len(script.get("gone", []))
    assert sorted(lines(Books.of(chat.bank))) == sorted([*kept, *script.get("new", [])])


@pytest.mark.parametrize(
    "typed", ["{} please", "{} है", "ok {}", "yes, {}", "{} தான்", "send it, {}", "ye lo {} kar do"]
)
@pytest.mark.parametrize("digits", [PIN, "907315"])
def test_a_possible_pin_is_hidden_and_changes_nothing(chat, monkeypatch, typed, digits):
    card = chat.say("Send 500 to Meena").structured_data
    monkeypatch.setattr(chat.bank, "_authorise", None)

    reply = chat.say(typed.format(digits))

    assert reply.structured_data == card
    assert "[PIN]" in reply.masked_message
    assert typed.format(digits).encode() not in chat.stored()
    assert digits not in reply.masked_message + reply.response


@pytest.mark.parametrize("typed", ["₹2468", "2468 rupees", "make it 2468", "2468 कर दो"])
def test_a_figure_with_a_sign_of_money_is_the_new_amount(chat, typed):
    chat.say("Send 500 to Meena")
    assert chat.say(typed).structured_data["amount"] == "2468.00"


@pytest.mark.parametrize("typed", ["Send 500 to Priya 7315", "Send 500 rupees to Priya, 7315"])
def test_a_figure_after_a_whole_order_is_hidden(chat, typed):
    reply = chat.say(typed)
    assert reply.structured_data["amount"] == "500.00"
    assert "7315" not in reply.masked_message


def test_no_pin_is_asked_for_while_payments_are_locked(chat):
    first = chat.say("Send 500 to Meena").structured_data["payment_id"]
    while not chat.bank.pin_lock("asha"):
        with pytest.raises((WrongPinError, PinLockedError)):
            chat.bank.confirm_payment("asha", first, "0000")

    for message in ("Send 300 to Arjun", "yes", "Pay Priya 900 every month"):
        response = chat.say(message).response
        assert "locked" in response
        assert "your pin" not in response.lower()


def test_a_yes_does_nothing_once_the_item_has_gone(chat):
    chat.say("Can I delete the LIC reminder?")
    [asked] = [one for one in chat.bank.reminders("asha") if "LIC" in one.text]
    chat.bank.cancel_reminder("asha", asked.id)

    assert "list has changed" in chat.say("yes").response
    assert len(chat.bank.reminders("asha")) == 2
