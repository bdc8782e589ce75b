"""The periods that a question about the past names."""

from datetime import date
from itertools import product

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.date_ranges import RANGES, Bound, ends, looking_back
from agents.assistant.reading.date_words import DateWords
from agents.assistant.reading.dates import from_now, lately
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.when import Length, Now, Period, When, whole

_Found = list[Period | None]
"""A clause's periods. One that holds None is recognised only so that no part of it is taken."""


class _Retracted(list[Period | None]):
    """The periods of "not this month", which say nothing if other days are named."""


_GRAMMAR = Grammar(RANGES)
_rule = _GRAMMAR.rule
_ANY = "When|Doubtful|InYear"


def take_periods(sentence: Sentence, today: date, *, wants_day: bool = False) -> list[Period]:
    """Each period named, in order. One that has begun ends no later than today.

    "Last month" is the calendar's; "last 2 months" runs up to today.
    """
    words = DateWords(sentence)
    clauses = words.clauses(_GRAMMAR, Now(today, ahead=False, wants_day=wants_day))
    readable = [clause for clause in clauses if None not in clause.value]
    understood = [clause for clause in readable if not isinstance(clause.value, _Retracted)]
    periods = [period for clause in understood for period in clause.value]
    # "So far" names no period beside one that is named, even if that one was not understood.
    if understood and not periods and len(understood) == len(clauses):
        periods = [(date.min, today)]
    apart = [c for c in readable if periods and not any(map(_overlap, product(c.value, periods)))]
    words.take([*understood, *apart])
    return list(dict.fromkeys((a, min(b, today) if a <= today else b) for a, b in periods))


def take_days_of_month(sentence: Sentence, last_day: date) -> list[Period]:
    """Those of the month that ends on that day, if nothing more than "the 5th" is said."""
    return take_periods(sentence, last_day) if DateWords(sentence).are_bare_days() else []


def day_like(sentence: Sentence) -> str:
    """The untaken words, as typed, that look like part of a date or a period."""
    words = DateWords(sentence)
    return words.typed(words.date_like())


def _overlap(pair: tuple[Period, Period]) -> bool:
    return max(start for start, _end in pair) <= min(end for _start, end in pair)


def _back(now: Now, when: When) -> Period | None:
    return None if when.repeats else when.nearest(now.today, ahead=False)


_rule("Clause", "so_far", "ever", "since|from the start !of")(lambda now: [])
_rule("Clause", "not on|in|for? Periods", "Periods in_post|of_post? not_post &comma|When")(
    lambda now, periods: _Retracted(periods)
)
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


@_rule("Periods", "first:When|Day|Doubtful|InYear and|comma !Month last:When|InYear")
def _both(now: Now, first: When, last: When) -> _Found | None:
    period = _back(now, last)
    if first.grain == last.grain == "year":
        return [_back(now, first), period]
    if not period or (shared := first.beside(last, period)) is first:
        return None
    return [_back(now, shared), period]


@_rule("Periods", "first:When and|comma &Month last:When")
def _both_with_months(now: Now, first: When, last: When) -> _Found | None:
    """The 5th of "October 5th and November 6th" is not November's."""
    return None if first.cycle == "month" else _both(now, first, last)


@_rule("Periods", "first:When|Day|Doubtful and|comma !Month Periods")
def _longer_list(now: Now, first: When, periods: _Found) -> _Found | None:
    """As in "5, 6 and 7 November"."""
    if first.cycle != "month" or len(periods) < 2 or not periods[0]:
        return None
    return [first.at(periods[0][0]), *periods]


@_rule("Periods", "this and last Unit", "this Unit and last &stop|comma", "last and this Unit")
def _this_and_last(now: Now, unit: str) -> _Found:
    return [_back(now, from_now(now, unit, count)) for count in (-1, 0)]


@_rule("Periods", "first:When and last:Day &stop|on_post|in_post")
@_rule("Periods", "first:When and|comma last:Doubtful")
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
@_rule("Clause", "on|in|for|since|from|until? no_such_day", "on? days_after_month")
def _refused(now: Now, **_parts: object) -> _Found:
    return [None]
