"""Reads what a yes-or-no question supposes, and says whether the ledger bears it out."""

from collections.abc import Sequence
from decimal import Decimal

from agents.assistant.enquiries.enquiry import Bound, Enquiry, Guess, Period, Selection
from agents.assistant.enquiries.history import History, total_of
from agents.assistant.enquiries.periods import this_month
from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from services.language import Text, _

_OPEN_QUESTIONS = ("how_much", "count", "asking", "which", "repeats", "narrows", "refusal")
_TURNS_THE_QUESTION = ("negated", "judging")


def read_guess(
    sentence: Sentence, signals: Signals, enquiry: Enquiry, limits: Sequence[Bound]
) -> Guess | None:
    """`limits` are bounds on the figure itself, rather than on each entry."""
    if not _is_yes_or_no(sentence, signals) or enquiry.grouping or enquiry.count:
        return None
    if enquiry.measure != "total" or enquiry.included.parts or enquiry.excluded.parts:
        return None
    if limits:
        return None if enquiry.compares else Guess(kind="within", bounds=limits)
    if enquiry.compares:
        return _comparison(sentence, signals, enquiry)
    is_plain = len(_each_named(enquiry)) < 2 and len(enquiry.directions) < 2
    is_about_something = enquiry.is_filtered or sentence.find(phrases("enquiry_words", "any"))
    is_sure = is_plain and is_about_something and not enquiry.excluded
    return Guess(kind="any") if is_sure and enquiry.subject is not Label.BALANCE else None


def is_about_the_total(sentence: Sentence, signals: Signals) -> bool:
    """Whether a bound is on the sum, as in "did I spend over 5,000?", and not on each entry."""
    is_of_each = signals("entries", "how_much", "count", "asking", "latest")
    is_of_each = is_of_each or bool(sentence.find(phrases("enquiry_words", "any")))
    return signals("whether") and not is_of_each


def verdict(enquiry: Enquiry, periods: Sequence[Period], history: History) -> list[Text]:
    """Nothing, when a bare yes or no could mislead."""
    holds = _holds(enquiry.guess, enquiry, periods, history) if enquiry.guess else None
    return [] if holds is None else [_("Yes.") if holds else _("No.")]


def _is_yes_or_no(sentence: Sentence, signals: Signals) -> bool:
    """Any but the plainest words may turn the question: "did I forget to pay the rent?"."""
    plain = {at for places in sentence.find(phrases("enquiry_words", "plain")) for at in places}
    loose = {at for mark in signals.marks if mark.signals == {"filler"} for at in mark.places}
    if (
        signals(*_OPEN_QUESTIONS, *_TURNS_THE_QUESTION)
        or loose.intersection(sentence.left()) - plain
    ):
        return False
    opens = phrases("enquiry_words", "yes_or_no").holds(sentence.words[0])
    # In the middle of a sentence or before its verb, क्या means "what".
    if signals.at(0) == {"whether"} and signals.at(1) & {"entries", "past"}:
        return False
    return opens or any("whether" in signals.at(at) for at in (0, len(sentence.words) - 1))


def _comparison(sentence: Sentence, signals: Signals, enquiry: Enquiry) -> Guess | None:
    """Only "than" shows surely which side is which."""
    more, less = (bool(sentence.find(phrases("enquiry_words", way))) for way in ("more", "less"))
    if more == less or "than" not in sentence.free or signals("and"):
        return None
    than = sentence.free.index("than")
    if len(enquiry.directions) > 1 and not enquiry.saves:
        earns_first = signals.places("in")[:1] < signals.places("out")[:1]
        is_sure = len(enquiry.periods) < 2 and not enquiry.is_filtered
        return Guess(kind="surplus" if more == earns_first else "deficit") if is_sure else None
    is_dated_before, is_dated_after = "" in sentence.free[:than], "" in sentence.free[than:]
    if len(_each_named(enquiry)) > 1:
        is_ordered = not (enquiry.included.categories and enquiry.included.names)
        return Guess(kind="more" if more else "less") if is_ordered else None
    if not is_dated_after or (len(enquiry.periods) > 1 and not is_dated_before):
        return None
    # In "more than last month" the other side is implied, and comes second.
    is_reversed = len(enquiry.periods) == 1
    return Guess(kind="more" if more != is_reversed else "less")


def _holds(
    guess: Guess, enquiry: Enquiry, periods: Sequence[Period], history: History
) -> bool | None:
    if guess.kind == "any":
        return _has_any(enquiry, periods, history) if len(periods) == 1 else None
    if guess.kind in ("surplus", "deficit"):
        saved = history.saved(periods[0])
        return saved > 0 if guess.kind == "surplus" else saved < 0
    if guess.kind == "within":
        if len(periods) > 1 or (len(enquiry.directions) > 1 and not enquiry.saves):
            return None
        return all(bound.allows(_figure(enquiry, periods[0], history)) for bound in guess.bounds)
    sides = [enquiry.changed(included=each) for each in _each_named(enquiry)] or [enquiry]
    figures = [_figure(side, period, history) for side in sides for period in periods]
    if len(figures) != 2 or (len(enquiry.directions) > 1 and not enquiry.saves):
        return None
    return figures[0] > figures[1] if guess.kind == "more" else figures[0] < figures[1]


def _has_any(enquiry: Enquiry, periods: Sequence[Period], history: History) -> bool | None:
    """With no period, "did I pay the rent?" is not settled by last month's."""
    if enquiry.periods:
        return bool(history.matching(enquiry, periods))
    if history.matching(enquiry, [this_month(history)]):
        return True
    return None if history.matching(enquiry, [history.whole]) else False


def _figure(enquiry: Enquiry, period: Period, history: History) -> Decimal:
    if enquiry.subject is Label.BALANCE:
        return history.balance_after(period[1])
    if enquiry.saves:
        return history.saved(period)
    entries = history.matching(enquiry, [period])
    return total_of(entry for entry in entries if entry is not history.opening_deposit())


def _each_named(enquiry: Enquiry) -> list[Selection]:
    wanted = enquiry.included
    return [
        *(Selection(categories=(name,), networks=wanted.networks) for name in wanted.categories),
        *(Selection(names=(name,), networks=wanted.networks) for name in wanted.names),
    ]
