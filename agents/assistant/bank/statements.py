"""Reads an account's history out of the ledger."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import sqlalchemy as sa

from agents.assistant.bank import ledger
from agents.assistant.bank.errors import InvalidPeriodError
from agents.assistant.bank.records import Entry, Statement
from agents.assistant.bank.tables import journal, postings
from agents.assistant.bank.units import to_paise, to_rupees
from agents.assistant.bank.visit import Visit
from services.tables import write_csv

_USUAL_DAYS = 30


def entries(
    visit: Visit,
    start: date | None,
    end: date | None,
    category: str | None = None,
    limit: int | None = None,
) -> list[Entry]:
    """Newest first. Both days are included."""
    if start and end and start > end:
        raise InvalidPeriodError
    running = sa.func.sum(postings.c.amount).over(order_by=(journal.c.day, postings.c.id))
    history = (
        sa.select(postings, journal.c.day, journal.c.category, running.label("balance"))
        .select_from(postings.join(journal))
        .where(postings.c.account_id == visit.account_id)
        .subquery()
    )
    query = sa.select(history).where(history.c.day.between(start or date.min, end or date.max))
    if category:
        query = query.where(history.c.category == category)
    query = query.order_by(history.c.day.desc(), history.c.id.desc()).limit(limit)
    return [
        Entry(row.day, row.description, row.category, to_rupees(row.amount), to_rupees(row.balance))
        for row in visit.connection.execute(query)
    ]


def spending(
    visit: Visit, start: date | None, end: date | None, category: str | None
) -> dict[str, Decimal]:
    spent: Counter[str] = Counter()
    for entry in entries(visit, start, end, category):
        if entry.amount < 0:
            spent[entry.category] -= to_paise(entry.amount)
    return {name: to_rupees(paise) for name, paise in spent.most_common()}


def statement(visit: Visit, start: date | None, end: date | None) -> Statement:
    end = end or visit.today
    start = start or end - min(timedelta(days=_USUAL_DAYS - 1), end - date.min)
    listed = entries(visit, start, end)[::-1]
    opening = to_rupees(ledger.balance_before(visit.connection, visit.account_id, start))
    closing = listed[-1].balance if listed else opening
    return Statement(visit.account_id, start, end, opening, closing, listed)


def statement_csv(statement: Statement) -> bytes:
    return write_csv(
        ("date", "description", "category", "amount", "balance"),
        ((e.day, e.description, e.category, e.amount, e.balance) for e in statement.entries),
    )
