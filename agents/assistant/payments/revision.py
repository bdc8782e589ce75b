"""Applies what was parsed to a payment. First values and corrections meet the same checks."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from agents.assistant.conversation import PaymentTask
from agents.assistant.payloads import rupees
from agents.assistant.payments.confirmation import (
    describe_end,
    label_of,
    next_step,
    prepare,
    withdraw,
)
from agents.assistant.payments.parsing import ParsedPayment
from agents.assistant.turn import Reply, Turn
from services.amounts import Unclear
from services.errors import PayanError
from services.language import Text, _

_UNUSABLE = {
    "negative": _("An amount cannot be negative."),
    "foreign": _("I can send only rupees."),
    "too_precise": _("An amount cannot be finer than a paisa."),
}
_NO_RECIPIENT: dict[str, Any] = {"payee": None, "upi_id": None, "candidates": (), "note": ""}


def revise(
    turn: Turn, task: PaymentTask, parsed: ParsedPayment, earlier: PaymentTask | None
) -> Reply:
    task, about_recipient = _with_recipient(task, parsed)
    if parsed.frequency:
        task = task.model_copy(update={"frequency": parsed.frequency, "recurring": True})
    task, about_amount = _with_amount(turn, task, parsed)
    notes = [*about_recipient, *about_amount]

    if task != earlier or not task.payment_id:
        try:
            task = prepare(turn, task)
        except PayanError as error:
            notes.append(_refusal(error))
            confirmable = earlier if earlier and earlier.payment_id else None
            task = confirmable or task.model_copy(update=_NO_RECIPIENT)
    if earlier and earlier.payment_id not in (None, task.payment_id):
        status = withdraw(turn.bank, turn.customer_id, earlier)
        if status == "completed":
            # The old card was confirmed while this turn ran. A second would pay twice.
            withdraw(turn.bank, turn.customer_id, task)
            said = [describe_end(earlier, status)]
            return Reply(said, "Too late to correct.", label_of(earlier), ends_payment=True)
    step = next_step(turn, task)
    return replace(step, sentences=[*notes, *step.sentences])


def _with_recipient(task: PaymentTask, parsed: ParsedPayment) -> tuple[PaymentTask, list[Text]]:
    notes = []
    if parsed.fault:
        return task, [parsed.fault]
    if parsed.target:
        named = {"upi_id": parsed.target.upi_id, "note": parsed.target.note}
    elif len(parsed.payees) == 1:
        named = {"payee": parsed.payees[0]}
    elif parsed.payees:
        return task.model_copy(update=_NO_RECIPIENT | {"candidates": parsed.payees}), []
    elif parsed.disowns_payee:
        named = {}
    elif parsed.stranger:
        named, notes = {}, [_("That name is not among your saved payees.")]
    else:
        return task, []
    return task.model_copy(update=_NO_RECIPIENT | named), notes


def _with_amount(
    turn: Turn, task: PaymentTask, parsed: ParsedPayment
) -> tuple[PaymentTask, list[Text]]:
    """An amount that cannot be sent leaves the earlier one standing, if that still can be."""
    cleared = task.model_copy(update={"amount": None})
    said = parsed.amount
    if parsed.disowns_amount:
        return cleared, []
    if isinstance(said, Unclear):
        if said.reason not in _UNUSABLE:
            return cleared, [_("I need one exact amount.")]
        objection: Text | None = _UNUSABLE[said.reason]
    else:
        objection = _objection(turn, task, said)
        if said is not None and not objection:
            return task.model_copy(update={"amount": said}), []
    # A change of rail may have put the earlier amount over a limit.
    if standing := _objection(turn, task, task.amount):
        return cleared, [objection or standing]
    if objection and task.amount:
        return task, [objection, _("The amount stays at {amount}.", amount=rupees(task.amount))]
    return task, [objection] if objection else []


def _objection(turn: Turn, task: PaymentTask, amount: Decimal | None) -> Text | None:
    try:
        if amount is not None:
            turn.bank.check_amount(turn.customer_id, amount, task.rail)
    except PayanError as error:
        return _refusal(error)
    return None


def _refusal(error: PayanError) -> Text:
    """The bank's "no" is part of the conversation. Its failure is not."""
    if error.status >= 500:
        raise error
    return error.text
