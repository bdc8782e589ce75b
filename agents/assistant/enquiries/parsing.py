"""Reads a message as one `Enquiry`, keeping account of every word."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from agents.assistant.enquiries.clauses import Split
from agents.assistant.enquiries.directions import read_directions
from agents.assistant.enquiries.enquiry import SUBJECTS, Bound, Edge, Enquiry, Period
from agents.assistant.enquiries.guesses import is_about_the_total, read_guess
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.leftovers import quoted, without
from agents.assistant.enquiries.names import take_full_names, take_short_names
from agents.assistant.enquiries.numbers import take_bounds, take_count, take_exact_amount, take_rank
from agents.assistant.enquiries.relative_periods import take_relative
from agents.assistant.enquiries.selections import Selections, read_selections
from agents.assistant.enquiries.shapes import (
    grouping_of,
    implied_count,
    likeliest_subject,
    measure_of,
    subject_of,
)
from agents.assistant.enquiries.signals import Signals
from agents.assistant.enquiries.strays import for_a_balance, misplaced, without_antecedent
from agents.assistant.reading.periods import day_like, take_periods
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label

_RECENT_DAYS = 30
_EDGES: tuple[Edge, ...] = ("opening", "closing")


@dataclass(frozen=True)
class Parsed:
    enquiry: Enquiry
    """What this message says by itself."""
    signals: Signals
    selections: Selections
    names_subject: bool
    """Otherwise the subject is the router's guess, or that of the last enquiry."""
    understood: str
    """The message without its unexplained words."""
    unused: str
    """Words that cannot change today's balance, and were passed over."""
    other_request: str
    names_account: bool


def parse_enquiry(
    split: Split, history: History, assumed: Label, earlier: Enquiry | None = None
) -> Parsed:
    """Readers go from the most particular to the least, each taking the words that it explains."""
    sentence, category_of = Sentence(split.enquiry), history.categories_by_name()
    named = take_full_names(sentence, category_of)
    bounds = take_bounds(sentence, dates_taken=False)
    skip, ordinal = take_rank(sentence, _signals_in(sentence))
    periods, edges = _take_dates(sentence, assumed, earlier, history.today)
    bounds += take_bounds(sentence, dates_taken=True)

    signals = _signals_in(sentence)
    count = take_count(sentence, signals)
    unknown = [at for at in sentence.left() if not signals.at(at)]
    named += take_short_names(sentence, unknown, category_of, history.people())
    chosen = read_selections(sentence, signals, named, category_of)
    directions = read_directions(signals, named, chosen.included, category_of)
    assumed = likeliest_subject(signals, assumed)
    stated = subject_of(signals, assumed, directions.ways, has_count=count is not None)
    subject = stated or (assumed if assumed in SUBJECTS else Label.SPENDING)
    measure = measure_of(sentence, signals)
    limits: list[Bound] = []
    if subject is Label.BALANCE:
        limits, bounds = bounds, []
    elif bounds and directions.ways and is_about_the_total(sentence, signals):
        limits, bounds, subject = bounds, [], Label.SPENDING
    if subject is Label.TRANSACTIONS or measure == "count":
        bounds += take_exact_amount(sentence)

    enquiry = Enquiry(subject=subject, periods=periods, edges=edges, compares=signals("compare"))
    if subject is not Label.BALANCE:
        enquiry = Enquiry(
            subject=subject,
            measure=measure,
            grouping=grouping_of(signals),
            periods=periods or _implied_periods(signals, subject, history.today),
            included=chosen.included,
            excluded=chosen.excluded,
            directions=directions.ways,
            bounds=tuple(bounds),
            count=1 if skip else count or implied_count(sentence, signals, measure),
            skip=skip,
            adds_up=signals("total", "how_much", "average"),
            compares=signals("compare"),
            saves=signals("net"),
        )
    enquiry = enquiry.changed(guess=read_guess(sentence, signals, enquiry, limits))
    stray = [*directions.stray, *chosen.stray, *misplaced(signals, enquiry)]
    stray += without_antecedent(signals, enquiry, earlier)
    stray += signals.places("by_day", "by_week") if limits and not signals("average") else []
    is_of_groups = bool(earlier and earlier.grouping) and not signals("entries", "sums")
    stray += ordinal if subject is not Label.TRANSACTIONS or is_of_groups else []
    left = sorted({*stray, *(at for at in sentence.left() if not signals.at(at))})
    unused: list[int] = []
    doubts_date = bool(left) and bool(day_like(_only(sentence, left)))
    if subject is Label.BALANCE:
        is_dated = doubts_date or any(end != history.today for _start, end in periods)
        left, unused = for_a_balance(signals, named, left, is_dated)
        if signals("now") and not periods:
            enquiry = enquiry.changed(periods=((history.today, history.today),), edges=("closing",))
    return Parsed(
        enquiry.changed(unexplained=quoted(sentence, signals, left), doubts_date=doubts_date),
        signals,
        chosen,
        names_subject=stated is not None,
        understood=without(sentence, signals, left),
        unused=quoted(sentence, signals, unused),
        other_request=split.other_request,
        names_account=phrases("enquiry_words", "account").found_in(sentence.text),
    )


def _take_dates(
    sentence: Sentence, assumed: Label, earlier: Enquiry | None, today: date
) -> tuple[tuple[Period, ...], tuple[Edge, ...]]:
    signals = Signals(sentence.free)
    is_bare = not signals("balance", "holding", "statement", "entries", "out", "in")
    is_of_balance = signals("balance", "holding") or (is_bare and assumed is Label.BALANCE)
    # Taken first, so that the balance "at the end of May" is remembered as one of May's.
    edges = tuple(edge for edge in _EDGES if is_of_balance and signals(edge))
    sentence.take_places(signals.places(*edges))
    periods = take_relative(sentence, earlier, today, leans=is_bare or "lead" in signals.at(0))
    # After December's groceries, "and overall?" is the whole of December, not all time.
    is_of_filter = earlier and earlier.periods and (earlier.is_filtered or earlier.unexplained)
    is_known = all(map(signals.at, sentence.left())) and not signals("category")
    held = {at: sentence.free[at] for at in signals.places("in_all") if is_of_filter and is_known}
    sentence.take_places(held)
    periods += take_periods(sentence, today, wants_day=is_of_balance)
    for at, word in held.items():
        sentence.free[at] = word
    return tuple(periods), edges


def _signals_in(sentence: Sentence) -> Signals:
    """The "last" of a period that was not understood does not ask for the latest entry."""
    free = list(sentence.free)
    for mark in Signals(free).of("latest"):
        following = range(mark.places.stop, min(mark.places.stop + 1, len(free)))
        if all(free[at].isalpha() for at in following) and day_like(_only(sentence, following)):
            free[mark.places.start] = ""
    return Signals(free)


def _implied_periods(signals: Signals, subject: Label, today: date) -> tuple[Period, ...]:
    if signals("recently") and subject is Label.SPENDING:
        return ((today - timedelta(days=_RECENT_DAYS - 1), today),)
    return ()


def _only(sentence: Sentence, places: Sequence[int]) -> Sentence:
    rest = Sentence(sentence.text)
    rest.take_places(set(range(len(rest.words))) - set(places))
    return rest
