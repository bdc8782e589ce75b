"""Decides whether a message continues, corrects, cancels or replaces the payment in hand."""

from dataclasses import replace
from decimal import Decimal

from agents.assistant.conversation import PaymentTask
from agents.assistant.cues import has_cue, other_words
from agents.assistant.payments.confirmation import (
    PIN_FIELD,
    describe_end,
    label_of,
    next_step,
    withdraw,
)
from agents.assistant.payments.parsing import (
    ParsedPayment,
    beside_upi_target,
    holds_upi_target,
    parse_payment,
)
from agents.assistant.payments.revision import revise
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.periods import read_due_date
from agents.assistant.reading.upi import has_wake_word
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import _

_STRAY_WORDS = 4
_PIN_SENTENCE_WORDS = 3


def goes_by_upi(turn: Turn) -> bool:
    """Whether a payment in this turn is the UPI specialist's rather than the banking one's."""
    under_way = turn.payment is not None and turn.payment.rail == "upi"
    asked_for = turn.payment is None and turn.label in (Label.UPI_PAY, Label.MANDATE_CREATE)
    return under_way or asked_for or _wants_upi(turn) or holds_upi_target(turn.text)


def _wants_upi(turn: Turn) -> bool:
    return turn.upi_mode or has_wake_word(turn.text) or has_cue(turn.text, "upi")


def continues_payment(turn: Turn) -> bool:
    """Whether the message is about the open payment, rather than a question on the side."""
    if not turn.payment:
        return False
    if turn.label.starts_payment:
        return True
    parsed = parse_payment(turn)
    if "pin" in turn.masked and not parsed.changes_something:
        return parsed.stray_words <= _PIN_SENTENCE_WORDS
    if parsed.act and not parsed.changes_something:
        other = has_cue(turn.text, "mandate") and not turn.payment.recurring
        return not other and not _is_another_request(turn, parsed)
    if not parsed.changes_something:
        return parsed.stray_words == 0 and has_cue(turn.text, "upi", "pay")
    if parsed.stray_words == 0:
        return not has_cue(turn.text, "mandate")
    # "The last 5 transactions" and "is it 30 degrees" both hold a number, and neither is an amount.
    cued = has_cue(turn.text, "correction", "pay", "amount") or parsed.names_recipient
    return cued and not turn.stands_alone and parsed.stray_words <= _STRAY_WORDS


def pays_a_number(turn: Turn) -> bool:
    """The router may not know a payment once its phone or account number has been masked."""
    if turn.payment or turn.stands_alone or not turn.masked & {"phone", "account"}:
        return False
    return has_cue(turn.text, "pay") and isinstance(parse_payment(turn).amount, Decimal)


def _is_another_request(turn: Turn, parsed: ParsedPayment) -> bool:
    """As in "cancel my reminder": an act, but on something else."""
    subject = [word for word in other_words(turn.text, "cancel", "payment") if not _is_act(word)]
    elsewhere = turn.stands_alone and parsed.stray_words > 0 and bool(subject)
    return elsewhere and not has_cue(turn.text, "payment", "pay", "same_payment")


def _is_act(word: str) -> bool:
    return read_act(word) is not None


def advance_payment(turn: Turn) -> Reply:
    parsed, task = parse_payment(turn), turn.payment
    if task is None:
        if parsed.act == "cancel":
            return Reply(
                [_("There is no payment to cancel. Nothing was sent.")], "Nothing to cancel."
            )
        return _begin(turn, parsed)
    if _is_new_request(turn, task, parsed):
        return _replace(turn, task, parsed)
    if task.ended:
        return _ended(task, task.ended)
    if parsed.act == "cancel" and not _differs(task, parsed):
        return _ended(task, withdraw(turn.bank, turn.customer_id, task))
    if parsed.changes_something or has_cue(turn.text, "upi"):
        return revise(turn, _with_rail(turn, task), parsed, earlier=task)
    if parsed.act == "no":
        return _ended(task, withdraw(turn.bank, turn.customer_id, task))
    step = next_step(turn, task)
    if task.payment_id and ("pin" in turn.masked or (parsed.act == "yes" and not task.asides)):
        return replace(step, sentences=[PIN_FIELD], decision="Chat cannot confirm a payment.")
    return step


def _is_new_request(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> bool:
    """A request in its own right starts from nothing, so that no earlier value leaks into it."""
    if parsed.target and "upi://" in turn.text.lower():
        return bool(task.recipient or task.ended or parsed.target.amount)
    if parsed.act == "cancel":
        return _names_another(task, parsed) and has_cue(turn.text, "pay")
    complete = parsed.names_recipient and parsed.amount is not None
    refers_back = has_cue(turn.text, "correction", "same_payment")
    if task.ended:
        return not refers_back and (complete or (turn.label.starts_payment and _asks(turn, parsed)))
    if refers_back:
        return False
    if turn.label is Label.MANDATE_CREATE and not task.recurring:
        return parsed.names_recipient or has_cue(turn.text, "mandate")
    if not (turn.label.starts_payment and _asks(turn, parsed)):
        return False
    if task.recipient:
        return complete or _names_another(task, parsed) or not parsed.changes_something
    return task.asides > 0 and parsed.names_recipient


def _asks(turn: Turn, parsed: ParsedPayment) -> bool:
    return has_cue(turn.text, "pay", "mandate") and parsed.act not in ("yes", "resume")


def _names_another(task: PaymentTask, parsed: ParsedPayment) -> bool:
    if parsed.target:
        return parsed.target.upi_id != task.upi_id
    return parsed.names_recipient and not {task.payee, *task.candidates} & set(parsed.payees)


def _differs(task: PaymentTask, parsed: ParsedPayment) -> bool:
    other_amount = isinstance(parsed.amount, Decimal) and parsed.amount != task.amount
    return other_amount or (bool(parsed.payees or parsed.target) and _names_another(task, parsed))


def _begin(turn: Turn, parsed: ParsedPayment) -> Reply:
    task = PaymentTask(
        by_upi=turn.label is Label.UPI_PAY, recurring=turn.label is Label.MANDATE_CREATE
    )
    reply = revise(turn, _with_rail(turn, task), parsed, earlier=None)
    due = read_due_date(beside_upi_target(turn.text), turn.today)
    if task.recurring or parsed.frequency or not due or due <= turn.today:
        return reply
    notice = _("I cannot schedule a payment for later: it is sent as soon as you confirm it.")
    return replace(reply, sentences=[notice, *reply.sentences])


def _replace(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> Reply:
    status = task.ended or withdraw(turn.bank, turn.customer_id, task)
    reply = _begin(turn, parsed)
    if task.ended or not task.payment_id:
        return reply
    dropped = _("I have cancelled the earlier payment.")
    notice = dropped if status == "cancelled" else describe_end(task, status)
    return replace(reply, sentences=[notice, *reply.sentences])


def _with_rail(turn: Turn, task: PaymentTask) -> PaymentTask:
    return task.model_copy(update={"by_upi": task.by_upi or _wants_upi(turn)})


def _ended(task: PaymentTask, status: str) -> Reply:
    return Reply(
        [describe_end(task, status)], f"The payment is {status}.", label_of(task), ends_payment=True
    )
