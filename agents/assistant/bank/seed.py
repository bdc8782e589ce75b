"""Fills an empty bank with its fictional customers and their history."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from typing import Any

import sqlalchemy as sa

from agents.assistant.bank import ledger, pins, tables
from agents.assistant.bank.ledger import CLEARING, Movement, Side
from agents.assistant.bank.units import to_paise
from services.bundled import read_toml

_DAYS_A_MONTH = 30


def is_seeded(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(tables.customers.c.id).limit(1)) is not None


def clear(connection: sa.Connection) -> None:
    for table in reversed(tables.metadata.sorted_tables):
        if table is not tables.feedback:
            connection.execute(table.delete())


def seed(connection: sa.Connection, today: date) -> None:
    """History runs up to yesterday, which leaves today's limits unused."""
    data = read_toml("sandbox_bank.toml")
    first = (today - timedelta(days=data["months_of_history"] * _DAYS_A_MONTH)).replace(day=1)
    days = [first + timedelta(days=offset) for offset in range((today - first).days)]
    connection.execute(tables.accounts.insert().values(id=CLEARING, name="Clearing"))
    for customer_id, customer in data["customers"].items():
        account_id = _enrol(connection, customer_id, customer)
        history = [m for day in days for m in _one_day(account_id, customer["habits"], day)]
        gained = sum(m.paise if m.target.account_id == account_id else -m.paise for m in history)
        sides = (Side(CLEARING, "Opening deposit"), Side(account_id, "Opening deposit"))
        deposit = to_paise(customer["balance"]) - gained
        opening = Movement(f"{account_id}/opening", first, *sides, deposit, "transfers")
        ledger.post(connection, [opening, *history])


def _enrol(connection: sa.Connection, customer_id: str, customer: dict[str, Any]) -> str:
    name, account_id = customer["name"], f"{customer_id}-savings"
    pin_hash = pins.hash_pin(customer["pin"])
    connection.execute(
        tables.customers.insert().values(id=customer_id, name=name, pin_hash=pin_hash)
    )
    connection.execute(
        tables.accounts.insert().values(
            id=account_id, customer_id=customer_id, name="Savings", upi_id=_upi_id(name)
        )
    )
    connection.execute(
        tables.payees.insert().values(customer_id=customer_id),
        [
            {"id": _handle(each), "name": each, "upi_id": _upi_id(each)}
            for each in customer["payees"]
        ],
    )
    return account_id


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
