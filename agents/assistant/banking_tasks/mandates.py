"""Lists, revokes and changes mandates. Setting one up is a payment task."""

from collections.abc import Sequence
from datetime import timedelta

from agents.assistant.bank import Mandate
from agents.assistant.commands.command import Action, Subject
from agents.assistant.commands.dialogue import Desk
from agents.assistant.commands.items import Item
from agents.assistant.commands.memory import Memory, Order
from agents.assistant.conversation import PaymentTask
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.payments.dialogue import begin_instead
from agents.assistant.payments.parsing import ParsedPayment
from agents.assistant.reading.schedules import Schedule
from agents.assistant.routing.labels import Label
from agents.assistant.schedule_wording import FREQUENCIES
from agents.assistant.turn import Reply, Turn
from services.language import Text, _

_REFUSALS = {
    Action.PAUSE: _(
        "I cannot pause a mandate, and have changed nothing. I can revoke it, or change it to "
        "start on a later day."
    ),
    Action.RESTORE: _(
        "I cannot resume or restore a mandate. To start one again, ask for a new mandate."
    ),
}


def items(turn: Turn, action: Action) -> list[Item]:
    return [
        Item(
            mandate.id,
            _described(turn, mandate),
            f"{mandate.payee} {mandate.upi_id} {mandate.note}",
            mandate.next_due,
            mandate.frequency,
            mandate.amount,
        )
        for mandate in turn.bank.mandates(turn.customer_id)
    ]


def listing(turn: Turn, listed: Sequence[Item]) -> Reply:
    ids = tuple(item.id for item in listed)
    texts = "; ".join(item.description for item in listed)
    if not listed:
        text = _("You have no mandates.")
    elif len(listed) < len(turn.bank.mandates(turn.customer_id)):
        text = _("The mandates that fit are: {texts}", texts=texts)
    else:
        text = _("Your mandates are: {texts}", texts=texts)
    memory = Memory(subject=Subject.MANDATE, shown=ids, focus=ids if len(ids) == 1 else ())
    card = _card(turn, ids)
    return Reply([text], f"Listed {len(ids)}.", Label.MANDATE_LIST, card, memory=memory.saved())


def proposal(turn: Turn, order: Order, described: str) -> Text:
    if order.action is Action.CHANGE:
        return _("Do you want to change this mandate: {text}?", text=described)
    if len(order.ids) > 1:
        return _("Shall I revoke all of these mandates: {text}?", text=described)
    return _("Shall I revoke this mandate now: {text}?", text=described)


def carry_out(turn: Turn, order: Order) -> Reply:
    if order.action is Action.CHANGE:
        return _change(turn, turn.bank.mandate(turn.customer_id, order.ids[0]), order)
    revoked = [turn.bank.revoke_mandate(turn.customer_id, key) for key in order.ids]
    said = [_("I have revoked this mandate: {text}.", text=_terms(turn, one)) for one in revoked]
    left = tuple(mandate.id for mandate in turn.bank.mandates(turn.customer_id))
    memory = Memory(subject=Subject.MANDATE, shown=left, focus=order.ids).saved()
    return Reply(
        said, f"Revoked {len(said)}.", Label.MANDATE_REVOKE, _card(turn, left), memory=memory
    )


def _change(turn: Turn, mandate: Mandate, order: Order) -> Reply:
    """New terms need new consent, so they are prepared as a mandate that replaces this one."""
    said = order.schedule
    if not (said or order.amount is not None):
        question = _(
            "What shall I change in this mandate: {text}? Give a new amount, day or last date.",
            text=_described(turn, mandate),
        )
        memory = Memory(subject=Subject.MANDATE, focus=order.ids, awaits="details", order=order)
        return Reply([question], "No new terms.", DESK.label, memory=memory.saved(), asks=True)
    kept = Schedule(every=mandate.frequency, until=mandate.last_due)
    moves = said.days or said.starts or said.day_of_month or said.weekday is not None
    if not moves and said.every in (None, mandate.frequency):
        kept = kept.updated(Schedule(starts=mandate.next_due, day_of_month=mandate.day_of_month))
    elif mandate.frequency == "monthly" and (said.day_of_month or said.bare_day_of_month):
        # Another day of the month moves the next instalment, and adds none before it.
        tomorrow = turn.today + timedelta(days=1)
        kept = kept.updated(Schedule(starts=max(mandate.next_due.replace(day=1), tomorrow)))
    is_saved = any(payee.name == mandate.payee for payee in turn.bank.payees(turn.customer_id))
    task = PaymentTask(
        recurring=True,
        payee=mandate.payee if is_saved else None,
        upi_id=None if is_saved else mandate.upi_id,
        amount=mandate.amount,
        frequency=mandate.frequency,
        schedule=kept,
        note=mandate.note,
        replaces=mandate.id,
    )
    changes = ParsedPayment(amount=order.amount, direction=order.direction, schedule=said)
    return begin_instead(turn, task, changes)


def _terms(turn: Turn, mandate: Mandate) -> str:
    how_often = FREQUENCIES[mandate.frequency].render(turn.language)
    note = f" ({mandate.note})" if mandate.note else ""
    return f"{mandate.payee}, {rupees(mandate.amount)} {how_often}{note}"


def _described(turn: Turn, mandate: Mandate) -> str:
    text = _("{terms}, next on {day}", terms=_terms(turn, mandate), day=mandate.next_due)
    if mandate.last_due:
        text = _("{terms} and last on {day}", terms=text, day=mandate.last_due)
    return text.render(turn.language)


def _card(turn: Turn, ids: Sequence[int]) -> Json:
    listed = [
        {
            "id": mandate.id,
            "payee": mandate.payee,
            "amount": figure(mandate.amount),
            "frequency": mandate.frequency,
            "next_due": mandate.next_due.isoformat(),
            "last_due": mandate.last_due and mandate.last_due.isoformat(),
            "payment_id": mandate.payment_id,
        }
        for mandate in turn.bank.mandates(turn.customer_id)
        if mandate.id in ids
    ]
    return {"type": "mandates", "mandates": listed}


DESK = Desk(
    subject=Subject.MANDATE,
    label=Label.MANDATE_REVOKE,
    items=items,
    listing=listing,
    refusal=_REFUSALS.get,
    proposal=proposal,
    which={
        Action.REMOVE: _("Which mandate shall I revoke?"),
        Action.CHANGE: _("Which mandate shall I change?"),
    },
    how_to=_(
        "A mandate pays someone again and again, once you have consented with your PIN. "
        "To make one, say whom to pay, how much and how often."
    ),
    carry_out=carry_out,
)
