"""The periods that a question about the past names."""

from datetime import date
from typing import Literal

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.date_ranges import RANGES, Bound, ends, looking_back
from agents.assistant.reading.date_words import DateWords
from agents.assistant.reading.dates import lately
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.when import Length, Now, When, whole
from agents.assistant.reading.when import Period as Period

Frequency = Literal["daily", "weekly", "monthly"]
_Found = list[Period | None]
"""A clause's periods. One that holds None is recognised only so that no part of it is taken."""

_GRAMMAR = Grammar(RANGES)
_rule = _GRAMMAR.rule
_ANY = "When|Doubtful|InYear"


def take_periods(sentence: Sentence, today: date) -> list[Period]:
    """Each period named, in order. One that has begun ends no later than today.

    "Last month" is the calendar's; "last 2 months" runs up to today.
    """
    words = DateWords(sentence)
    clauses = words.clauses(_GRAMMAR, Now(today, ahead=False))
    understood = [clause for clause in clauses if None not in clause.value]
    periods = [period for clause in understood for period in clause.value]
    # "So far" names no period beside one that is named, even if that one was not understood.
    if understood and not periods and len(understood) == len(clauses):
        periods = [(date.min, today)]
    words.take(understood)
    return list(dict.fromkeys((a, min(b, today) if a <= today else b) for a, b in periods))


def day_like(sentence: Sentence) -> str:
    """The untaken words, as typed, that look like part of a date or a period."""
    words = DateWords(sentence)
    return words.typed(words.date_like())


def _back(now: Now, when: When) -> Period | None:
    return None if when.repeats else when.nearest(now.today, ahead=False)


_rule("Clause", "so_far", "ever")(lambda now: [])
_rule(
    "Clause",
    "on|in|for|at|during? Periods",
    "Periods dash? on_post|in_post|of_post|for_post|dative",
)(lambda now, periods: periods)


@_rule("Periods", "When|Nested")
@_rule(
    "Clause", "on when:Doubtful", "in|for|during when:InYear", "when:InYear dash? in_post|of_post"
)
def _named(now: Now, when: When) -> _Found:
    return [_back(now, when)]


@_rule("Periods", "Length", "Length from_post", "since Length")
def _latest(now: Now, length: Length) -> _Found:
    return _named(now, lately(now, length))


@_rule("Periods", "first:When|Day|Doubtful|InYear and|comma last:When|InYear")
def _both(now: Now, first: When, last: When) -> _Found | None:
    period = _back(now, last)
    if last.grain == "year" and first.grain == "year":
        return [_back(now, first), period]
    if not period or (shared := first.beside(last, period)) is first:
        return None
    return [_back(now, shared), period]


@_rule("Periods", "first:When and last:Day &stop|on_post|in_post")
def _both_after(now: Now, first: When, last: When) -> _Found | None:
    found = _both(now, last, first) if first.grain == "day" else None
    return found and found[::-1]


@_rule("Periods", "first:When|Day|Doubtful to|dash|until|from_post last:When|Day|Doubtful")
def _unmarked_range(now: Now, first: When, last: When) -> _Found | None:
    pair = ends(now, first, last)
    return _range(now, pair) if pair else None


@_rule("Periods", "pair:Range")
def _range(now: Now, pair: tuple[When, When]) -> _Found:
    found = looking_back(now, *pair)
    return [found and (found[0][0], found[1][1])]


@_rule("Periods", "Bound")
def _open(now: Now, bound: Bound) -> _Found:
    return [bound.limit((date.min, now.today if bound.opens else date.max), _back(now, bound.when))]


@_rule("Periods", "Bound and|comma? other:Bound")
def _bounded(now: Now, bound: Bound, other: Bound) -> _Found | None:
    """As in "after 5 November and before the 10th"."""
    if not bound.opens or other.opens:
        return None
    if not (pair := looking_back(now, bound.when, other.when)):
        return [None]
    period = bound.limit((date.min, date.max), pair[0])
    return [period and other.limit(period, pair[1])]


@_rule("Periods", "outer:When in_post|comma? Bound", "Bound in outer:When")
def _bounded_inside(now: Now, bound: Bound, outer: When) -> _Found | None:
    """As in "in November after the 15th"."""
    if outer.grain == "day":
        return None
    period = _back(now, outer)
    when = bound.when.inside(outer) if bound.when.cycle == outer.grain else bound.when
    return [period and bound.limit(period, _back(now, when))]


@_rule("Periods", f"from {_ANY}")
def _from(now: Now, when: When) -> _Found:
    """Transactions "from November" or "from yesterday" are of that time; a date is a start."""
    is_date = when.grain == "day" and when.offset is None and when.cycle != "week"
    return _open(now, Bound(when, opens=True, inclusive=True)) if is_date else _named(now, when)


@_rule("Periods", "Unit to_date")
def _unit_to_date(now: Now, unit: str) -> _Found:
    return [whole(unit, now.today)]


@_rule("Clause", "except in|on|for|from|between? several", "several of_post|on_post? except_post")
@_rule("Clause", "on|in|for? When far_year", "every Length", "Length every_post", "around When")
@_rule("Clause", "from|between When to|until|and occasion", "When from_post occasion until_post")
@_rule("Clause", "occasion to|until|from_post When until_post?", "Part of occasion")
@_rule("Clause", "last Number Month", "Ordinal|first Length", "Length before|after|from Month")
@_rule("Clause", "on|in|for|since|from|until? no_such_day")
def _refused(now: Now, **_parts: object) -> _Found:
    return [None]


def read_period(text: str, today: date) -> Period | None:
    periods = take_periods(Sentence(text), today)
    return (min(periods)[0], max(end for _start, end in periods)) if periods else None


def read_due_date(text: str, today: date) -> date | None:
    schedule = take_schedule(Sentence(text), today)
    return schedule.days[0] if schedule.days else schedule.starts


def read_frequency(text: str) -> Frequency | None:
    every = take_schedule(Sentence(text), date(2026, 1, 1)).every
    return None if every == "yearly" else every
