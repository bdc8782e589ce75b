"""The days on which a mandate or a reminder falls due."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, takewhile
from typing import Literal

Repeat = Literal["daily", "weekly", "monthly", "yearly"]

_DAYS = {"daily": 1, "weekly": 7}
_MONTHS = {"monthly": 1, "yearly": 12}


@dataclass(frozen=True)
class Recurrence:
    every: Repeat
    first: date
    last: date | None = None
    day_of_month: int | None = None
    """When it is not that of `first`: the 31st, if the first month is February."""

    def nth(self, number: int) -> date:
        """Counted from the first, which is 0, so that the 31st comes back after a short month."""
        if self.every in _DAYS:
            return self.first + timedelta(days=number * _DAYS[self.every])
        year, month = divmod(
            self.first.year * 12 + self.first.month - 1 + number * _MONTHS[self.every], 12
        )
        wanted = self.day_of_month or self.first.day
        return date(year, month + 1, min(wanted, monthrange(year, month + 1)[1]))

    def days(self) -> Iterator[date]:
        """Endless when there is no last day."""
        return takewhile(lambda day: not self.last or day <= self.last, map(self.nth, count()))

    def next_from(self, day: date) -> date | None:
        return next((due for due in self.days() if due >= day), None)
