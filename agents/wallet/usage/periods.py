"""Periods that repeat every so many months, and the days that each of them covers."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Span:
    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


@dataclass(frozen=True)
class Cycle:
    """Turns on one day of the month, or on the last day of a month that is too short for it."""

    months: int
    month: int = 1
    """Any month in which it turns."""
    day: int = 1
    closes: bool = False
    """Whether that day ends a period, as a statement does, rather than starting one."""

    def span(self, day: date) -> Span:
        """The period that holds the day."""
        month = _month_number(day)
        month -= (month - (self.month - 1)) % self.months
        if self._start(month) > day:
            month -= self.months
        return Span(self._start(month), self._start(month + self.months) - ONE_DAY)

    def next_turn(self, day: date) -> date:
        """The day that closes this period, or else the one that starts the next."""
        last = self.span(day).last
        return last if self.closes else last + ONE_DAY

    def _start(self, month: int) -> date:
        turn = _day_in(month, self.day)
        return turn + ONE_DAY if self.closes else turn


def months_before(day: date, months: int) -> date:
    return _day_in(_month_number(day) - months, day.day)


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def _day_in(month_number: int, day: int) -> date:
    year, month = divmod(month_number, 12)
    return date(year, month + 1, min(day, monthrange(year, month + 1)[1]))
