"""What customers write down: reminders and feedback."""

from datetime import date

import regex
import sqlalchemy as sa

from agents.assistant.bank import tables
from agents.assistant.bank.errors import TooManyRemindersError, UnknownReminderError
from agents.assistant.bank.records import Feedback, Reminder
from agents.assistant.bank.visit import Visit
from services import bounds
from services.safety.card_numbers import hide_card_numbers


def storable(text: str, chars: int = bounds.CHAT_MESSAGE_CHARS) -> str:
    """One bounded line, with no card number and nothing that a database would reject."""
    return hide_card_numbers(regex.sub(r"[\s\p{Cc}\p{Cs}]+", " ", text).strip())[:chars]


def reminders(visit: Visit) -> list[Reminder]:
    table = tables.reminders
    query = sa.select(table).where(table.c.customer_id == visit.customer.id)
    rows = visit.connection.execute(query.order_by(table.c.due.nulls_last(), table.c.id))
    return [Reminder(row.id, row.text, row.due) for row in rows]


def add_reminder(visit: Visit, text: str, due: date | None) -> Reminder:
    if len(reminders(visit)) >= bounds.REMINDERS_PER_CUSTOMER:
        raise TooManyRemindersError
    table = tables.reminders
    insert = table.insert().values(customer_id=visit.customer.id, text=storable(text), due=due)
    row = visit.connection.execute(insert.returning(table)).one()
    return Reminder(row.id, row.text, row.due)


def cancel_reminder(visit: Visit, reminder_id: int) -> Reminder:
    reminder = next((each for each in reminders(visit) if each.id == reminder_id), None)
    if reminder is None:
        raise UnknownReminderError
    visit.connection.execute(tables.reminders.delete().where(tables.reminders.c.id == reminder.id))
    return reminder


def add_feedback(visit: Visit, text: str, rating: int | None) -> Feedback:
    insert = tables.feedback.insert().values(
        customer_id=visit.customer.id, text=storable(text), rating=rating, created_at=visit.now
    )
    return Feedback(**visit.connection.execute(insert.returning(tables.feedback)).mappings().one())


def feedback(connection: sa.Connection) -> list[Feedback]:
    rows = connection.execute(sa.select(tables.feedback).order_by(tables.feedback.c.id))
    return [Feedback(**row) for row in rows.mappings()]
