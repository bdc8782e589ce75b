"""Fills an empty bank with its fictional customers and their history."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from typing import Any

import sqlalchemy as sa

from agents.assistant.bank import ledger, pins, tables
from agents.assistant.bank.ledger import CLEARING, Movement, Side
from agents.assistant.bank.records import Customer
from agents.assistant.bank.units import to_paise
from services.bundled import read_toml

_DATA = "sandbox_bank.toml"
_DAYS_A_MONTH = 30


def is_seeded(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(tables.customers.c.id).limit(1)) is not None


def clear(connection: sa.Connection) -> None:
    for table in reversed(tables.metadata.sorted_tables):
        if table is not tables.feedback:
            connection.execute(table.delete())


def seed(connection: sa.Connection, today: date) -> None:
    connection.execute(tables.accounts.insert().values(id=CLEARING, name="Clearing"))
    for customer_id, pattern in read_toml(_DATA)["customers"].items():
        name = pattern["name"]
        enrol(connection, Customer(customer_id, name), pattern, today, _upi_id(name))


def built_in(customer_id: str | None) -> dict[str, Any]:
    """The PIN, balance, payees and habits of this customer, or else those of the first."""
    patterns: dict[str | None, dict[str, Any]] = read_toml(_DATA)["customers"]
    return patterns.get(customer_id) or next(iter(patterns.values()))


def enrol(
    connection: sa.Connection,
    customer: Customer,
    pattern: dict[str, Any],
    today: date,
    upi_id: str | None,
) -> None:
    account_id, pin_hash = f"{customer.id}-savings", pins.hash_pin(pattern["pin"])
    connection.execute(
        tables.customers.insert().values(id=customer.id, name=customer.name, pin_hash=pin_hash)
    )
    connection.execute(
        tables.accounts.insert().values(
            id=account_id, customer_id=customer.id, name="Savings", upi_id=upi_id
        )
    )
    connection.execute(
        tables.payees.insert().values(customer_id=customer.id),
        [
            {"id": _handle(each), "name": each, "upi_id": _upi_id(each)}
            for each in pattern["payees"]
        ],
    )
    ledger.post(connection, _history(account_id, pattern, today))


def _history(account_id: str, pattern: dict[str, Any], today: date) -> list[Movement]:
    """It runs up to yesterday, which leaves today's limits unused."""
    months = read_toml(_DATA)["months_of_history"]
    first = (today - timedelta(days=months * _DAYS_A_MONTH)).replace(day=1)
    days = [first + timedelta(days=offset) for offset in range((today - first).days)]
    history = [m for day in days for m in _one_day(account_id, pattern["habits"], day)]
    gained = sum(m.paise if m.target.account_id == account_id else -m.paise for m in history)
    sides = (Side(CLEARING, "Opening deposit"), Side(account_id, "Opening deposit"))
    deposit = to_paise(pattern["balance"]) - gained
    return [Movement(f"{account_id}/opening", first, *sides, deposit, "transfers"), *history]


def _one_day(account_id: str, habits: list[dict[str, Any]], day: date) -> Iterator[Movement]:
    """Seeded by the date, so that a day looks the same after every reset."""
    chance = Random(f"{account_id}/{day}")
    for number, habit in enumerate(habits):
        if day.day == habit.get("day") or chance.random() < habit.get("a_month", 0) / _DAYS_A_MONTH:
            name, category = chance.choice(habit["names"]), habit["category"]
            theirs, outside = Side(account_id, name), Side(CLEARING, name)
            sides = (outside, theirs) if category == "salary" else (theirs, outside)
            paise = to_paise(chance.randint(*habit["rupees"]))
            yield Movement(f"{account_id}/{day}/{number}", day, *sides, paise, category)


def _handle(name: str) -> str:
    return name.lower().replace(" ", ".")


def _upi_id(name: str) -> str:
    return f"{_handle(name)}@sandbox"
