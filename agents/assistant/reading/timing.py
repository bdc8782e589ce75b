"""The grammar of what a message says about when to pay or remind, as separate facts."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.date_parts import after, hence
from agents.assistant.reading.date_ranges import RANGES
from agents.assistant.reading.dates import from_now
from agents.assistant.reading.when import LAST_DAY, Length, Now, When, each, fixed, moved
from agents.assistant.recurrence import Repeat

TIMING = Grammar(RANGES)
rule = TIMING.rule
Kind = Literal["on", "every", "starts", "until", "times", "lasts", "endless", "else_on", "unread"]


class Fact(NamedTuple):
    kind: Kind
    value: Any = None


Facts = list[Fact]
"""Empty for words that only describe what is paid for, as in "this month's rent"."""

_UNREAD = [Fact("unread")]
_REPEATS: dict[str | None, Repeat] = {
    "day": "daily",
    "week": "weekly",
    "month": "monthly",
    "year": "yearly",
}
_IN_PLAIN_UNITS = {"fortnight": (2, "week"), "quarter": (3, "month"), "financial_year": (1, "year")}
_MOST_TIMES = 1000
# A larger number before "instalments" or "महीने के लिए" is what each costs.
_MOST_INSTALMENTS = 360
_NEAR_YEARS = 10


@rule("Clause", "per|slash Unit", "once a|per|in|every a? Unit", "Unit in_post|dative? once")
@rule("Clause", "once? unit:Adjective", "on a unit:Adjective basis", "unit:Adjective manner")
def _every(now: Now, unit: str | None) -> Facts:
    return [Fact("every", _REPEATS[unit])] if unit in _REPEATS else _UNREAD


@rule("Clause", "every Length", "Length in_post|dative once", "once in|every Length")
@rule("Clause", "Length every_post", "every Length in_post|on_post once?")
def _every_few(now: Now, length: Length) -> Facts:
    return _every(now, length.unit) if length.number == 1 else _UNREAD


@rule("Clause", "the|owner|this|a|for Adjective !order &word|thing", "Adjective !order thing")
@rule("Clause", "for the|owner Adjective !standing", "Adjective|Length|One of_post !order")
@rule("Clause", "for|owner When thing", "owner When", "When of_post !order", "Day Month thing")
@rule("Clause", "for? Length|One of_post? thing")
def _describes(now: Now, when: When | None = None, **_parts: object) -> Facts | None:
    return None if when and when.repeats else []


# "A monthly rent mandate" repeats, though "the monthly rent" does not.
rule("standing", "thing standing")(lambda now: True)


@rule("Clause", "On", "On dash? on_post|dative|by_post", "On of_post &order")
def _clause(now: Now, on: Facts) -> Facts:
    return on


@rule("On", "When")
def _alone(now: Now, when: When) -> Facts | None:
    if when.offset and when.offset > 0 and when.grain != "day":
        day = moved(now.today, when.grain, when.offset)
        return [Fact("on", fixed("day", (day, day)))]
    is_month_name = when.grain == "month" and when.offset is None and not when.repeats
    return None if is_month_name else _on(now, when)


@rule("On", "on|by|at when:When|Doubtful", "in When", "When dash? in_post")
@rule("On", "when:Doubtful on_post", "in? when:Nested", "on when:Day &stop|comma|follower")
def _on(now: Now, when: When) -> Facts:
    if when.repeats and when.grain == when.cycle:
        return _every(now, when.cycle)
    if when.grain != "day":
        return _UNREAD
    return [Fact("on", when), *(_every(now, when.cycle) if when.repeats else [])]


@rule("Clause", "for the? next? Length|One from when:When|Doubtful onwards?")
def _lasts_from(now: Now, length: Length, when: When) -> Facts:
    """If nothing repeats, "for two weeks from today" is one day."""
    later = after(now, length, when)
    once = [Fact("else_on", later)] if later else []
    return _lasts(now, length) + _starts(now, when) + once


rule("Clause", "for the? next? Length|One from now")(
    lambda now, length: _lasts_from(now, length, from_now(now, "day", 0))
)


@rule("Clause", "for When", "When for_post")
def _for(now: Now, when: When) -> Facts:
    return _on(now, when) if when.grain == "day" or when.repeats else []


@rule("Clause", "When thing")
def _month_and_thing(now: Now, when: When) -> Facts | None:
    """Not of next month, which is as likely to be when: "अगले महीने किराया भेजो"."""
    is_purpose = when.grain != "day" and not when.repeats and when.offset != 1
    return [] if is_purpose else None


@rule("On", "When on Day !Month", "on Day When", "When of_post? Day on_post")
def _on_bare_day(now: Now, day: When, when: When) -> Facts | None:
    return _on(now, day.inside(when)) if when.grain == "month" else None


@rule("On", "unit:Adjective on Day !Month")
def _monthly_on(now: Now, unit: str, day: When) -> Facts | None:
    return _on_bare_day(now, day, replace(each(unit), repeats=True))


@rule("On", "on|by? first:When|Day|Doubtful and|comma !Month last:When")
def _both(now: Now, first: When, last: When) -> Facts | None:
    if last.repeats and first.cycle == last.cycle and last.grain == "day":
        return _UNREAD
    period = last.nearest(now.today, ahead=True)
    if not period or first.grain != "day" or (shared := first.beside(last, period)) is first:
        return None
    return _on(now, shared) + _on(now, last)


@rule("On", "on|by? first:When and|comma &Month last:When")
def _both_with_months(now: Now, first: When, last: When) -> Facts | None:
    """The 5th of "January 5th and February 6th" is not February's."""
    return None if first.cycle == "month" else _both(now, first, last)


