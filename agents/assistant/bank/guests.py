"""Customers made for one key or one visitor, each a copy of the first built-in customer.

A guest has no UPI ID, and all that they pay goes to the world outside. So nothing of theirs shows
in another customer's statement, and they can be removed whole.
"""

from datetime import date

import sqlalchemy as sa

from agents.assistant.bank import ledger, seed
from agents.assistant.bank.records import Customer
from agents.assistant.bank.tables import accounts, customers, mandates, payees, payments, reminders


def everyone(connection: sa.Connection) -> list[Customer]:
    query = sa.select(customers).join(accounts).where(accounts.c.upi_id.is_(None))
    return [Customer(row.id, row.name) for row in connection.execute(query)]


def admit(connection: sa.Connection, guest: Customer, today: date) -> None:
    seed.enrol(connection, guest, seed.built_in(None), today, upi_id=None)


def dismiss(connection: sa.Connection, customer_id: str) -> None:
    """Does nothing if there is no such guest."""
    query = sa.select(accounts.c.id).filter_by(customer_id=customer_id, upi_id=None)
    if (account_id := connection.scalar(query)) is None:
        return
    theirs = sa.select(payments.c.id).filter_by(customer_id=customer_id)
    connection.execute(mandates.delete().where(mandates.c.payment_id.in_(theirs)))
    for table in (payments, reminders, payees):
        connection.execute(table.delete().filter_by(customer_id=customer_id))
    ledger.strike_out(connection, account_id)
    connection.execute(customers.delete().filter_by(id=customer_id))
