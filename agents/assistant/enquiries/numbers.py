"""The numbers of an enquiry that are not dates: bounds on amounts, and how many to list."""

from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from agents.assistant.enquiries.enquiry import Bound, Comparison
from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import names_in, phrases
from services.amounts import find_amounts

_COMPARISONS: tuple[Comparison, ...] = ("at_least", "at_most", "above", "below")
_LAST_DAY = 31
_RANKS = {"latest", "recently", "largest", "smallest", "earliest", "further"}
_LONGEST_COUNT = 6


class _Sum(NamedTuple):
    value: Decimal
    places: range


def take_bounds(sentence: Sentence, *, dates_taken: bool) -> list[Bound]:
    """Until the dates are taken, a number that could be a day of the month is left alone."""
    sums = _sums(sentence, least=0 if dates_taken else _LAST_DAY + 1)
    bounds = []
    for low, high in pairwise(sums):
        if _take_range(sentence, low, high):
            bounds.append(Bound(comparison="at_least", amount=min(low.value, high.value)))
            bounds.append(Bound(comparison="at_most", amount=max(low.value, high.value)))
    for value, places in sums:
        for comparison in _COMPARISONS:
            cue = _cue(sentence, f"{comparison}_before", places) or _cue(
                sentence, f"{comparison}_after", places
            )
            if cue and sentence.free[places.start]:
                bounds.append(Bound(comparison=comparison, amount=value))
                sentence.take_places([*cue, *places])
    return bounds


def take_exact_amount(sentence: Sentence) -> list[Bound]:
    """The 700 of "did I send 700 to Kiran1"."""
    sums = _sums(sentence, least=_LAST_DAY + 1)
    if len(sums) != 1:
        return []
    sentence.take_places(sums[0].places)
    return [Bound(comparison="exactly", amount=sums[0].value)]


def take_count(sentence: Sentence, signals: Signals) -> int | None:
    """The 5 of "last five", "5 biggest" or "5 transactions"."""
    for at, word in enumerate(sentence.free):
        before, after = signals.at(at - 1), signals.at(at + 1)
        if not word or not (before & _RANKS or after & (_RANKS | {"entries"})):
            continue
        # "Do" and "दो" mean two only between a rank and a noun.
        if signals.at(at) and not (before & _RANKS and after & {"entries", "sums"}):
            continue
        if word.isascii() and word.isdigit() and len(word) <= _LONGEST_COUNT:
            value = int(word)
        else:
            value = next((int(a.value) for a in find_amounts(f"₹ {word}")), 0)
        if value and (before & _RANKS or after & _RANKS or value <= 100):
            sentence.take_places([at])
            return value
    return None


def take_rank(sentence: Sentence, signals: Signals) -> tuple[int, range]:
    """How many entries "the second biggest" passes over, and the places of its ordinal."""
    for name in names_in("ranks"):
        for places in sentence.find(phrases("ranks", name)):
            if signals.at(places.stop) & (_RANKS | {"most", "least"}):
                sentence.take_places(places)
                return int(name) - 1, places
    return 0, range(0)


def _take_range(sentence: Sentence, low: _Sum, high: _Sum) -> bool:
    middle = range(low.places.stop, high.places.start)
    joined = phrases("amount_bounds", "between_middle").holds(
        " ".join(sentence.free[middle.start : middle.stop])
    )
    ends = [
        *_cue(sentence, "between_before", low.places),
        *_cue(sentence, "between_after", high.places),
    ]
    if joined and ends:
        sentence.take_places([*ends, *low.places, *middle, *high.places])
    return joined and bool(ends)


def _cue(sentence: Sentence, name: str, places: range) -> range:
    for cue in sentence.find(phrases("amount_bounds", name)):
        if cue.stop == places.start if name.endswith("before") else cue.start == places.stop:
            return cue
    return range(0)


def _sums(sentence: Sentence, least: int) -> list[_Sum]:
    found = []
    for amount in find_amounts(sentence.remainder()):
        places = [
            at
            for at, (first, last) in enumerate(sentence.spans)
            if first < amount.end and amount.start < last
        ]
        if places and (amount.currency == "INR" or (not amount.currency and amount.value >= least)):
            found.append(_Sum(amount.value, range(places[0], places[-1] + 1)))
    return found
