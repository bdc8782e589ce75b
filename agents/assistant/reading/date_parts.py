"""The grammar of days and periods that are counted from another: "the 3rd Friday of March"."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.dates import DATES, IMPOSSIBLE, from_now
from agents.assistant.reading.when import (
    DAY,
    LAST_DAY,
    Length,
    Now,
    Period,
    When,
    each,
    fixed,
    month_named,
    moved,
    sliced,
)

PARTS = Grammar(DATES)
rule = PARTS.rule
_FINAL = -1


class _Part(NamedTuple):
    grain: str
    cut: Callable[[Period], Period | None]
    day_of_month: int | None = None


rule("Place", "Ordinal")(lambda now, ordinal: ordinal or None)
rule("Place", "first")(lambda now: 1)
rule("Final", "final")(lambda now: _FINAL)
rule("Place", "Final")(lambda now, final: final)


@rule("Part", "Place Unit")
def _nth_unit(now: Now, place: int, unit: str) -> _Part:
    part = _units(place, Length(1, unit))
    number = LAST_DAY if place == _FINAL else place
    # A week counted from the 1st is not a calendar week.
    grain = "stretch" if unit in ("week", "fortnight") else unit
    return _Part(grain, part.cut, number if unit == "day" else None)


@rule("Part", "Place Length")
def _first_units(now: Now, place: int, length: Length) -> _Part | None:
    return _units(place, length) if place in (1, _FINAL) else None


def _units(place: int, length: Length) -> _Part:
    def cut(period: Period) -> Period | None:
        first, last = period
        if place == _FINAL:
            start, end = moved(last + DAY, length.unit, -length.number), last
        else:
            start = moved(first, length.unit, (place - 1) * length.number)
            end = min(moved(start, length.unit, length.number) - DAY, last)
        return (start, end) if first <= start <= end else None

    return _Part("stretch", cut)


@rule("Part", "Place half")
def _half(now: Now, place: int) -> _Part:
    def cut(period: Period) -> Period | None:
        first, last = period
        days = (last - first).days + 1
        if days < 28 or 31 < days < 365 or place > 2:
            return None
        middle = first + 15 * DAY if days <= 31 else moved(first, "month", 6)
        return (first, middle - DAY) if place == 1 else (middle, last)

    return _Part("stretch", cut)


@rule("Part", "Place Weekday")
def _nth_weekday(now: Now, place: int, weekday: int) -> _Part:
    def cut(period: Period) -> Period | None:
        first, last = period
        if place == _FINAL:
            day = last - (last.weekday() - weekday) % 7 * DAY
        else:
            day = first + ((weekday - first.weekday()) % 7 + 7 * (place - 1)) * DAY
        return (day, day) if first <= day <= last else None

    return _Part("day", cut)


@rule("When", "Part of|in outer:When|InYear|Any", "outer:When|Any of_post|in_post? Part")
@rule("When", "outer:InYear of_post Part")
def _of(now: Now, part: _Part, outer: When) -> When | None:
    if outer.grain in ("day", part.grain):
        return None
    found = sliced(outer, part.grain, part.cut)
    return (
        replace(found, number=part.day_of_month) if outer.cycle == outer.grain == "month" else found
    )


rule("Part", "start")(lambda now: _nth_unit(now, 1, "day"))
rule("Part", "end", "final date")(lambda now: _nth_unit(now, _FINAL, "day"))
rule("When", "month_end")(lambda now: _of(now, _nth_unit(now, _FINAL, "day"), each("month")))


@rule("When", "Place Weekday")
def _weekday_of_any_month(now: Now, place: int, weekday: int) -> When | None:
    return _of(now, _nth_weekday(now, place, weekday), each("month")) if 0 < place <= 5 else None


@rule("When", "Place Unit Month")
def _part_of_month(now: Now, place: int, unit: str, month: int) -> When | None:
    return _of(now, _nth_unit(now, place, unit), month_named(month))


@rule("Doubtful", "the? Place Unit !of|word|thing", "place:Final date")
@rule("When", "the place:Final Unit &stop|follower")
def _day_of_any_month(now: Now, place: int, unit: str = "day") -> When | None:
    return _of(now, _nth_unit(now, place, unit), each("month")) if unit == "day" else None


@rule("When", "Length|One ago|back", "Length dative ago")
def _ago(now: Now, length: Length) -> When:
    if length.is_sane and not (now.ahead or now.wants_day):
        return from_now(now, length.unit, -length.number)
    return _shifted(from_now(now, "day", 0), length, -1)


@rule("When", "Length|One later", "Length|One from now", "now from_post Length of_post? later")
@rule("When", "Length of_post|dative later")
def hence(now: Now, length: Length) -> When:
    return _shifted(from_now(now, "day", 0), length, 1)


@rule("When", "Length|One after|from When", "When from_post|of_post|dative Length dative? later")
def after(now: Now, length: Length, when: When) -> When | None:
    return _shifted(when, length, 1) if when.grain == "day" and not when.repeats else None


@rule("When", "Length|One before When", "When from_post|of_post|dative Length dative? ago")
def _before(now: Now, length: Length, when: When) -> When | None:
    return _shifted(when, length, -1) if when.grain == "day" else None


def _shifted(when: When, length: Length, sign: int) -> When:
    if not length.is_sane:
        return IMPOSSIBLE
    step = sign * length.number
    found = sliced(when, "day", lambda day: (moved(day[0], length.unit, step),) * 2)
    return replace(found, framed=False)


@rule("When", "next Length")
def _coming(now: Now, length: Length) -> When | None:
    if now.ahead or not length.is_sane:
        return None
    return fixed("stretch", (now.today + DAY, moved(now.today, length.unit, length.number)))
