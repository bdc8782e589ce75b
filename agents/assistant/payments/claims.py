"""Decides whether a message is about a payment, and whose specialist's that payment is."""

from decimal import Decimal

from agents.assistant.cues import has_cue, other_words
from agents.assistant.payments.parsing import ParsedPayment, holds_upi_target, parse_payment
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.upi import has_wake_word
from agents.assistant.reading.verbs import Mood
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn

_STRAY_WORDS = 4
_PIN_SENTENCE_WORDS = 3


def goes_by_upi(turn: Turn) -> bool:
    """Whether a payment in this turn is the UPI specialist's rather than the banking one's."""
    under_way = turn.payment is not None and turn.payment.rail == "upi"
    asked_for = turn.payment is None and turn.label in (Label.UPI_PAY, Label.MANDATE_CREATE)
    return under_way or asked_for or wants_upi(turn) or holds_upi_target(turn.text)


def wants_upi(turn: Turn) -> bool:
    return turn.upi_mode or has_wake_word(turn.text) or has_cue(turn.text, "upi")


def is_about_paying(turn: Turn) -> bool:
    return _continues_payment(turn) or _orders_payment(turn)


def asks_for_the_outcome(turn: Turn) -> bool:
    is_short = len(turn.text.split()) <= _STRAY_WORDS + 1
    return (
        turn.payment is not None and is_short and phrases("paying", "outcome").found_in(turn.text)
    )


def _continues_payment(turn: Turn) -> bool:
    """Whether the message is about the open payment, rather than a question on the side."""
    if not turn.payment:
        return False
    if turn.label.starts_payment or asks_for_the_outcome(turn):
        return True
    parsed = parse_payment(turn)
    if "pin" in turn.masked and not parsed.changes_something:
        return parsed.stray_words <= _PIN_SENTENCE_WORDS
    if parsed.act and not parsed.changes_something:
        return not _is_another_request(turn, parsed)
    if not parsed.changes_something:
        is_about_it = has_cue(turn.text, "upi", "pay") or parsed.verb or parsed.rest.same_amount
        return parsed.stray_words == 0 and bool(is_about_it)
    if parsed.stray_words == 0:
        return True
    # "The last 5 transactions" and "is it 30 degrees" both hold a number, and neither is an amount.
    cued = parsed.rest.corrects or has_cue(turn.text, "pay", "amount") or parsed.names_recipient
    return cued and not turn.stands_alone and parsed.stray_words <= _STRAY_WORDS


def _orders_payment(turn: Turn) -> bool:
    """An order that the router missed, misled by a masked number, a date or the purpose."""
    if turn.label.starts_payment or not has_cue(turn.text, "pay"):
        return False
    parsed = parse_payment(turn)
    if parsed.verb != "pay":
        return False
    has_amount, has_payee = isinstance(parsed.amount, Decimal), bool(parsed.payees or parsed.target)
    if turn.label is Label.REMINDER_ADD:
        return has_amount and has_payee
    if parsed.mood is Mood.NEGATED:
        return has_amount and has_payee and not turn.stands_alone
    if parsed.mood not in (Mood.ORDER, Mood.LEAVE):
        return False
    if turn.masked & {"pin", "otp", "cvv"} and turn.label is Label.PIN_CHANGE:
        return has_amount or has_payee
    if turn.masked & {"phone", "account"} and not turn.stands_alone:
        return has_amount
    return has_amount and has_payee and not parsed.rest.unexplained


def _is_another_request(turn: Turn, parsed: ParsedPayment) -> bool:
    """As in "cancel my card": an act, but on something else."""
    subject = [word for word in other_words(turn.text, "cancel", "payment") if not read_act(word)]
    elsewhere = turn.stands_alone and parsed.stray_words > 0 and bool(subject)
    return elsewhere and not has_cue(turn.text, "payment", "pay", "same_payment")
