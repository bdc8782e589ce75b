"""Begins, corrects, cancels or replaces the payment in hand, and does none of these on a guess."""

from dataclasses import replace

from agents.assistant.conversation import PaymentTask
from agents.assistant.cues import has_cue
from agents.assistant.payloads import not_used
from agents.assistant.payments.claims import asks_for_the_outcome, wants_upi
from agents.assistant.payments.confirmation import (
    PIN_FIELD,
    describe_end,
    label_of,
    next_step,
    withdraw,
)
from agents.assistant.payments.parsing import ParsedPayment, differs, names_another, parse_payment
from agents.assistant.payments.revision import cannot_schedule, revise
from agents.assistant.pins import HIDDEN_PIN
from agents.assistant.reading.schedules import Schedule
from agents.assistant.reading.verbs import Mood
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import Text, _


def advance_payment(turn: Turn) -> Reply:
    reply = _advance(turn, parse_payment(turn), turn.payment)
    waits = reply.payment and reply.payment.payment_id
    if "pin" not in turn.masked or not waits or turn.bank.pin_lock(turn.customer_id):
        return reply
    guessed = [_("Was that your PIN, or a new amount?")] if HIDDEN_PIN in turn.text else []
    is_same = turn.payment is not None and turn.payment.payment_id == waits
    return replace(reply, sentences=[*(() if is_same else reply.sentences), *guessed, PIN_FIELD])


def _advance(turn: Turn, parsed: ParsedPayment, task: PaymentTask | None) -> Reply:
    if task and asks_for_the_outcome(turn):
        return _ended(task, task.ended) if task.ended else next_step(turn, task)
    forbids = parsed.mood is Mood.NEGATED and parsed.verb in ("pay", "add", None)
    if task is None or (task.ended and forbids and differs(task, parsed)):
        if forbids:
            nothing = _("All right, I have not prepared a payment. Nothing was sent.")
            return Reply([nothing], "Told not to pay.")
        if parsed.act == "cancel" or parsed.verb in ("remove", "pause"):
            nothing = _("There is no payment to cancel. Nothing was sent.")
            return Reply([nothing], "Nothing to cancel.")
        return _begin(turn, parsed)
    if not forbids and _is_new_request(turn, task, parsed):
        return _replace(turn, task, parsed)
    if task.ended:
        return _ended(task, task.ended)
    if task.replaces and (names_another(task, parsed) or parsed.disowns_payee):
        # One person's mandate must not be given up for another's.
        return _ended(task, withdraw(turn.bank, turn.customer_id, task))
    if parsed.act == "resume" or (parsed.mood is Mood.NEGATED and not forbids):
        return _carry_on(turn, task)
    stops = parsed.act == "cancel" or parsed.verb == "remove"
    says_when = bool(parsed.schedule.model_copy(update={"every": None}))
    if stops and says_when and task.recurring and not forbids:
        return _with_an_end(turn, task, parsed)
    calls_off = forbids or parsed.act == "cancel" or (stops and not parsed.rest.unexplained)
    if calls_off and (forbids or parsed.mood is Mood.ORDER) and not differs(task, parsed):
        return _ended(task, withdraw(turn.bank, turn.customer_id, task))
    if forbids or (calls_off and parsed.mood is not Mood.ORDER):
        return _unchanged(turn, task, parsed)
    if task.payment_id and (parsed.verb == "pause" or not (parsed.is_sure or parsed.act)):
        return _unchanged(turn, task, parsed)
    adds = parsed.rest.note or parsed.rest.repeats or has_cue(turn.text, "upi")
    if parsed.changes_something or adds:
        return revise(turn, _with_rail(turn, task), parsed, earlier=task)
    if parsed.act == "no":
        return _ended(task, withdraw(turn.bank, turn.customer_id, task))
    if parsed.act != "yes":
        return _unchanged(turn, task, parsed) if parsed.rest.unexplained else next_step(turn, task)
    step = _carry_on(turn, task)
    if task.payment_id and not task.asides and not turn.bank.pin_lock(turn.customer_id):
        return replace(step, sentences=[PIN_FIELD], decision="Chat cannot confirm a payment.")
    return step


