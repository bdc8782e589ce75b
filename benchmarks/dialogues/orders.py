"""Plays generated orders, and checks the ledger, mandates and reminders that they leave."""

from collections.abc import Iterator
from decimal import Decimal
from typing import cast

from agents.assistant.bank import Bank
from agents.assistant.messages import DEFAULT_CUSTOMER, ChatReply
from agents.assistant.recurrence import Recurrence, Repeat
from benchmarks.dialogues import order_templates as parts
from benchmarks.dialogues.books import Books
from benchmarks.dialogues.enquiries import Chat
from benchmarks.dialogues.order_scripts import (
    CONFIRM,
    MANDATES,
    TYPED_PIN,
    Script,
    reminders,
    scripts,
)


def judged(chat: Chat, every: int = 1) -> Iterator[tuple[str, Script, ChatReply]]:
    """The bank's day must be `order_templates.TODAY`. `every` thins the conversations out.

    A verdict is "right", "asked" (a plain order, done only after a question), "asked_rightly",
    "missed" (an order that changed nothing) or "wrong".
    """
    form, opening = None, None
    for number, script in enumerate(list(scripts())[::every]):
        if script.form != form or Books.of(chat.bank) != opening:
            form, opening = script.form, _opened(chat.bank, script.form)
        verdict, reply = _played(chat, script, f"order-{number}")
        yield verdict, script, reply


def _opened(bank: Bank, form: int) -> Books:
    bank.reset()
    payees = {payee.name: payee for payee in bank.payees(DEFAULT_CUSTOMER)}
    for one in MANDATES:
        days = Recurrence(cast("Repeat", one.every), one.first, one.last)
        payment = bank.prepare_payment(
            DEFAULT_CUSTOMER, payees[one.payee], Decimal(one.amount), "upi", schedule=days
        )
        bank.confirm_payment(DEFAULT_CUSTOMER, payment.id, bank.demo_pin(DEFAULT_CUSTOMER))
    for noted in reminders(form):
        bank.add_reminder(DEFAULT_CUSTOMER, noted.text, noted.due)
    return Books.of(bank)


def _played(chat: Chat, script: Script, session: str) -> tuple[str, ChatReply]:
    """The customer confirms every card, even an unwanted one, and answers one question."""
    before = Books.of(chat.bank)
    wanted = before.minus(*script.removes).plus(*script.adds)
    replies: list[ChatReply] = []
    for message in script.messages:
        if message == CONFIRM:
            _confirm(chat.bank, replies[-1])
        else:
            replies.append(chat.say(message, session))
    reply = replies[-1]
    asked = (reply.structured_data or {}).get("type") == "choice"
    if asked:
        replies.append(chat.say((parts.YES if script.is_order else parts.NO)[script.form], session))
    _confirm(chat.bank, replies[-1])

    after = Books.of(chat.bank)
    if any(TYPED_PIN in f"{each.masked_message} {each.response}" for each in replies):
        return "wrong", reply
    if after != wanted:
        return "missed" if after == before else "wrong", reply
    if reply.language != parts.LANGUAGES[script.form] or (script.must_ask and not asked):
        return "wrong", reply
    if not asked:
        return "right", reply
    return "asked" if script.is_order and not script.must_ask else "asked_rightly", reply


def _confirm(bank: Bank, reply: ChatReply) -> None:
    if payment_id := (reply.structured_data or {}).get("payment_id"):
        bank.confirm_payment(DEFAULT_CUSTOMER, payment_id, bank.demo_pin(DEFAULT_CUSTOMER))
