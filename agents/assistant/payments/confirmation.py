"""Takes a payment task to its next question or to its card, and keeps the bank in step with it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from agents.assistant.bank import (
    Bank,
    Payment,
    PaymentCompletedError,
    PaymentExpiredError,
    UnknownPaymentError,
)
from agents.assistant.conversation import PaymentTask
from agents.assistant.messages import Json
from agents.assistant.payloads import choice, figure, rupees, yes_or_no
from agents.assistant.routing.labels import Label
from agents.assistant.schedule_wording import FREQUENCIES, in_words
from agents.assistant.turn import Reply, Turn
from services.language import Text, _

PIN_FIELD = _(
    "Nothing typed in the chat can confirm a payment. Enter your PIN in the PIN field of the "
    "confirmation card. To change the amount instead, write it with ₹ or the word rupees."
)


def label_of(task: PaymentTask) -> Label:
    if task.recurring:
        return Label.MANDATE_CREATE
    return Label.UPI_PAY if task.rail == "upi" else Label.TRANSFER


def prepare(turn: Turn, task: PaymentTask) -> PaymentTask:
    """The task with a new pending payment if it is complete, and otherwise with none."""
    if task.needs_consent or not (task.recipient and task.amount and task.is_complete):
        return task.model_copy(update={"payment_id": None})
    saved = {payee.name: payee for payee in turn.bank.payees(turn.customer_id)}
    payment = turn.bank.prepare_payment(
        turn.customer_id,
        saved.get(task.recipient, task.recipient),
        task.amount,
        task.rail,
        note=task.note,
        schedule=task.recurrence(turn.today),
        replaces=task.replaces,
    )
    return task.model_copy(update={"payment_id": payment.id})


def status_of(bank: Bank, customer_id: str, payment_id: str) -> str:
    try:
        return bank.payment(customer_id, payment_id).status
    except UnknownPaymentError:
        # The sandbox has been reset since.
        return "cancelled"


def withdraw(bank: Bank, customer_id: str, task: PaymentTask) -> str:
    """Cancel the task's payment, and give the status that it really ends with."""
    if not task.payment_id:
        return "cancelled"
    with suppress(PaymentCompletedError, PaymentExpiredError, UnknownPaymentError):
        bank.cancel_payment(customer_id, task.payment_id)
    return status_of(bank, customer_id, task.payment_id)


def describe_end(task: PaymentTask, status: str) -> Text:
    if status == "expired":
        return _("That confirmation has expired, and nothing was sent. Ask again for a new one.")
    if status != "completed" and task.replaces:
        return _("I have dropped the change. The mandate runs on as it was.")
    if status != "completed" and task.recurring:
        return _("That new mandate is cancelled. Nothing was sent, and no other has changed.")
    if status != "completed":
        return _("The payment is cancelled. Nothing was sent.")
    if task.recurring:
        return _("That mandate is already set up. You can ask me to revoke it.")
    return _("That payment has already been made, so it cannot be changed or cancelled.")


def next_step(turn: Turn, task: PaymentTask) -> Reply:
    """The card if the task has one, or else the first thing that it lacks."""
    if task.payment_id:
        payment = turn.bank.payment(turn.customer_id, task.payment_id)
        said, decision = _terms(turn, payment), "The payment waits for the PIN."
        data: Json | None = _card(payment)
    else:
        question, options, decision = _question(turn, task)
        said, data = [question], choice(options) if options else None
    resumed = task.model_copy(update={"asides": 0})
    return Reply(said, decision, label_of(task), data, asks=True, payment=resumed)


def _question(turn: Turn, task: PaymentTask) -> tuple[Text, Sequence[str], str]:
    if task.candidates:
        which = _("Which payee do you mean: {names}?", names=task.candidates)
        return which, task.candidates, "Several payees fit."
    if not task.recipient:
        names = [payee.name for payee in turn.bank.payees(turn.customer_id)]
        who = _("Whom would you like to pay? Name a saved payee, or give a UPI ID.")
        return who, names, "The payee is missing."
    if not task.amount:
        how_much = _("How much would you like to send to {payee}?", payee=task.recipient)
        return how_much, (), "The amount is missing."
    if not task.is_complete:
        options = [text.render(turn.language) for text in FREQUENCIES.values()]
        return _("How often should it be paid?"), options, "The frequency is missing."
    terms = {"amount": rupees(task.amount), "payee": task.recipient}
    if days := task.recurrence(turn.today):
        offer = _(
            "Shall I prepare a mandate of {amount} to {payee}, {when}?",
            when=in_words(days),
            **terms,
        )
    else:
        offer = _("Shall I prepare one payment of {amount} to {payee}, to be sent now?", **terms)
    return offer, yes_or_no(turn.language), "It is not certain that a payment was asked for."


def _terms(turn: Turn, payment: Payment) -> list[Text]:
    terms = {"amount": rupees(payment.amount), "payee": payment.payee}
    lock = turn.bank.pin_lock(turn.customer_id)
    days = payment.schedule
    if not days and lock:
        return [_("I cannot send {amount} to {payee} now.", **terms), lock.text]
    if not days:
        ready = _(
            "Ready to send {amount} to {payee}. Enter your PIN on the confirmation card, "
            "or tell me what to change.",
            **terms,
        )
        return [ready]
    if days.last:
        pays = _(
            "A mandate would pay {amount} to {payee} {frequency}, first on {first} and last on "
            "{last}.",
            frequency=FREQUENCIES[days.every],
            first=days.first,
            last=days.last,
            **terms,
        )
    else:
        pays = _(
            "A mandate would pay {amount} to {payee} {frequency}, first on {first} and then "
            "until you revoke it.",
            frequency=FREQUENCIES[days.every],
            first=days.first,
            **terms,
        )
    consent = lock.text if lock else _("To consent, enter your PIN on the confirmation card.")
    return [pays, *_beside_other_mandates(turn, payment, days.first), consent]


def _beside_other_mandates(turn: Turn, payment: Payment, first: date) -> list[Text]:
    mandates = turn.bank.mandates(turn.customer_id)
    old = next((one for one in mandates if one.id == payment.replaces), None)
    if old is None:
        doubles = any(one.upi_id == payment.upi_id for one in mandates)
        also = _("It would run beside the one that you already have for this payee.")
        return [also] if doubles and not payment.replaces else []
    said = [_("It would replace the present one, which stands until you consent.")]
    is_moved = old.frequency == "monthly" and first.replace(day=1) == old.next_due.replace(day=1)
    if first > old.next_due and not is_moved:
        said.append(_("The instalment of {day} would then not be paid.", day=old.next_due))
    return said


def _card(payment: Payment) -> Json:
    return {
        "type": "mandate_confirmation" if payment.frequency else "payment_confirmation",
        "payment_id": payment.id,
        "amount": figure(payment.amount),
        "payee": payment.payee,
        "upi_id": payment.upi_id,
        "rail": payment.rail,
        "frequency": payment.frequency,
        "first_due": payment.first_due and payment.first_due.isoformat(),
        "last_due": payment.last_due and payment.last_due.isoformat(),
        "note": payment.note,
        "expires_at": payment.expires_at.isoformat(),
    }
