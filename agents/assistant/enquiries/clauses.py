"""Tells the enquiry in a message from a second request beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.sentence import Sentence

_BREAK = regex.compile(r"[?;!।\n]|[.,]\s")
_SUBJECTS = ("balance", "statement", "entries")
_QUESTIONS = ("how_much", "count", "asking", "whether")
_OPENERS = {"filler", "and", "joins", "my", "lead", "adds", "narrows", "now"}


@dataclass(frozen=True)
class Split:
    enquiry: str
    other_request: str = ""
    orders_first: bool = False
    """The message opens with an order, such as a payment."""


def split_requests(text: str) -> Split:
    starts = list(_clause_starts(Sentence(text)))
    clauses = [Sentence(text[a:b]) for a, b in pairwise([*starts, len(text)])]
    signals = [Signals(clause.words) for clause in clauses]
    # "Don't show my balance, just the last 3 transactions" is granted by answering the rest.
    kept = [n for n, each in enumerate(signals) if not _declines(each)]
    if len(kept) < len(clauses) and any(_enquires(signals[n]) for n in kept):
        return split_requests("".join(clauses[n].text for n in kept))
    orders = [_is_order(each) for each in signals]
    main = next((n for n, each in enumerate(signals) if not orders[n] and _enquires(each)), None)
    if main is None:
        return Split(text, orders_first=any(orders))
    if any(orders[:main]):
        return Split(text[starts[main] :], _trimmed(text[: starts[main]]), orders_first=True)
    for n in range(main + 1, len(clauses)):
        if orders[n] or _is_another(signals[main], signals[n], clauses[n]):
            return Split(text[: starts[n]], _trimmed(text[starts[n] :]))
    return Split(text)


def _clause_starts(sentence: Sentence) -> Iterator[int]:
    joins = {mark.places.start for mark in Signals(sentence.words).of("joins")}
    yield 0
    for at in range(1, len(sentence.words)):
        start = sentence.spans[at][0]
        if at in joins or _BREAK.search(sentence.text[sentence.spans[at - 1][1] : start]):
            yield start


def _is_order(signals: Signals) -> bool:
    if signals("statement") or (signals("balance", "entries") and signals("order", "to_me")):
        return False
    first = next((m for m in signals.marks if not m.signals <= _OPENERS), None)
    opens = first is not None and "order_first" in first.signals
    # In "Meena ko pay kiya" the verb comes first too, but is in the past.
    is_past = signals("past") and first is not None and first.places.start > 0
    return signals("order") or (opens and not is_past)


def _enquires(signals: Signals) -> bool:
    return signals(*_SUBJECTS) or (signals(*_QUESTIONS) and signals("out", "in", "holding"))


def _declines(signals: Signals) -> bool:
    """A clause that turns down a whole subject. One that names a category may be an exclusion."""
    is_negated = signals("refusal") or "except_before" in signals.at(0)
    is_of_subject = signals("balance", "statement") or (
        signals("refusal") and signals("entries", "sums")
    )
    return is_negated and is_of_subject and not signals("category")


def _is_another(main: Signals, signals: Signals, clause: Sentence) -> bool:
    if any(signals(subject) and not main(subject) for subject in ("balance", "statement")):
        return True
    if main("balance", "statement") and signals("entries", "sums") and not main("entries"):
        return True
    is_known = all(map(signals.at, range(len(clause.words))))
    is_follow_up = signals("lead") and signals("category")
    is_whole = _enquires(signals) or not (is_known or is_follow_up)
    return (
        signals(*_QUESTIONS)
        and is_whole
        and len(clause.words) > 3
        and signals("joins", "out", "in")
    )


def _trimmed(text: str) -> str:
    sentence = Sentence(text)
    signals = Signals(sentence.words)
    kept = [at for at in range(len(sentence.words)) if "joins" not in signals.at(at)]
    return sentence.typed(range(kept[0], kept[-1] + 1)) if kept else ""
