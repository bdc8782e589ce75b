from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
import sqlalchemy as sa

from agents.assistant.bank import Bank, tables
from services.database import Database
from services.settings import Settings


class MovableClock:
    now = datetime(2027, 1, 31, 6, 30, tzinfo=UTC)  # Noon in India.

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
def database(database_url):
    """Whatever a test has done, the books must balance afterwards."""
    database = Database(Settings(database_url=database_url))
    yield database
    postings, accounts = tables.postings.c, tables.accounts.c
    total = sa.func.sum(postings.amount)
    with database.read() as connection:
        unbalanced = sa.select(postings.reference).group_by(postings.reference).having(total != 0)
        assert connection.execute(unbalanced).all() == []
        posted = connection.execute(
            sa.select(postings.account_id, total).group_by(postings.account_id)
        ).all()
        held = connection.execute(sa.select(accounts.id, accounts.balance)).all()
    assert sorted(posted) == sorted(held)
    assert sum(balance for _id, balance in held) == 0
    database.close()


@pytest.fixture
def bank(database, clock):
    return Bank(database, clock)


@pytest.fixture
def balance(bank):
    return lambda customer="asha": bank.accounts(customer)[0].balance


@pytest.fixture
def prepare(bank):
    def prepare(amount, rail="upi", to="meena@sandbox", **terms):
        return bank.prepare_payment("asha", to, Decimal(amount), rail, **terms).id

    return prepare


@pytest.fixture
def pay(bank, prepare):
    return lambda *args, **terms: bank.confirm_payment("asha", prepare(*args, **terms), "2468")
