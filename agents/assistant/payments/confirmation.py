"""Takes a payment task to its next question or to its card, and keeps the bank in step with it."""

from contextlib import suppress

from agents.assistant.bank import (
    Bank,
    PaymentCompletedError,
    PaymentExpiredError,
    UnknownPaymentError,
)
from agents.assistant.conversation import PaymentTask
from agents.assistant.messages import Json
from agents.assistant.payloads import choice, figure, rupees
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import Text, _

PIN_FIELD = _(
    "Nothing typed in the chat can confirm a payment. Enter your PIN in the PIN field of the "
    "confirmation card. To change the amount instead, write it with ₹ or the word rupees."
)
FREQUENCIES = {"daily": _("every day"), "weekly": _("every week"), "monthly": _("every month")}


def label_of(task: PaymentTask) -> Label:
    if task.recurring:
        return Label.MANDATE_CREATE
    return Label.UPI_PAY if task.rail == "upi" else Label.TRANSFER


def prepare(turn: Turn, task: PaymentTask) -> PaymentTask:
    """The task with a new pending payment if it is complete, and otherwise with none."""
    if not (task.recipient and task.amount) or (task.recurring and not task.frequency):
        return task.model_copy(update={"payment_id": None})
    saved = {payee.name: payee for payee in turn.bank.payees(turn.customer_id)}
    payment = turn.bank.prepare_payment(
        turn.customer_id,
        saved.get(task.recipient, task.recipient),
        task.amount,
        task.rail,
        note=task.note,
        frequency=task.frequency,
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
    if status != "completed":
        return _("The payment is cancelled. Nothing was sent.")
    if task.recurring:
        return _("That mandate is already set up. You can ask me to revoke it.")
    return _("That payment has already been made, so it cannot be changed or cancelled.")


def next_step(turn: Turn, task: PaymentTask) -> Reply:
    """The card if the task has one, or else the first thing that it lacks."""
    text, data, decision = (
        _card(turn, task.payment_id) if task.payment_id else _question(turn, task)
    )
    resumed = task.model_copy(update={"asides": 0})
    return Reply([text], decision, label_of(task), data, asks=True, payment=resumed)


def _question(turn: Turn, task: PaymentTask) -> tuple[Text, Json | None, str]:
    if task.candidates:
        which = _("Which payee do you mean: {names}?", names=task.candidates)
        return which, choice(task.candidates), "Several payees fit."
    if not task.recipient:
        names = [payee.name for payee in turn.bank.payees(turn.customer_id)]
        who = _("Whom would you like to pay? Name a saved payee, or give a UPI ID.")
        return who, choice(names), "The payee is missing."
    if not task.amount:
        how_much = _("How much would you like to send to {payee}?", payee=task.recipient)
        return how_much, None, "The amount is missing."
    options = choice(text.render(turn.language) for text in FREQUENCIES.values())
    return _("How often should it be paid?"), options, "The frequency is missing."


def _card(turn: Turn, payment_id: str) -> tuple[Text, Json, str]:
    payment = turn.bank.payment(turn.customer_id, payment_id)
    terms: dict[str, object] = {"amount": rupees(payment.amount), "payee": payment.payee}
    if payment.frequency:
        text = _(
            "A mandate would pay {amount} to {payee} {frequency}, until you revoke it. "
            "To consent, enter your PIN on the confirmation card.",
            frequency=FREQUENCIES[payment.frequency],
            **terms,
        )
    else:
        text = _(
            "Ready to send {amount} to {payee}. Enter your PIN on the confirmation card, "
            "or tell me what to change.",
            **terms,
        )
    card = {
        "type": "mandate_confirmation" if payment.frequency else "payment_confirmation",
        "payment_id": payment.id,
        "amount": figure(payment.amount),
        "payee": payment.payee,
        "upi_id": payment.upi_id,
        "rail": payment.rail,
        "frequency": payment.frequency,
        "expires_at": payment.expires_at.isoformat(),
    }
    return text, card, "The payment waits for the PIN."
