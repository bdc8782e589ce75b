"""Recurring payments. There is no scheduler: what is due is collected at the next visit."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from agents.assistant.bank import payments, rules, schedules, tables
from agents.assistant.bank.errors import (
    InsufficientFundsError,
    LimitExceededError,
    MandateEndedError,
    UnknownMandateError,
)
from agents.assistant.bank.records import Mandate, MandateStatus, Payment
from agents.assistant.bank.tables import mandates
from agents.assistant.bank.units import banking_day
from agents.assistant.bank.visit import Visit
from agents.assistant.recurrence import Recurrence

_TERMS = tables.payments.c
_LATER = tables.payments.alias("later")
_HAS_SUCCESSOR = sa.exists().where(
    _LATER.c.customer_id == _TERMS.customer_id,
    _LATER.c.replaces == mandates.c.id,
    _LATER.c.status == "completed",
)
_IS_REVOKED = mandates.c.revoked_at.is_not(None)
_STATUS = sa.case(
    (_IS_REVOKED & _HAS_SUCCESSOR, "replaced"),
    (_IS_REVOKED, "revoked"),
    (mandates.c.next_due > _TERMS.last_due, "finished"),
    else_="active",
)
_ALL = sa.select(mandates, _TERMS.customer_id, _STATUS.label("status")).join(tables.payments)
_IS_ACTIVE = ~_IS_REVOKED & (_STATUS == "active")


def create(visit: Visit, payment: Payment, schedule: Recurrence) -> None:
    rules.check(visit, payment.amount, payment.rail, visit.today)
    schedules.check_start(schedule, visit.today)  # Midnight may have passed since it was prepared.
    if payment.replaces is not None:
        check_replaceable(visit, payment.replaces)
        revoke(visit, payment.replaces)
    visit.connection.execute(
        mandates.insert().values(payment_id=payment.id, instalment=1, next_due=schedule.first)
    )
    # The receipt's balance must allow for a first instalment that is due today.
    collect_due(visit.connection, visit.now)


def active(visit: Visit) -> list[Mandate]:
    return _theirs(visit, _IS_ACTIVE)


def find(visit: Visit, mandate_id: int) -> Mandate:
    """Whatever its status."""
    if not (found := _theirs(visit, mandates.c.id == mandate_id)):
        raise UnknownMandateError
    return found[0]


def status(visit: Visit, payment_id: str) -> MandateStatus | None:
    found = _theirs(visit, mandates.c.payment_id == payment_id)
    return found[0].status if found else None


def check_replaceable(visit: Visit, mandate_id: int) -> None:
    if all(each.id != mandate_id for each in active(visit)):
        raise MandateEndedError


def revoke(visit: Visit, mandate_id: int) -> Mandate:
    mandate = next((each for each in active(visit) if each.id == mandate_id), None)
    if mandate is None:
        raise UnknownMandateError
    _update(visit, mandate.id, revoked_at=visit.now)
    return replace(mandate, status="revoked")


def earliest_due(connection: sa.Connection, now: datetime) -> sa.RowMapping | None:
    due = _ALL.where(_IS_ACTIVE, mandates.c.next_due <= banking_day(now))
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
        following = _schedule(payment).nth(instalment)  # Instalments count from 1, `nth` from 0.
        _update(visit, due["id"], instalment=instalment + 1, next_due=following, missed=missed)


def _theirs(visit: Visit, condition: sa.ColumnElement[bool]) -> list[Mandate]:
    query = _ALL.where(_TERMS.customer_id == visit.customer.id, condition).order_by(mandates.c.id)
    rows = visit.connection.execute(query).mappings().all()
    return [_mandate(row, payments.find(visit, row["payment_id"])) for row in rows]


def _mandate(row: sa.RowMapping, terms: Payment) -> Mandate:
    return Mandate(
        id=row["id"],
        payee=terms.payee,
        upi_id=terms.upi_id,
        amount=terms.amount,
        frequency=_schedule(terms).every,
        next_due=row["next_due"],
        missed=row["missed"],
        payment_id=terms.id,
        note=terms.note,
        last_due=terms.last_due,
        day_of_month=terms.day_of_month,
        status=row["status"],
    )


def _schedule(terms: Payment) -> Recurrence:
    assert terms.schedule, "only a recurring payment makes a mandate"
    return terms.schedule


def _update(visit: Visit, mandate_id: int, **values: object) -> None:
    visit.connection.execute(mandates.update().where(mandates.c.id == mandate_id).values(values))
