"""Which schedules the bank accepts for a mandate or a repeating reminder."""

from dataclasses import replace
from datetime import date

from agents.assistant.bank.errors import InvalidScheduleError
from agents.assistant.recurrence import Recurrence, Repeat
from services import bounds
from services.language import _


def one_period_after(day: date, every: Repeat) -> Recurrence:
    anchor = day.day if every in ("monthly", "yearly") else None
    return Recurrence(every, Recurrence(every, day).nth(1), day_of_month=anchor)


def day_of_month(schedule: Recurrence) -> int | None:
    if schedule.every not in ("monthly", "yearly"):
        return None
    return schedule.day_of_month or schedule.first.day


def checked(schedule: Recurrence, today: date) -> Recurrence:
    """The same days, with `first` and `last` moved to days on which it does fall due."""
    ends = (schedule.first, schedule.last or schedule.first)
    if any(abs(day.year - today.year) > bounds.SCHEDULE_YEARS for day in ends):
        raise InvalidScheduleError(
            _("The dates must be within {years} years of today.", years=bounds.SCHEDULE_YEARS)
        )
    first = schedule.nth(0)
    if schedule.last and schedule.last < first:
        raise InvalidScheduleError(_("The last date cannot be before the first."))
    return replace(schedule, first=first, last=schedule.last and max(schedule.days()))


def check_start(schedule: Recurrence, today: date) -> None:
    if schedule.first < today:
        raise InvalidScheduleError(_("The first payment cannot be on a day that has passed."))
