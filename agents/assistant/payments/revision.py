"""Applies what was parsed to a payment. First values and corrections meet the same checks."""

from decimal import Decimal
from typing import Any

from agents.assistant.conversation import PaymentTask
from agents.assistant.payloads import not_used, rupees
from agents.assistant.payments.confirmation import (
    describe_end,
    label_of,
    next_step,
    prepare,
    withdraw,
)
from agents.assistant.payments.parsing import ParsedPayment
from agents.assistant.reading.schedules import Schedule
from agents.assistant.schedule_wording import objection
from agents.assistant.turn import Reply, Turn
from services.amounts import Unclear
from services.errors import PayanError
from services.language import Text, _

_UNUSABLE = {
    "negative": _("An amount cannot be negative."),
    "foreign": _("I can send only rupees."),
    "too_precise": _("An amount cannot be finer than a paisa."),
}
_NO_RECIPIENT: dict[str, Any] = {"payee": None, "upi_id": None, "candidates": ()}


def revise(
    turn: Turn, task: PaymentTask, parsed: ParsedPayment, earlier: PaymentTask | None
) -> Reply:
    task, about_recipient = _with_recipient(task, parsed)
    task, about_days = _with_schedule(turn, task, parsed)
    task, about_amount = _with_amount(turn, task, parsed)
    unused = [not_used(parsed.rest.unexplained)] if parsed.rest.unexplained else []
    notes = [*unused, *about_days, *about_recipient, *about_amount]
    # To answer a question about what is missing is to consent.
    unsure = task.is_complete and (task.needs_consent or not parsed.is_sure)
    task = task.model_copy(update={"needs_consent": unsure, "note": parsed.rest.note or task.note})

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
    return next_step(turn, task).after(*notes)


def _with_recipient(task: PaymentTask, parsed: ParsedPayment) -> tuple[PaymentTask, list[Text]]:
    notes = []
    if parsed.fault:
        return task, [parsed.fault]
    if parsed.names_recipient and task.upi_id:
        # The note may be a link's.
        task = task.model_copy(update={"note": ""})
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


def _with_schedule(
    turn: Turn, task: PaymentTask, parsed: ParsedPayment
) -> tuple[PaymentTask, list[Text]]:
    said = parsed.schedule
    if parsed.once and not task.replaces:
        task = task.model_copy(
            update={"recurring": False, "frequency": None, "schedule": Schedule()}
        )
    runs_on = said.every or said.starts or said.until or said.lasts or said.times or said.endless
    recurring = task.recurring or bool(runs_on) or parsed.rest.repeats
    schedule = Schedule(every=task.frequency).updated(task.schedule).updated(said)
    update = {"recurring": recurring, "frequency": schedule.every, "schedule": schedule}
    task = task.model_copy(update=update) if said or parsed.rest.repeats else task
    notes = [cannot_schedule(said.unread)] if said.unread else []
    if not recurring and any(day > turn.today for day in said.days):
        notes.append(
            _("I cannot schedule a payment for later: it is sent as soon as you confirm it.")
        )
    days = task.recurrence(turn.today) if recurring else min(said.days, default=None)
    if reason := objection(days, turn.today):
        plain = Schedule(every=task.frequency)
        return task.model_copy(update={"schedule": plain, "needs_consent": True}), [*notes, reason]
    return task, notes


def cannot_schedule(words: str) -> Text:
    return _("I cannot schedule a payment for “{words}”.", words=words)


def _with_amount(
    turn: Turn, task: PaymentTask, parsed: ParsedPayment
) -> tuple[PaymentTask, list[Text]]:
    """An amount that cannot be sent leaves the earlier one standing, if that still can be."""
    cleared = task.model_copy(update={"amount": None})
    said = parsed.amount
    if parsed.disowns_amount:
        return cleared, []
    if isinstance(said, Decimal) and parsed.direction and task.amount:
        said = task.amount + parsed.direction * said
    if isinstance(said, Unclear):
        if said.reason not in _UNUSABLE:
            return cleared, [_("I need one exact amount.")]
        refusal: Text | None = _UNUSABLE[said.reason]
    else:
        refusal = _amount_refusal(turn, task, said)
        if said is not None and not refusal:
            return task.model_copy(update={"amount": said}), []
    # A change of rail may have put the earlier amount over a limit.
    if standing := _amount_refusal(turn, task, task.amount):
        return cleared, [refusal or standing]
    if refusal and task.amount:
        return task, [refusal, _("The amount stays at {amount}.", amount=rupees(task.amount))]
    return task, [refusal] if refusal else []


def _amount_refusal(turn: Turn, task: PaymentTask, amount: Decimal | None) -> Text | None:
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
