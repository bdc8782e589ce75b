"""The grammar of a named day or period, which the readers of periods and of schedules share.

A tag that ends in `_post` follows its noun, as in Hindi and Tamil. "Doubtful" is a date only
after a preposition, and "Day" is a bare number, a date only beside another.
"""

from dataclasses import replace
from datetime import date

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.when import (
    DAY,
    LAST_DAY,
    Length,
    Now,
    When,
    day_of_month,
    day_of_week,
    each,
    fixed,
    month_named,
    moved,
    sliced,
    whole,
)

DATES = Grammar()
rule = DATES.rule
IMPOSSIBLE = fixed("day", None)
# Up to "the fifth", a spelt ordinal is more often a place in a list.
_LISTED = 5


def from_now(now: Now, unit: str, count: int) -> When:
    return fixed(unit, whole(unit, moved(now.today, unit, count)), count)


rule("When", "today")(lambda now: from_now(now, "day", 0))
rule("When", "yesterday")(lambda now: from_now(now, "day", -1))
rule("When", "tomorrow")(lambda now: from_now(now, "day", 1))
rule("When", "two_back")(lambda now: from_now(now, "day", -2))
rule("When", "two_ahead")(lambda now: from_now(now, "day", 2))
rule("When", "one_away")(lambda now: from_now(now, "day", 1 if now.ahead else -1))
rule("When", "two_away")(lambda now: from_now(now, "day", 2 if now.ahead else -2))
rule("When", "this|this_unit Unit")(lambda now, unit: from_now(now, unit, 0))
rule("When", "Current")(lambda now, current: from_now(now, current, 0))
rule("When", "first date")(lambda now: day_of_month(1))
rule("When", "Month")(lambda now, month: month_named(month))
rule("When", "Weekday")(lambda now, weekday: day_of_week(weekday))
rule("When", "Weekdays")(lambda now, weekdays: replace(day_of_week(weekdays), repeats=True))
rule("Doubtful", "Clipped !word|thing")(lambda now, clipped: day_of_week(clipped))
rule("When", "the When", "When also")(lambda now, when: when)
rule("Unit", "Unit also")(lambda now, unit: unit)
rule("Nth", "Number dash? th")(lambda now, number: number)
rule("Ordinal", "Nth", "nth:Spelt")(lambda now, nth: nth)
rule("Ordinal", "Number dash? th_place")(lambda now, number: number)
rule("order", "standing")(lambda now: True)
rule("placed", "and|comma the? Ordinal &position|order|counted|instalments")(
    lambda now, ordinal: True
)
rule("Length", "Number|Count dash? Unit")(lambda now, number, unit: Length(number, unit))
rule("One", "a Unit")(lambda now, unit: Length(1, unit))
rule("occasion", "the|this|last|next occasion", "few Unit")(lambda now, unit="": True)


@rule("Spelt", "Number dash? Spelt")
def _twenty_first(now: Now, number: int, spelt: int) -> int | None:
    return number + spelt if number in (20, 30) and spelt < 10 else None


@rule("When", "last Unit")
def _last_unit(now: Now, unit: str) -> When | None:
    if unit == "fortnight":
        return lately(now, Length(2, "week"))
    return None if unit == "day" else from_now(now, unit, -1)


@rule("When", "next Unit")
def _next_unit(now: Now, unit: str) -> When:
    return IMPOSSIBLE if unit in ("day", "fortnight") else from_now(now, unit, 1)


@rule("When", "last to|from_post last Unit", "Unit before last !Unit|Month|Weekday|Length")
def _unit_before_last(now: Now, unit: str) -> When:
    return from_now(now, unit, -2)


@rule("When", "next to|from_post next Unit", "Unit after next !Unit|Month|Weekday|Length")
def _unit_after_next(now: Now, unit: str) -> When:
    return from_now(now, unit, 2)


@rule("When", "last Length")
def lately(now: Now, length: Length) -> When:
    if not length.is_sane:
        return IMPOSSIBLE
    return fixed("stretch", (moved(now.today, length.unit, -length.number) + DAY, now.today))


rule("When", "past Unit")(lambda now, unit: lately(now, Length(1, unit)))
rule("last", "past !Unit")(lambda now: True)


@rule("When", "weekend")
def _weekend(now: Now) -> When:
    weekend = sliced(each("week"), "stretch", lambda week: (week[1] - DAY, week[1]))
    return replace(weekend, framed=False)


@rule("When", "Number|Count|Ordinal dash? date")
@rule(
    "When",
    "number:Nth !placed &stop|comma|dash|follower|figure|to|and|from|until|every|on|in|for|at",
)
def _day_of_month(now: Now, number: int) -> When | None:
    return day_of_month(number) if number < 100 else None


rule("When", "date Day")(lambda now, day: replace(day, bare=False))


@rule("When", "the Spelt !placed &stop|comma|follower")
def _spelt_day(now: Now, spelt: int) -> When | None:
    return day_of_month(spelt) if spelt > _LISTED else None


@rule("Doubtful", "the? Nth !position|counted|instalments|order|thing|Unit|Weekday|half|of")
@rule("Doubtful", "the nth:Spelt &stop|comma|follower|to|and|from|until|every|for|at")
def _doubtful_day(now: Now, nth: int) -> When:
    return day_of_month(nth)


