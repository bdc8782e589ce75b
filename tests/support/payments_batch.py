"""Small batches of transactions for the monitoring rules."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache

import pyarrow as pa

from agents.sentinel.detection import detect, load_rules
from agents.sentinel.sanctions import Screener
from agents.sentinel.transaction import SCHEMA

START = datetime(2026, 3, 2, 9)
MINUTE = 1 / 60
BOOK = load_rules()


def pay(source="A", target="B", usd=100, hour=0, **columns):
    return {
        "originator_account": source,
        "beneficiary_account": target,
        "amount": Decimal(1),
        "currency": "USD",
        "amount_usd": usd,
        "booking_datetime": START + timedelta(hours=hour),
        "selected": True,
        **columns,
    }


def chain(accounts, usd=5_000, hour=0, every=24, share=0.98, **columns):
    return [
        pay(accounts[n], accounts[n + 1], usd * share**n, hour + n * every, **columns)
        for n in range(len(accounts) - 1)
    ]


def batch(rows):
    numbered = [{"transaction_id": f"T{n}", **row} for n, row in enumerate(rows)]
    return pa.Table.from_pylist(numbered, SCHEMA.append(pa.field("selected", pa.bool_())))


@cache
def screener():
    return Screener.load([])


def run(rows, book=BOOK):
    found = detect(batch(rows), book, screener())
    assert [rule for rule in found.rules if rule.status == "failed"] == []
    return found


def marked(rule_id, rows):
    """How many of the rows the rule marks when it runs alone."""
    book = BOOK.model_copy(update={"rules": {rule_id: BOOK.rules[rule_id]}})
    [result] = run(rows, book).rules
    assert result.status == "ran"
    return result.hits
