"""Keeps a payment's place while the customer asks about something else."""

from agents.assistant.conversation import PaymentTask
from agents.assistant.payloads import rupees
from services.language import Text, _

_MOST_INTERRUPTIONS = 3
"""A half-given payment that is ignored for longer is forgotten. A card expires by itself."""


def interrupted(task: PaymentTask | None) -> PaymentTask | None:
    if not task or task.ended or (task.asides >= _MOST_INTERRUPTIONS and not task.payment_id):
        return None
    if task.needs_consent or not (task.recipient or task.candidates or task.amount):
        return None
    return task.model_copy(update={"asides": task.asides + 1})


def offer_to_resume(task: PaymentTask) -> Text:
    if task.recipient and task.recurring:
        return _("Shall we continue with the mandate to {payee}?", payee=task.recipient)
    if task.recipient and task.amount:
        return _(
            "Shall we continue with the payment of {amount} to {payee}?",
            amount=rupees(task.amount),
            payee=task.recipient,
        )
    return _("Shall we continue with your payment?")
