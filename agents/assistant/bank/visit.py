"""One customer's turn at the counter: a transaction, who they are, and the time."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

import sqlalchemy as sa

from agents.assistant.bank.errors import UnknownCustomerError
from agents.assistant.bank.records import Customer
from agents.assistant.bank.tables import accounts, customers
from agents.assistant.bank.units import banking_day


@dataclass(frozen=True)
class Visit:
    connection: sa.Connection
    customer: Customer
    account_id: str
    is_guest: bool
    now: datetime

    @classmethod
    def begin(cls, connection: sa.Connection, customer_id: str, now: datetime) -> Self:
        query = sa.select(customers.c.name, accounts.c.id, accounts.c.upi_id).join(accounts)
        row = connection.execute(query.where(customers.c.id == customer_id)).first()
        if row is None:
            raise UnknownCustomerError
        return cls(connection, Customer(customer_id, row.name), row.id, row.upi_id is None, now)

    @property
    def today(self) -> date:
        return banking_day(self.now)
