"""Double-entry bookkeeping. Only this module changes a balance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from agents.assistant.bank.records import Network
from agents.assistant.bank.tables import accounts, journal, postings

CLEARING = "clearing"
"""The bank's own account: the other side of all money that enters or leaves the sandbox."""


@dataclass(frozen=True)
class Side:
    account_id: str
    description: str
    """As the holder of this account sees it."""


@dataclass(frozen=True)
class Movement:
    reference: str
    day: date
    source: Side
    target: Side
    paise: int
    category: str
    network: Network | None = None


def post(connection: sa.Connection, movements: Sequence[Movement]) -> None:
    """The database refuses a reference that it has seen before, and an overdraft."""
    heads = [
        {"reference": m.reference, "day": m.day, "category": m.category, "network": m.network}
        for m in movements
    ]
    legs = [
        (movement.reference, side, amount)
        for movement in movements
        for side, amount in ((movement.source, -movement.paise), (movement.target, movement.paise))
    ]
    connection.execute(journal.insert(), heads)
    connection.execute(
        postings.insert(),
        [{"reference": ref, "amount": amount, **vars(side)} for ref, side, amount in legs],
    )
    changes: Counter[str] = Counter()
    for _reference, side, amount in legs:
        changes[side.account_id] += amount
    for account_id, change in changes.items():
        account = accounts.update().where(accounts.c.id == account_id)
        connection.execute(account.values(balance=accounts.c.balance + change))


def strike_out(connection: sa.Connection, account_id: str) -> None:
    """Remove an account that has dealt with the clearing account alone, as if it had never been."""
    restored = accounts.c.balance + balance(connection, account_id)
    connection.execute(accounts.update().filter_by(id=CLEARING).values(balance=restored))
    theirs = sa.select(postings.c.reference).filter_by(account_id=account_id)
    references = connection.scalars(theirs).all()
    connection.execute(postings.delete().where(postings.c.reference.in_(references)))
    connection.execute(journal.delete().where(journal.c.reference.in_(references)))
    connection.execute(accounts.delete().filter_by(id=account_id))


def balance(connection: sa.Connection, account_id: str) -> int:
    query = sa.select(accounts.c.balance).where(accounts.c.id == account_id)
    return int(connection.execute(query).scalar_one())


def balance_before(connection: sa.Connection, account_id: str, day: date) -> int:
    query = sa.select(sa.func.sum(postings.c.amount)).select_from(postings.join(journal))
    earlier = query.where(postings.c.account_id == account_id, journal.c.day < day)
    return int(connection.scalar(earlier) or 0)


def sent_by_upi(connection: sa.Connection, account_id: str, day: date) -> list[int]:
    query = sa.select(-postings.c.amount).select_from(postings.join(journal))
    outgoing = (postings.c.account_id == account_id, postings.c.amount < 0)
    return list(
        connection.scalars(query.where(*outgoing, journal.c.day == day, journal.c.network == "UPI"))
    )
