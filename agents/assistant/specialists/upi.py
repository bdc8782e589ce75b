"""UPI payments, by payee, ID or link, and new mandates."""

from agents.assistant.cues import other_words
from agents.assistant.enquiries.dialogue import enquiry_for
from agents.assistant.payments.claims import goes_by_upi, is_about_paying
from agents.assistant.payments.dialogue import advance_payment
from agents.assistant.payments.parsing import beside_upi_target, holds_upi_target
from agents.assistant.reading.upi import has_wake_word
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Specialist, Turn

LABELS = {Label.UPI_PAY, Label.MANDATE_CREATE}


def claims(turn: Turn) -> bool:
    if not goes_by_upi(turn) or enquiry_for(turn):
        return False
    said = other_words(turn.text, "upi", "greeting")
    only_woken = has_wake_word(turn.text) and not said
    # A complaint may quote an ID or a link, so one starts a payment only if little else is said.
    beside = other_words(beside_upi_target(turn.text), "pay")
    pasted = holds_upi_target(turn.text) and len(beside) <= 1
    return only_woken or pasted or turn.label.starts_payment or is_about_paying(turn)


UPI = Specialist("upi", LABELS, advance_payment, claims)
