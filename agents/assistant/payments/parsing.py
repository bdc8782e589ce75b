"""What one message says about a payment. Code reads it all; no model is asked."""

from dataclasses import dataclass
from decimal import Decimal

from agents.assistant.bank import Frequency
from agents.assistant.conversation import PaymentTask
from agents.assistant.cues import has_cue, other_words
from agents.assistant.reading.acts import read_act, read_choice
from agents.assistant.reading.corrections import without_retracted
from agents.assistant.reading.payees import find_payees, unknown_payee
from agents.assistant.reading.periods import read_frequency
from agents.assistant.reading.upi import UpiTarget, find_upi
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.turn import Turn
from services.amounts import Unclear, find_amounts, read_amount
from services.errors import PayanError
from services.language import Text

_ABOUT_PAYING = ("pay", "payment", "correction", "same_payment", "amount", "payee")
_ABOUT_HOW = ("recurring", "upi", "cancel")
_NAME_WORDS = 2


@dataclass(frozen=True)
class ParsedPayment:
    act: str | None = None
    amount: Decimal | Unclear | None = None
    payees: tuple[str, ...] = ()
    target: UpiTarget | None = None
    stranger: bool = False
    """Someone was named who is not a saved payee."""
    frequency: Frequency | None = None
    fault: Text | None = None
    disowns_amount: bool = False
    disowns_payee: bool = False
    stray_words: int = 0
    """Words that have nothing to do with a payment."""

    @property
    def names_recipient(self) -> bool:
        return bool(self.payees or self.target or self.stranger or self.fault)

    @property
    def changes_something(self) -> bool:
        given = self.names_recipient or self.amount is not None or self.frequency
        return bool(given or self.disowns_amount or self.disowns_payee)


def parse_payment(turn: Turn) -> ParsedPayment:
    task = turn.payment or PaymentTask()
    names = [payee.name for payee in turn.bank.payees(turn.customer_id)]
    is_link = "upi://" in turn.text.lower()
    meant = turn.text if is_link else without_retracted(turn.text)
    try:
        target = find_upi(meant)
    except PayanError as error:
        return ParsedPayment(fault=error.text)
    text = beside_upi_target(meant)
    payees = () if target else tuple(find_payees(text, names))
    if task.candidates and not target and len(payees) != 1:
        picked = read_choice(text, task.candidates)
        if picked is not None:
            return ParsedPayment(payees=(task.candidates[picked],))

    amount = read_amount(text, ignore=names)
    if amount is None and target:
        amount = target.amount
    act = None if is_link else _act(turn.text, under_way=turn.payment is not None)
    stray = [
        word
        for word in other_words(without_amounts(text), *_ABOUT_PAYING, *_ABOUT_HOW)
        if not _is_part_of_name(word, payees)
    ]
    asked_who = turn.spoke_last and turn.payment and not task.recipient
    a_bare_name = asked_who and not (turn.stands_alone or act) and 0 < len(stray) <= _NAME_WORDS
    stranger = not (payees or target) and bool((stray and unknown_payee(text)) or a_bare_name)
    objects = has_cue(turn.text, "correction") and act not in ("cancel", "resume")
    return ParsedPayment(
        act=act,
        amount=amount,
        payees=payees,
        target=target,
        stranger=stranger,
        frequency=read_frequency(text),
        disowns_amount=objects
        and amount is None
        and not (payees or target or stranger)
        and (has_cue(text, "amount") or read_amount(turn.text, ignore=names) is not None),
        disowns_payee=objects
        and amount is None
        and not (payees or target)
        and (has_cue(text, "payee") or task.payee in find_payees(turn.text, names)),
        stray_words=max(0, len(stray) - stranger),
    )


def _act(text: str, *, under_way: bool) -> str | None:
    """Calling a payment off counts within a longer message, as in "don't send 500 to Meena".

    In a first request it must open or close the message: a bus stop stops nothing.
    """
    if act := read_act(text):
        return act
    if phrases("acts", "keep").found_in(text):
        return "resume"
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


def _is_part_of_name(word: str, names: tuple[str, ...]) -> bool:
    return bool(names and find_payees(word, names))
