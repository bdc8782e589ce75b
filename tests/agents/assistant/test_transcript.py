"""What a conversation gives up to stay within its bounds."""

from agents.assistant.conversation import Conversation
from agents.assistant.messages import Exchange
from services import bounds


def said(message, kind=None, **card):
    return Exchange(message=message, response="", structured_data=kind and {"type": kind, **card})


def statement(rows):
    entries = [{"number": number, "description": "x" * 100} for number in range(rows)]
    update = {"statement_data": {"transactions": entries}}
    return said("statement", "statement").model_copy(update=update)


def kept_of(*exchanges):
    conversation = Conversation()
    for exchange in exchanges:
        conversation = conversation.after(exchange)
    return conversation.transcript()


def test_long_statements_and_lists_are_shortened_and_push_nothing_out():
    receipt, listed = said("pay", "payment_confirmation"), list(range(30))
    reminders = said("list", "reminders", reminders=listed)
    kept = kept_of(said("hello"), receipt, reminders, statement(600), statement(2000))
    assert kept[:2] == [said("hello"), receipt]
    assert kept[2] == said("list", "reminders", reminders=listed[:10], omitted=20)
    assert kept[3].structured_data["omitted"] == 590
    assert kept[3].statement_data["transactions"][-1]["number"] == 599
    assert kept[4] == statement(2000)


def test_receipts_outlast_other_large_cards():
    receipts = [said(name, "payment_confirmation") for name in "ab"]
    large = said("card", "card_benefits", answer="x" * (bounds.TRANSCRIPT_CHARS * 2 // 5))
    assert kept_of(*receipts, large, large, large) == [*receipts, large, large]


def test_the_latest_confirmation_outlasts_any_number_of_other_messages():
    waiting, lookalike = said("b", "mandate_confirmation"), said('"type":"payment_confirmation"')
    kept = kept_of(said("a", "payment_confirmation"), waiting, *[lookalike] * 50)
    assert kept == [waiting, *[lookalike] * (bounds.CHAT_HISTORY_MESSAGES // 2 - 1)]