@rule("On", "When and Day &stop|on_post|date", "on|by? When and day:Doubtful")
def _both_after(now: Now, when: When, day: When) -> Facts | None:
    found = _both(now, day, when)
    return found and found[::-1]


@rule("On", "in|after Length|One time?", "Length in_post")
def _in(now: Now, length: Length) -> Facts:
    return _on(now, hence(now, length))


@rule("Clause", "from|starting|since when:When|Doubtful onwards?", "When onwards")
@rule("Clause", "starting from|on|in when:When|Doubtful onwards?", "When dash? from_post begun?")
def _starts(now: Now, when: When) -> Facts:
    if when.repeats and when.grain == when.cycle:
        return _every(now, when.cycle)
    return [Fact("starts", when), *(_every(now, when.cycle) if when.repeats else [])]


rule(
    "Clause", "from now onwards?", "starting from? now", "from now on !the", "now from_post|onwards"
)(lambda now: _starts(now, from_now(now, "day", 0)))
rule("Clause", "starting in|after Length|One")(lambda now, length: _starts(now, hence(now, length)))


@rule("Clause", "from|starting year:InYear !to", "starting from|in year:InYear")
@rule("Clause", "year:InYear from_post")
def _starts_in_year(now: Now, year: When) -> Facts | None:
    period = year.at(now.today)
    is_near = period and abs(period[0].year - now.today.year) <= _NEAR_YEARS
    return _starts(now, year) if is_near else None


@rule("Clause", "until when:When|Doubtful|InYear", "when:When|InYear dash? until_post")
@rule("Clause", "ending on|in? when:When|Doubtful|InYear")
def _until(now: Now, when: When) -> Facts:
    return _UNREAD if when.repeats else [Fact("until", when)]


@rule("Clause", "starting? pair:Range")
def _between(now: Now, pair: tuple[When, When]) -> Facts | None:
    first, last = pair
    # "From 2050 to 2075" changes an amount.
    if first.grain == last.grain == "year" and not _starts_in_year(now, first):
        return None
    start, end = (when.nearest(now.today, ahead=True) for when in pair)
    if start and end and first.cycle == "month":
        first = first.beside(last, end)
    elif start and end and last.cycle == "month":
        last = last.beside(first, start)
    elif end and first.cycle and not last.cycle and last.framed:
        first = fixed(first.grain, first.nearest(end[1], ahead=False))
    return _starts(now, first) + _until(now, last)


@rule("Clause", "for the? next? Length|One", "the? next Length until_post|for_post|dative?")
def _lasts(now: Now, length: Length) -> Facts:
    size, unit = _IN_PLAIN_UNITS.get(length.unit, (1, length.unit))
    return [Fact("lasts", (length.number * size, unit))] if length.is_sane else _UNREAD


@rule("Clause", "Length until_post|for_post|dative", "opening|comma Length|One &stop")
def _lasts_unless_a_price(now: Now, length: Length) -> Facts | None:
    is_price = length.number > (_MOST_INSTALMENTS + 6 if length.unit == "day" else 99)
    return None if is_price else _lasts(now, length)


@rule("Clause", "Number days_dative")
def _lasts_days(now: Now, number: int) -> Facts | None:
    return _lasts(now, Length(number, "day")) if number <= LAST_DAY else None


@rule("Clause", "for? Number|Count times")
def _times(now: Now, number: int) -> Facts:
    return [Fact("times", number)] if 0 < number <= _MOST_TIMES else _UNREAD


@rule("Clause", "for? Number|Count Adjective? instalments for_post?")
def _instalments(now: Now, number: int, adjective: str | None = None) -> Facts | None:
    if number > _MOST_INSTALMENTS:
        return None
    return _times(now, number) + (_every(now, adjective) if adjective else [])


rule("Clause", "endless")(lambda now: [Fact("endless")])
rule("often", "twice", "Number|Count times")(lambda now, number=0: True)


@rule("Clause", "vague", "twice", "often a|per|every|in a? Unit", "often Adjective|Frequency")
@rule("Clause", "every? Unit in_post|dative? often", "every? other Unit|Weekday|Weekdays")
@rule("Clause", "every Ordinal Unit", "every occasion", "Unit dash? apart Unit")
@rule("Clause", "on|in|after|before|until|from|starting|by|at|around occasion")
@rule("Clause", "occasion of_post|from_post|dative? after_post|ago")
@rule("Clause", "occasion until_post|from_post|on_post|by_post", "for few Unit")
@rule("Clause", "on|in|at|around? the? Part of occasion", "Length|One before|after occasion")
@rule("Clause", "after|before|around when:When|Doubtful", "during the? next? Length|One")
@rule("Clause", "during When|occasion", "in|after|every a|Number? hours", "Number hours later")
@rule("Clause", "When dash? from_post|of_post|dative? after_post|ago")
@rule("Clause", "except in|on|for|from|between? several")
@rule("Clause", "several of_post|on_post? except_post")
@rule("Clause", "until|ending When comma? far_year", "until far_year")
@rule("Clause", "in Number|Count Adjective? instalments", "Number|Count instalments in_post")
@rule("Clause", "on|from|starting|until no_such_day", "on? days_after_month")
@rule("Clause", "in|after|for|every? Number|Count? fraction Unit later|until_post|dative|for_post?")
def _unread(now: Now, **_parts: object) -> Facts:
    return _UNREAD
