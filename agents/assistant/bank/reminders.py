"""A customer's reminders. The latest deleted ones are kept, so that they can be restored."""

from datetime import date
from typing import Any

import sqlalchemy as sa

from agents.assistant.bank import schedules
from agents.assistant.bank.errors import TooManyRemindersError, UnknownReminderError
from agents.assistant.bank.notes import storable
from agents.assistant.bank.records import Reminder
from agents.assistant.bank.tables import reminders
from agents.assistant.bank.visit import Visit
from agents.assistant.recurrence import Recurrence
from services import bounds


def current(visit: Visit) -> list[Reminder]:
    found = _read(visit, _theirs(visit).where(reminders.c.deletion.is_(None)))
    return sorted(found, key=lambda each: (each.due is None, each.due or date.max, each.id))


def deleted(visit: Visit) -> list[Reminder]:
    query = _theirs(visit).where(reminders.c.deletion.is_not(None))
    return _read(visit, query.order_by(reminders.c.deletion.desc()))


def add(visit: Visit, text: str, due: date | Recurrence | None) -> Reminder:
    _check_room(visit)
    values = {"customer_id": visit.customer.id, **_columns(visit, text, due)}
    return _read(visit, reminders.insert().values(values).returning(reminders))[0]


def change(visit: Visit, reminder_id: int, text: str, due: date | Recurrence | None) -> Reminder:
    _check_among(current(visit), reminder_id)
    return _update(visit, reminder_id, **_columns(visit, text, due))


def delete(visit: Visit, reminder_id: int) -> Reminder:
    _check_among(current(visit), reminder_id)
    latest = sa.select(sa.func.max(reminders.c.deletion)).filter_by(customer_id=visit.customer.id)
    reminder = _update(visit, reminder_id, deletion=(visit.connection.scalar(latest) or 0) + 1)
    dropped = [each.id for each in deleted(visit)[bounds.DELETED_REMINDERS :]]
    visit.connection.execute(reminders.delete().where(reminders.c.id.in_(dropped)))
    return reminder


def restore(visit: Visit, reminder_id: int) -> Reminder:
    _check_among(deleted(visit), reminder_id)
    _check_room(visit)
    return _update(visit, reminder_id, deletion=None)


def _check_among(listed: list[Reminder], reminder_id: int) -> None:
    if all(each.id != reminder_id for each in listed):
        raise UnknownReminderError


def _check_room(visit: Visit) -> None:
    if len(current(visit)) >= bounds.REMINDERS_PER_CUSTOMER:
        raise TooManyRemindersError


def _columns(visit: Visit, text: str, due: date | Recurrence | None) -> dict[str, object]:
    schedule = schedules.checked(due, visit.today) if isinstance(due, Recurrence) else None
    return {
        "text": storable(text),
        "due": schedule.first if schedule else due,
        "every": schedule and schedule.every,
        "last_due": schedule and schedule.last,
        "day_of_month": schedule and schedule.day_of_month,
    }


def _theirs(visit: Visit) -> sa.Select[Any]:
    return sa.select(reminders).filter_by(customer_id=visit.customer.id)


def _update(visit: Visit, reminder_id: int, **values: object) -> Reminder:
    update = reminders.update().filter_by(id=reminder_id).values(values)
    return _read(visit, update.returning(reminders))[0]


def _read(visit: Visit, statement: sa.Executable) -> list[Reminder]:
    return [_reminder(row, visit.today) for row in visit.connection.execute(statement).mappings()]


def _reminder(row: sa.RowMapping, today: date) -> Reminder:
    if row["every"] is None:
        return Reminder(row["id"], row["text"], row["due"])
    schedule = Recurrence(row["every"], row["due"], row["last_due"], row["day_of_month"])
    due = schedule.next_from(today) or schedule.last
    return Reminder(row["id"], row["text"], due, schedule.every, schedule.last, schedule)
