"""UPI payments, by payee, ID or link, and recurring mandates."""

from agents.assistant.banking_tasks import mandates
from agents.assistant.banking_tasks.picking import is_picking
from agents.assistant.cues import other_words
from agents.assistant.enquiries.dialogue import enquiry_for
from agents.assistant.payments.dialogue import advance_payment, continues_payment, goes_by_upi
from agents.assistant.payments.parsing import beside_upi_target, holds_upi_target
from agents.assistant.reading.upi import has_wake_word
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

LABELS = {Label.UPI_PAY, Label.MANDATE_CREATE, Label.MANDATE_LIST, Label.MANDATE_REVOKE}


def claims(turn: Turn) -> bool:
    return is_picking(turn, Label.MANDATE_REVOKE) or _is_paying(turn)


def answer(turn: Turn) -> Reply:
    if is_picking(turn, Label.MANDATE_REVOKE):
        return mandates.revoke(turn)
    if turn.label.starts_payment or _is_paying(turn):
        return advance_payment(turn)
    return mandates.show(turn) if turn.label is Label.MANDATE_LIST else mandates.revoke(turn)


def _is_paying(turn: Turn) -> bool:
    if not goes_by_upi(turn) or enquiry_for(turn):
        return False
    said = other_words(turn.text, "upi", "greeting")
    only_woken = has_wake_word(turn.text) and not said
    # A complaint may quote an ID or a link, so one starts a payment only if little else is said.
    beside = other_words(beside_upi_target(turn.text), "pay")
    pasted = holds_upi_target(turn.text) and len(beside) <= 1
    return only_woken or pasted or turn.label.starts_payment or continues_payment(turn)


UPI = Specialist("upi", LABELS, answer, claims)
