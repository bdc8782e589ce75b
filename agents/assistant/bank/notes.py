"""What customers write down: text that is safe to store, and feedback."""

import regex
import sqlalchemy as sa

from agents.assistant.bank import tables
from agents.assistant.bank.records import Feedback
from agents.assistant.bank.visit import Visit
from services import bounds
from services.safety.card_numbers import hide_card_numbers


def storable(text: str, chars: int = bounds.CHAT_MESSAGE_CHARS) -> str:
    """One bounded line, with no card number and nothing that a database would reject."""
    return hide_card_numbers(regex.sub(r"[\s\p{Cc}\p{Cs}]+", " ", text).strip())[:chars]


def add_feedback(visit: Visit, text: str, rating: int | None) -> Feedback:
    insert = tables.feedback.insert().values(
        customer_id=visit.customer.id, text=storable(text), rating=rating, created_at=visit.now
    )
    return Feedback(**visit.connection.execute(insert.returning(tables.feedback)).mappings().one())


def feedback(connection: sa.Connection) -> list[Feedback]:
    rows = connection.execute(sa.select(tables.feedback).order_by(tables.feedback.c.id))
    return [Feedback(**row) for row in rows.mappings()]
