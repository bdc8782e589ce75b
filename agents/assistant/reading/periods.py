"""The periods that a question about the past names."""

from datetime import date
from typing import Literal

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.date_parts import PARTS, ends
from agents.assistant.reading.date_words import DateWords
from agents.assistant.reading.dates import lately
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.when import DAY, Length, Now, When, whole
from agents.assistant.reading.when import Period as Period

Frequency = Literal["daily", "weekly", "monthly"]
_Found = list[Period | None]
"""A clause's periods. One that holds None is recognised only so that no part of it is taken."""

_GRAMMAR = Grammar(PARTS)
_rule = _GRAMMAR.rule
_ANY = "When|Doubtful|InYear"
_HALF_YEAR = 183 * DAY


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
_rule("Clause", "on|in|for|at? Periods", "Periods dash? on_post|in_post|of_post|for_post|dative")(
    lambda now, periods: periods
)


@_rule("Periods", "When")
@_rule("Clause", "on when:Doubtful", "in|for when:InYear", "when:InYear dash? in_post|of_post")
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
    # The 5 of "November to 5 people" is not a day.
    if (first.bare and last.grain != "day") or (last.bare and first.grain != "day"):
        return None
    pair = ends(now, first, last)
    return _range(now, pair) if pair else None


@_rule("Periods", "pair:Range")
def _range(now: Now, pair: tuple[When, When]) -> _Found:
    first, last = pair
    start, end = _back(now, first), _back(now, last)
    if not (start and end):
        return [None]
    if first.cycle == "month" and last.framed and last.cycle != "month":
        start = _back(now, first.beside(last, end))
    elif last.cycle == "month" and first.framed and first.cycle != "month":
        end = _back(now, last.beside(first, start))
    elif first.cycle and not last.cycle:
        start = first.nearest(end[1], ahead=False)
    elif last.cycle:
        end = last.nearest(start[0], ahead=True)
    if not (start and end) or start[0] > end[1]:
        return [None]
    # Read across the new year, "15 to 1 November" would be nearly a year long.
    if "year" in (first.cycle, last.cycle) and start[0].year < end[1].year:
        is_financial_year = (start[0].month, end[1].month) == (4, 3)
        is_unlikely = end[0] > now.today and end[1] - start[0] > _HALF_YEAR
        if start[0].month == end[1].month or (is_unlikely and not is_financial_year):
            return [None]
    return [(start[0], end[1])]


def _open(now: Now, start: date | None) -> _Found:
    return [(start, now.today) if start and start <= now.today else None]


@_rule("Periods", f"since|starting when:{_ANY} onwards|so_far?", f"from? when:{_ANY} onwards")
@_rule("Periods", f"when:{_ANY} dash? from_post so_far?", f"from when:{_ANY} so_far")
def _since(now: Now, when: When) -> _Found:
    period = _back(now, when)
    return _open(now, period and period[0])


@_rule("Periods", f"from when:{_ANY}")
def _from(now: Now, when: When) -> _Found:
    """Transactions "from November" or "from yesterday" are of that time; a date is a start."""
    is_date = when.grain == "day" and when.offset is None and when.cycle != "week"
    return _since(now, when) if is_date else _named(now, when)


@_rule("Periods", "When so_far")
def _up_to_now(now: Now, when: When) -> _Found:
    return _since(now, when) if when.grain == "day" else _named(now, when)


@_rule("Periods", "Unit to_date")
def _unit_to_date(now: Now, unit: str) -> _Found:
    return [whole(unit, now.today)]


@_rule("Periods", f"after when:{_ANY}", f"when:{_ANY} dash? from_post|of_post|dative? after_post")
def _after(now: Now, when: When) -> _Found:
    period = _back(now, when)
    return _open(now, period and period[1] + DAY)


@_rule("Periods", f"before when:{_ANY}", f"when:{_ANY} dash? from_post|of_post|dative? ago")
def _before(now: Now, when: When) -> _Found:
    period = _back(now, when)
    return [period and (date.min, period[0] - DAY)]


@_rule("Periods", f"until|by when:{_ANY}", f"when:{_ANY} dash? until_post|by_post")
def _until(now: Now, when: When) -> _Found:
    period = _back(now, when)
    return [period and (date.min, period[1])]


@_rule("Clause", "except in|on|for? When", "When of_post|on_post? except_post", "When far_year")
@_rule("Clause", "on|in|for? When far_year", "every Length", "Length every_post")
@_rule("Clause", "from|between When to|until|and occasion", "When from_post occasion until_post")
@_rule("Clause", "occasion to|until|from_post When until_post?", "Part of occasion")
@_rule("Clause", "last Number Month")
def _refused(now: Now, **_parts: object) -> _Found:
    return [None]


@_rule("Clause", "on|in|for|since|from|until? Number Month", "on|since|from|until Month Number")
def _no_such_day(now: Now, number: int, month: int) -> _Found | None:
    return [None] if number == 0 or 31 < number < 100 else None


def read_period(text: str, today: date) -> Period | None:
    periods = take_periods(Sentence(text), today)
    return (min(periods)[0], max(end for _start, end in periods)) if periods else None


def read_due_date(text: str, today: date) -> date | None:
    schedule = take_schedule(Sentence(text), today)
    return schedule.days[0] if schedule.days else schedule.starts


def read_frequency(text: str) -> Frequency | None:
    every = take_schedule(Sentence(text), date(2026, 1, 1)).every
    return None if every == "yearly" else every
