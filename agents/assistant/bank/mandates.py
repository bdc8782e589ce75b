"""Recurring payments. There is no scheduler: what is due is collected at the next visit."""

from calendar import monthrange
from datetime import date, datetime, timedelta

import sqlalchemy as sa

from agents.assistant.bank import payments, rules, tables
from agents.assistant.bank.errors import (
    InsufficientFundsError,
    LimitExceededError,
    UnknownMandateError,
)
from agents.assistant.bank.records import Frequency, Mandate, Payment
from agents.assistant.bank.tables import mandates
from agents.assistant.bank.units import banking_day, to_rupees
from agents.assistant.bank.visit import Visit

_TERMS = tables.payments.c["customer_id", "payee", "upi_id", "amount", "frequency", "completed_at"]
_ACTIVE = sa.select(mandates, *_TERMS).join(tables.payments).where(mandates.c.revoked_at.is_(None))


def create(visit: Visit, payment: Payment, frequency: Frequency) -> None:
    rules.check(visit, payment.amount, payment.rail, visit.today)
    first = _due_day(visit.today, frequency, 1)
    visit.connection.execute(
        mandates.insert().values(payment_id=payment.id, instalment=1, next_due=first)
    )


def active(visit: Visit) -> list[Mandate]:
    theirs = _ACTIVE.where(_TERMS.customer_id == visit.customer.id)
    return [
        Mandate(r.id, r.payee, r.upi_id, to_rupees(r.amount), r.frequency, r.next_due, r.missed)
        for r in visit.connection.execute(theirs.order_by(mandates.c.id))
    ]


def revoke(visit: Visit, mandate_id: int) -> Mandate:
    mandate = next((each for each in active(visit) if each.id == mandate_id), None)
    if mandate is None:
        raise UnknownMandateError
    _update(visit, mandate.id, revoked_at=visit.now)
    return mandate


def earliest_due(connection: sa.Connection, now: datetime) -> sa.RowMapping | None:
    due = _ACTIVE.where(mandates.c.next_due <= banking_day(now))
    query = due.order_by(mandates.c.next_due, mandates.c.id).limit(1)
    return connection.execute(query).mappings().first()


def collect_due(connection: sa.Connection, now: datetime) -> None:
    """Everyone's, since one customer's mandate may pay another.

    Oldest first, each dated the day it fell due. One that cannot be paid is skipped.
    """
    while due := earliest_due(connection, now):
        visit = Visit.begin(connection, due["customer_id"], now)
        payment = payments.find(visit, due["payment_id"])
        instalment, missed = due["instalment"], due["missed"]
        try:
            payments.send(visit, payment, f"{payment.id}/{instalment}", due["next_due"])
        except (InsufficientFundsError, LimitExceededError):
            missed += 1
        following = _due_day(banking_day(due["completed_at"]), due["frequency"], instalment + 1)
        _update(visit, due["id"], instalment=instalment + 1, next_due=following, missed=missed)


def _due_day(start: date, frequency: Frequency, instalment: int) -> date:
    """Counted from the start, so that the 31st comes back after a short month."""
    if frequency != "monthly":
        return start + timedelta(days=instalment * (7 if frequency == "weekly" else 1))
    year, month = divmod(start.year * 12 + start.month - 1 + instalment, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def _update(visit: Visit, mandate_id: int, **values: object) -> None:
    visit.connection.execute(mandates.update().where(mandates.c.id == mandate_id).values(values))