def _with_an_end(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> Reply:
    """ "Stop it on 5 March" gives a mandate its last day, and does not call it off."""
    said = parsed.schedule
    if said.unread or said.starts or len(said.days) > 1 or parsed.mood is not Mood.ORDER:
        return _unchanged(turn, task, parsed)
    end = Schedule(until=said.days[0]) if said.days else said
    return revise(turn, task, ParsedPayment(schedule=end), earlier=task)


def _carry_on(turn: Turn, task: PaymentTask) -> Reply:
    if not task.needs_consent:
        return next_step(turn, task)
    return revise(turn, task.model_copy(update={"needs_consent": False}), ParsedPayment(), task)


def _unchanged(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> Reply:
    notes = [not_used(parsed.rest.unexplained)] if parsed.rest.unexplained else []
    if parsed.schedule.unread:
        notes.append(cannot_schedule(parsed.schedule.unread))
    notes.append(_("I have changed nothing. To drop this payment, say “cancel”."))
    return next_step(turn, task).after(*notes)


def _is_new_request(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> bool:
    """A request in its own right starts from nothing, so that no earlier value leaks into it."""
    if parsed.target and "upi://" in turn.text.lower():
        return bool(task.recipient or task.ended or parsed.target.amount)
    if parsed.act == "cancel":
        return names_another(task, parsed) and has_cue(turn.text, "pay")
    complete = parsed.names_recipient and parsed.amount is not None
    asks = (parsed.verb == "pay" or parsed.rest.repeats) and parsed.act not in ("yes", "resume")
    if task.ended and parsed.rest.corrects:
        return complete and asks
    if task.ended:
        if not parsed.act and (parsed.rest.same_amount or names_another(task, parsed)):
            return True
        is_more = parsed.changes_something or parsed.rest.same_payee
        return complete or (asks and (is_more or not has_cue(turn.text, "same_payment")))
    if parsed.rest.corrects or has_cue(turn.text, "same_payment"):
        return False
    if task.payment_id and not parsed.is_sure:
        return False
    if turn.label is Label.MANDATE_CREATE and not task.recurring:
        return parsed.names_recipient or parsed.rest.repeats
    if not asks:
        return False
    if task.recipient:
        afresh = not parsed.changes_something and phrases("paying", "afresh").found_in(turn.text)
        return complete or names_another(task, parsed) or afresh
    return task.asides > 0 and parsed.names_recipient


def _begin(turn: Turn, parsed: ParsedPayment, last: PaymentTask | None = None) -> Reply:
    """`last` is the payment just ended, which "another 200" or "the same again" draws on."""
    may_repeat = turn.label is Label.MANDATE_CREATE and not parsed.schedule.every
    task = PaymentTask(
        by_upi=turn.label is Label.UPI_PAY,
        recurring=may_repeat and bool(parsed.schedule.unread),
        # The words that were not understood may be those that say how often.
        needs_consent=may_repeat and bool(parsed.rest.unexplained),
    )
    if last and parsed.rest.same_payee and not parsed.names_recipient:
        task = task.model_copy(update={"payee": last.payee, "upi_id": last.upi_id})
    if last and parsed.rest.same_amount and parsed.amount is None:
        task = task.model_copy(update={"amount": last.amount})
    # After "no, send it to Arjun", paying him too may not be what is wanted.
    if last and last.ended == "completed" and parsed.rest.corrects:
        task = task.model_copy(update={"needs_consent": True})
        return revise(turn, task, parsed, earlier=None).after(describe_end(last, last.ended))
    return revise(turn, _with_rail(turn, task), parsed, earlier=None)


def _replace(turn: Turn, task: PaymentTask, parsed: ParsedPayment) -> Reply:
    notices = _set_aside(turn, task)
    return _begin(turn, parsed, task if task.ended else None).after(*notices)


def begin_instead(turn: Turn, task: PaymentTask, changes: ParsedPayment) -> Reply:
    """Start on this task, in the place of any that is open."""
    notices = _set_aside(turn, turn.payment) if turn.payment else []
    return revise(turn, task, changes, earlier=None).after(*notices)


def _set_aside(turn: Turn, task: PaymentTask) -> list[Text]:
    if task.ended or not task.payment_id:
        return []
    status = withdraw(turn.bank, turn.customer_id, task)
    dropped = _("I have cancelled the earlier payment.")
    return [dropped if status == "cancelled" else describe_end(task, status)]


def _with_rail(turn: Turn, task: PaymentTask) -> PaymentTask:
    return task.model_copy(update={"by_upi": task.by_upi or wants_upi(turn)})


def _ended(task: PaymentTask, status: str) -> Reply:
    return Reply(
        [describe_end(task, status)], f"The payment is {status}.", label_of(task), ends_payment=True
    )
