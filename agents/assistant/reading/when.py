"""A day or period as it was named, and the dates that it stands for."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

Period = tuple[date, date]
"""First and last day."""

DAY = timedelta(days=1)
LAST_DAY = 31
"""As a day of the month, the last one, however short the month."""

_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "financial_year": 12}
_YEARS = range(1900, 2200)
# Leap days can be eight years apart.
_CYCLES_SEARCHED = 9


class Now(NamedTuple):
    today: date
    ahead: bool
    """Whether the reader looks to the future. Hindi has one word for yesterday and tomorrow."""
    wants_day: bool = False
    """Whether "a month ago" is one day, as for a balance, rather than that month."""


class Length(NamedTuple):
    number: int
    unit: str

    @property
    def is_sane(self) -> bool:
        days = _DAYS.get(self.unit) or _MONTHS[self.unit] * 30
        return 0 < self.number * days <= 36_600


@dataclass(frozen=True)
class When:
    grain: str
    """The calendar unit that it fills, or "stretch"."""
    within: Callable[[date], Period | None]
    """Its dates in the turn of its cycle that holds a given day. None when there are none."""
    cycle: str | None = None
    """The unit in which it comes round: "month" for the 5th. None when it happens once."""
    number: int | None = None
    """The day of the month or of the week, when no more than that was said."""
    framed: bool = False
    """Named inside something larger, which a neighbour may share: "1 to 15 November"."""
    bare: bool = False
    """A number with nothing to show that it is a day."""
    repeats: bool = False
    on_weekday: int | None = None
    """A weekday said with the date, which must agree with it."""
    offset: int | None = None
    """Units from now, when it was named so: 1 for "tomorrow" and for "next month"."""

    def at(self, day: date, turns: int = 0) -> Period | None:
        with suppress(ValueError, OverflowError):
            found = self.within(moved(day, self.cycle, turns) if self.cycle else day)
            if found and found[0].year in _YEARS and found[1].year in _YEARS:
                return found
        return None

    def nearest(self, day: date, *, ahead: bool) -> Period | None:
        """The first that has not ended by the day, or the latest that has begun."""
        for turns in range(-1, _CYCLES_SEARCHED) if self.cycle else [0]:
            found = self.at(day, turns if ahead else -turns)
            if found and (not self.cycle or (found[1] >= day if ahead else found[0] <= day)):
                return found if self.on_weekday in (None, found[0].weekday()) else None
        return None

    def inside(self, outer: "When") -> "When":
        return sliced(outer, self.grain, lambda period: self.within(period[0]), self)

    def beside(self, other: "When", period: Period) -> "When":
        """Sharing the other's month or year, where it lacks one: "5 and 20 January"."""
        if other.framed and self.cycle in ("month", "year") and self.cycle != other.cycle:
            return fixed(self.grain, self.at(period[0]))
        return self


def fixed(grain: str, period: Period | None, offset: int | None = None) -> When:
    return When(grain, lambda _day: period, offset=offset)


def each(unit: str) -> When:
    return When(unit, lambda day: whole(unit, day), unit)


def month_named(month: int) -> When:
    return When("month", lambda day: whole("month", date(day.year, month, 1)), "year")


def day_of_month(number: int) -> When:
    return When("day", lambda day: (day.replace(day=number),) * 2, "month", number)


def day_of_week(number: int) -> When:
    return When("day", lambda day: (day + (number - day.weekday()) * DAY,) * 2, "week", number)


def sliced(
    outer: When, grain: str, cut: Callable[[Period], Period | None], part: When | None = None
) -> When:
    """A part of the outer period, which comes round whenever that does."""

    def within(day: date) -> Period | None:
        period = outer.within(day)
        return cut(period) if period else None

    found = When(grain, within, outer.cycle, framed=True, repeats=outer.repeats)
    if part is None:
        return found
    number = part.number if outer.cycle == outer.grain else None
    repeats = outer.repeats or part.repeats
    return replace(found, number=number, on_weekday=part.on_weekday, repeats=repeats)


def moved(day: date, unit: str, count: int) -> date:
    if unit in _DAYS:
        return day + count * _DAYS[unit] * DAY
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    return clamped(year, month + 1, day.day)


def clamped(year: int, month: int, day: int) -> date:
    return date(year, month, min(day, monthrange(year, month)[1]))


def whole(unit: str, day: date) -> Period:
    """The calendar day, week, month, quarter or year that holds the day."""
    if unit in _DAYS:
        start = day - day.weekday() % _DAYS[unit] * DAY
    elif unit == "financial_year":
        start = date(day.year - (day.month < 4), 4, 1)
    else:
        start = date(day.year, day.month - (day.month - 1) % _MONTHS[unit], 1)
    return start, moved(start, unit, 1) - DAY