@rule("Day", "Number", "number:Spelt &to|from_post")
def _bare_day(now: Now, number: int) -> When | None:
    return replace(day_of_month(number), bare=True) if 0 < number <= LAST_DAY else None


@rule("InYear", "Year")
def _year(now: Now, year: int) -> When:
    return fixed("year", whole("year", date(year, 1, 1)))


@rule("When", "Unit Year", "Year th? Unit")
def _named_year(now: Now, year: int, unit: str) -> When | None:
    return _year(now, year) if unit == "year" else None


@rule("When", "Unit Year dash|slash Number")
def _financial_year(now: Now, unit: str, year: int, number: int) -> When | None:
    if unit not in ("year", "financial_year") or number % 100 != (year + 1) % 100:
        return None
    return fixed("financial_year", whole("financial_year", date(year, 4, 1)))


@rule("When", "Unit of When")
def _week_of(now: Now, unit: str, when: When) -> When | None:
    is_one_day = when.grain == "day" and not when.repeats
    return (
        sliced(when, unit, lambda day: whole(unit, day[0]))
        if unit == "week" and is_one_day
        else None
    )


@rule("When", "Month of_post? Unit", "Unit of Month")
def _named_month(now: Now, month: int, unit: str) -> When | None:
    return month_named(month) if unit == "month" else None


@rule("When", "Day dash|of? Month", "Month dash? Day")
def _day_in_month(now: Now, day: When, month: int) -> When:
    return day.inside(month_named(month))


@rule("When", "Ordinal dash|of? Month", "Month the? Ordinal !position|instalments|order|Unit")
def _ordinal_in_month(now: Now, ordinal: int, month: int) -> When:
    return day_of_month(ordinal).inside(month_named(month))


@rule("When", "part:When of|in? outer:When", "outer:When of_post|in_post? part:When")
@rule("When", "part:When comma|of|dash? outer:InYear", "part:When of outer:Any")
@rule("When", "outer:Any of_post part:When", "part:Day of outer:When|Any")
def _inside(now: Now, part: When, outer: When) -> When | None:
    # "From next month every 5th" repeats beyond that month.
    if part.repeats and outer.cycle != outer.grain:
        return None
    return part.inside(outer) if part.cycle == outer.grain != part.grain else None


# Not a "When", or "until June, on the 5th" would end on 5 June.
rule("Nested", "outer:When on|in part:When|Doubtful")(_inside)


@rule("When", "Ordinal of outer:When|Any", "Nth outer:When")
def _ordinal_inside(now: Now, outer: When, ordinal: int = 0, nth: int = 0) -> When | None:
    return _inside(now, day_of_month(ordinal or nth), outer)


@rule("Any", "the|a? Unit")
def _any(now: Now, unit: str) -> When | None:
    return each(unit) if unit != "day" else None


@rule("When", "every Unit", "Unit every_post", "unit:Frequency")
def _every_unit(now: Now, unit: str) -> When:
    return replace(each(unit), repeats=True)


@rule("When", "every When", "When every_post", "every &Clipped when:Doubtful")
def _every(now: Now, when: When) -> When | None:
    return replace(when, repeats=True) if when.cycle else None


@rule("When", "Weekday comma? When", "When comma? Weekday")
def _with_weekday(now: Now, weekday: int, when: When) -> When | None:
    is_third_friday = when.cycle == "month" and (when.number or LAST_DAY) <= _LISTED
    if when.grain != "day" or when.cycle == "week" or when.repeats or is_third_friday:
        return None
    return replace(when, on_weekday=weekday, number=None)


@rule("When", "Weekday comma? the Nth !position")
def _weekday_the_nth(now: Now, weekday: int, nth: int) -> When:
    return replace(day_of_month(nth), on_weekday=weekday, number=None)


def _pinned(when: When, day: date, *, ahead: bool) -> When | None:
    """The nearest that lies wholly to one side of the day."""
    # In "my last 5 November payments", the 5 is a count.
    if when.cycle not in ("week", "year") or when.repeats or (when.framed and not ahead):
        return None
    found = when.nearest(day, ahead=ahead)
    if found and found[0] <= day <= found[1]:
        found = when.nearest(found[1] + DAY if ahead else found[0] - DAY, ahead=ahead)
    return fixed(when.grain, found)


rule("When", "last When", "last &Clipped when:Doubtful")(
    lambda now, when: _pinned(when, now.today, ahead=False)
)
rule("When", "next When", "next &Clipped when:Doubtful")(
    lambda now, when: _pinned(when, now.today, ahead=True)
)


@rule("When", "next to|from_post next When", "When after next &stop|comma|follower|to")
def _one_after_next(now: Now, when: When) -> When | None:
    following = _pinned(when, now.today, ahead=True)
    period = following.at(now.today) if following else None
    return _pinned(when, period[1], ahead=True) if period else None


@rule("When", "this When", "this_unit When &on_post", "this &Clipped when:Doubtful")
def _this(now: Now, when: When) -> When | None:
    if when.cycle == "year" and not now.ahead:
        return fixed(when.grain, when.at(now.today))
    return fixed(when.grain, when.nearest(now.today, ahead=now.ahead)) if when.cycle else None
