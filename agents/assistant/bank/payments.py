"""A payment's life: prepared, then completed, cancelled or left to expire."""

import secrets
from datetime import date, timedelta
from decimal import Decimal
from string import ascii_lowercase

import sqlalchemy as sa

from agents.assistant.bank import ledger, rules, schedules, tables
from agents.assistant.bank.errors import (
    InvalidPayeeError,
    PaymentCancelledError,
    PaymentCompletedError,
    PaymentExpiredError,
    UnknownPaymentError,
)
from agents.assistant.bank.ledger import Movement, Side
from agents.assistant.bank.notes import storable
from agents.assistant.bank.records import Payee, Payment, Rail
from agents.assistant.bank.tables import accounts, payments
from agents.assistant.bank.units import banking_day, to_paise, to_rupees
from agents.assistant.bank.visit import Visit
from agents.assistant.recurrence import Recurrence
from services import bounds


def payees(visit: Visit) -> list[Payee]:
    query = sa.select(tables.payees).where(tables.payees.c.customer_id == visit.customer.id)
    rows = visit.connection.execute(query.order_by(tables.payees.c.name))
    return [Payee(row.id, row.name, row.upi_id) for row in rows]


def prepare(
    visit: Visit,
    payee: Payee | str,
    amount: Decimal,
    rail: Rail,
    note: str,
    schedule: Recurrence | None,
    replaces: int | None,
) -> Payment:
    name, upi_id = _addressed(visit, payee)
    if _account_behind(visit, upi_id) == visit.account_id:
        raise InvalidPayeeError
    rules.check(visit, amount, rail, visit.today)
    if schedule:
        schedule = schedules.checked(schedule, visit.today)
        schedules.check_start(schedule, visit.today)
    _forget_abandoned(visit)
    # Letters only: a run of digits could be taken for a card or phone number, and masked.
    payment_id = "pay_" + "".join(secrets.choice(ascii_lowercase) for _ in range(24))
    visit.connection.execute(
        payments.insert().values(
            id=payment_id,
            customer_id=visit.customer.id,
            status="pending",
            amount=to_paise(amount),
            payee=name,
            upi_id=upi_id,
            network=rules.network_for(amount, rail),
            note=storable(note, bounds.NAME_CHARS),
            frequency=schedule and schedule.every,
            first_due=schedule and schedule.first,
            last_due=schedule and schedule.last,
            day_of_month=schedule and schedules.day_of_month(schedule),
            replaces=replaces,
            expires_at=visit.now + timedelta(minutes=bounds.CONFIRMATION_MINUTES),
        )
    )
    return find(visit, payment_id)


def find(visit: Visit, payment_id: str) -> Payment:
    theirs = (payments.c.id == payment_id, payments.c.customer_id == visit.customer.id)
    row = visit.connection.execute(sa.select(payments).where(*theirs)).first()
    if row is None:
        raise UnknownPaymentError
    first_due, day_of_month = row.first_due, row.day_of_month
    if row.frequency and first_due is None:
        confirmed = banking_day(row.completed_at or visit.now)
        implied = schedules.one_period_after(confirmed, row.frequency)
        first_due, day_of_month = implied.first, implied.day_of_month
    return Payment(
        id=row.id,
        status="expired" if row.status == "pending" and visit.now >= row.expires_at else row.status,
        amount=to_rupees(row.amount),
        payee=row.payee,
        upi_id=row.upi_id,
        rail="upi" if row.network == "UPI" else "transfer",
        frequency=row.frequency,
        expires_at=row.expires_at,
        network=row.network,
        note=row.note,
        completed_at=row.completed_at,
        balance_after=None if row.balance_after is None else to_rupees(row.balance_after),
        first_due=first_due,
        last_due=row.last_due,
        day_of_month=day_of_month,
        replaces=row.replaces,
    )


def confirmable(visit: Visit, payment_id: str) -> Payment:
    """The payment, if it is pending or already completed."""
    payment = find(visit, payment_id)
    if payment.status == "expired":
        raise PaymentExpiredError
    if payment.status == "cancelled":
        raise PaymentCancelledError
    return payment


def cancel(visit: Visit, payment_id: str) -> Payment:
    payment = find(visit, payment_id)
    if payment.status == "completed":
        raise PaymentCompletedError
    return _update(visit, payment, status="cancelled")


def complete(visit: Visit, payment: Payment) -> Payment:
    balance = ledger.balance(visit.connection, visit.account_id)
    return _update(
        visit, payment, status="completed", completed_at=visit.now, balance_after=balance
    )


def send(visit: Visit, payment: Payment, reference: str, day: date) -> None:
    """Move the money, or raise having changed nothing."""
    rules.check(visit, payment.amount, payment.rail, day)
    how = [f"{payment.network} mandate" if payment.frequency else payment.network]
    how += [payment.note] if payment.note else []
    source = Side(visit.account_id, f"{payment.payee} ({', '.join(how)})")
    target = Side(
        _account_behind(visit, payment.upi_id), f"{visit.customer.name} ({', '.join(how)})"
    )
    paise = to_paise(payment.amount)
    movement = Movement(reference, day, source, target, paise, "transfers", payment.network)
    ledger.post(visit.connection, [movement])


def _addressed(visit: Visit, payee: Payee | str) -> tuple[str, str]:
    """A name and a UPI ID. A saved payee's own name wins over one that a link supplied."""
    name, upi_id = (payee, payee) if isinstance(payee, str) else (payee.name, payee.upi_id)
    upi_id = upi_id.strip().lower()
    saved = {each.upi_id: each.name for each in payees(visit)}
    return saved.get(upi_id) or storable(name or upi_id, bounds.NAME_CHARS), upi_id


def _account_behind(visit: Visit, upi_id: str) -> str:
    if visit.is_guest:
        return ledger.CLEARING
    query = sa.select(accounts.c.id).where(accounts.c.upi_id == upi_id)
    return visit.connection.scalar(query) or ledger.CLEARING


def _update(visit: Visit, payment: Payment, **values: object) -> Payment:
    visit.connection.execute(payments.update().where(payments.c.id == payment.id).values(values))
    return find(visit, payment.id)


def _forget_abandoned(visit: Visit) -> None:
    """They are kept for as long as a conversation could still show them."""
    visit.connection.execute(
        payments.delete().where(
            payments.c.customer_id == visit.customer.id,
            payments.c.status != "completed",
            payments.c.expires_at < visit.now - timedelta(hours=bounds.CONVERSATION_HOURS),
        )
    )
