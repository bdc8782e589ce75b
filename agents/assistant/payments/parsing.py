"""Parses a message about a payment into one typed command. No model is asked."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import lru_cache

import regex

from agents.assistant.conversation import PaymentTask
from agents.assistant.cues import has_cue
from agents.assistant.payments.leftovers import Leftovers, read_leftovers
from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.reading.adjustments import take_direction
from agents.assistant.reading.corrections import without_retracted
from agents.assistant.reading.payees import find_payees, unknown_payee
from agents.assistant.reading.schedules import Schedule, take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.upi import UpiTarget, find_upi
from agents.assistant.reading.verbs import Mood, main_verb, take_mood, take_opening_aside
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.turn import Turn
from services.amounts import Unclear, find_amounts, read_amount
from services.errors import PayanError
from services.language import Text

_NAME_WORDS = 2
_WHOSE_PURPOSE = regex.compile(r"\bfor (?:\w+ )?\w+['’]s\b", regex.IGNORECASE)


@dataclass(frozen=True)
class ParsedPayment:
    act: str | None = None
    verb: str | None = None
    mood: Mood = Mood.ORDER
    amount: Decimal | Unclear | None = None
    direction: int = 0
    """1 or -1 when the amount is a difference, as in "200 more"."""
    payees: tuple[str, ...] = ()
    target: UpiTarget | None = None
    stranger: bool = False
    """Someone was named who is not a saved payee."""
    schedule: Schedule = field(default_factory=Schedule)
    once: bool = False
    """Said not to repeat."""
    fault: Text | None = None
    disowns_amount: bool = False
    disowns_payee: bool = False
    rest: Leftovers = field(default_factory=Leftovers)

    @property
    def names_recipient(self) -> bool:
        return bool(self.payees or self.target or self.stranger or self.fault)

    @property
    def changes_something(self) -> bool:
        given = self.names_recipient or self.amount is not None or self.schedule or self.once
        return bool(given or self.disowns_amount or self.disowns_payee)

    @property
    def is_sure(self) -> bool:
        """Whether what was understood can be taken for what was meant."""
        ordered = self.mood in (Mood.ORDER, Mood.LEAVE)
        return ordered and not (self.rest.doubtful or self.schedule.unread)

    @property
    def stray_words(self) -> int:
        """Words that have nothing to do with a payment."""
        return self.rest.count + (self.mood is Mood.QUESTION and self.verb is None)


def parse_payment(turn: Turn) -> ParsedPayment:
    names = tuple(payee.name for payee in turn.bank.payees(turn.customer_id))
    task = turn.payment
    asked_who = bool(turn.spoke_last and task and not task.recipient and not turn.stands_alone)
    return _parse(turn.text, turn.today, names, task, asked_who)


@lru_cache(maxsize=32)
def _parse(
    typed: str, today: date, names: tuple[str, ...], task: PaymentTask | None, asked_who: bool
) -> ParsedPayment:
    is_link = "upi://" in typed.lower()
    meant = typed if is_link else without_retracted(typed)
    try:
        target = find_upi(meant)
    except PayanError as error:
        return ParsedPayment(fault=error.text)
    sentence = Sentence(beside_upi_target(meant))
    once = bool(sentence.take(phrases("paying", "once")))
    schedule = take_schedule(sentence, today)
    text = sentence.remainder()
    payees = () if target else _payees_in(text, names)
    if task and task.candidates and not target and len(payees) != 1:
        picked = read_choice(typed, task.candidates)
        if picked is not None:
            return ParsedPayment(payees=(task.candidates[picked],))

    amount = read_amount(text, ignore=names)
    for figure in find_amounts(text):
        sentence.take_characters(figure.start, figure.end)
    direction = take_direction(sentence) if task and isinstance(amount, Decimal) else 0
    if target and target.amount:
        amount = target.amount if amount in (None, target.amount) else Unclear("several")
    act = None if is_link else _act(typed, under_way=task is not None)
    unsaved = None if payees or target else unknown_payee(text)
    retracts = meant.split() != typed.split()
    rest = read_leftovers(sentence, payees, revises=task is not None or retracts)
    rest = replace(rest, corrects=rest.corrects or retracts)
    a_bare_name = asked_who and not (act or payees or target) and 0 < rest.count <= _NAME_WORDS
    stranger = bool(unsaved and rest.count) or a_bare_name
    if stranger:
        rest = rest.without(unsaved or rest.unexplained)
    # "The amount" alone answers "Was that your PIN, or a new amount?".
    is_bare = bool(task and task.payment_id) and phrases("paying", "the_amount").holds(typed)
    objects = (rest.corrects or is_bare) and act not in ("cancel", "resume") and amount is None
    parsed = ParsedPayment(
        act=act,
        amount=amount,
        direction=direction,
        payees=payees,
        target=target,
        stranger=stranger,
        schedule=schedule,
        once=once,
        disowns_amount=objects
        and not (payees or target or stranger or schedule)
        and (has_cue(text, "amount") or read_amount(typed, ignore=names) is not None),
        disowns_payee=objects
        and not (payees or target)
        and (has_cue(text, "payee") or bool(task and task.payee in find_payees(typed, names))),
        rest=rest,
    )
    return _with_mood(parsed, typed, task, retracts=retracts)


def _payees_in(text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """Beside a payee, the name in "for Arjun's birthday" is only the purpose."""
    return tuple(find_payees(_WHOSE_PURPOSE.sub(" ", text), names) or find_payees(text, names))


def _with_mood(
    parsed: ParsedPayment, typed: str, task: PaymentTask | None, *, retracts: bool
) -> ParsedPayment:
    """It is read from all that was typed, since "500 नहीं भेजना" looks like a retraction too."""
    sentence = Sentence(beside_upi_target(typed))
    verb = main_verb(sentence)
    if task and not verb:
        take_opening_aside(sentence)
    mood = take_mood(sentence, verb)
    # The "not" of "not 500, make it 700" and of "not Meena" takes back a value, not the order.
    if mood is Mood.NEGATED and task and (not verb or (retracts and differs(task, parsed))):
        mood = Mood.ORDER if retracts or not parsed.changes_something else Mood.UNSURE
    return replace(parsed, verb=verb.name if verb else None, mood=mood)


def names_another(task: PaymentTask, parsed: ParsedPayment) -> bool:
    if parsed.target:
        return parsed.target.upi_id != task.upi_id
    return parsed.names_recipient and not {task.payee, *task.candidates} & set(parsed.payees)


def differs(task: PaymentTask, parsed: ParsedPayment) -> bool:
    other_amount = isinstance(parsed.amount, Decimal) and parsed.amount != task.amount
    return other_amount or (bool(parsed.payees or parsed.target) and names_another(task, parsed))


def _act(text: str, *, under_way: bool) -> str | None:
    """Calling a payment off counts within a longer message, as in "don't send 500 to Meena".

    In a first request it must open or close the message: a bus stop stops nothing.
    """
    text = phrases("paying", "sending_off").removed_from(text, leaving="send")
    if act := read_act(text):
        return act
    if phrases("acts", "keep").found_in(text):
        return "resume"
    text = phrases("paying", "open_ended").removed_from(text)
    said = text.split()
    places = [text] if under_way else [" ".join(said[:4]), " ".join(said[-2:])]
    return "cancel" if any(map(phrases("acts", "cancel").found_in, places)) else None


def holds_upi_target(text: str) -> bool:
    return "upi://" in text.lower() or find_upi(text) is not None


def beside_upi_target(text: str) -> str:
    """An ID or a link may hold a payee's name and digits, which are neither payee nor amount."""
    return " ".join(w for w in text.split() if "@" not in w and "upi://" not in w.lower())


def without_amounts(text: str) -> str:
    for amount in reversed(find_amounts(text)):
        text = f"{text[: amount.start]} {text[amount.end :]}"
    return text
