"""The resets and fee dates of an approved answer, as an iCalendar file."""

from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from icalendar import Alarm, Calendar, Event

from agents.wallet.usage.answer import Reminder, UsageAnswer

_WARNING = timedelta(days=-7)
_SHORTEST_MONTH = 28
# SEQUENCE is a 32-bit integer, which seconds since 1970 would outgrow in 2038.
_EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def calendar_file(answer: UsageAnswer, now: datetime) -> bytes:
    """A later file has the same UIDs and a higher SEQUENCE, so importing it updates the events."""
    calendar = Calendar(version="2.0", prodid="-//Payan//Wallet resets and fees//EN")
    for reminder in answer.reminders:
        calendar.add_component(_event(reminder, answer.disclaimers, now.astimezone(UTC)))
    return bytes(calendar.to_ical())


def _event(reminder: Reminder, disclaimers: list[str], now: datetime) -> Event:
    event = Event(transp="TRANSPARENT")
    event.add("uid", str(uuid5(NAMESPACE_URL, f"payan:wallet:{reminder.id}")))
    event.add("sequence", max(int((now - _EPOCH).total_seconds()), 0))
    event.add("dtstamp", now)
    event.add("last-modified", now)
    event.add("summary", reminder.title)
    event.add("description", "\n".join([*reminder.lines, *disclaimers]))
    event.add("dtstart", reminder.first_on)
    event.add("duration", timedelta(days=1))
    event.add("rrule", _recurrence(reminder))
    alarm = Alarm(action="DISPLAY")
    alarm.add("description", reminder.title)
    alarm.add("trigger", _WARNING)
    event.add_component(alarm)
    return event


def _recurrence(reminder: Reminder) -> dict[str, object]:
    rule: dict[str, object]
    if reminder.every_months == 12:
        rule = {"freq": "yearly", "bymonth": reminder.first_on.month}
    else:
        rule = {"freq": "monthly", "interval": reminder.every_months}
    return rule | _day(reminder) | ({"until": reminder.until} if reminder.until else {})


def _day(reminder: Reminder) -> dict[str, object]:
    """A rule skips a month that lacks its day. The plainest form is used, as apps read it best."""
    day, yearly = reminder.day_of_month, reminder.every_months == 12
    if day == 31 or (yearly and (reminder.first_on.month, day) == (2, 29)):
        return {"bymonthday": -1}
    if yearly or day <= _SHORTEST_MONTH:
        return {"bymonthday": day}
    return {"bymonthday": list(range(_SHORTEST_MONTH, day + 1)), "bysetpos": -1}
