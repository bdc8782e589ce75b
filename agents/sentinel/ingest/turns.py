"""Imports take turns, across threads and servers, without holding up other writers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from agents.sentinel.ingest.tables import last_published, transactions
from agents.sentinel.ingest.upload import BATCH_ROWS
from services.database import Database, Transactions


@contextmanager
def import_turn(database: Database) -> Iterator[tuple[Transactions, int]]:
    """Yields the way to write, and the last published number, with nothing stored above it."""
    with database.exclusive("import") as turn:
        with turn.read() as connection:
            published = last_published(connection)
        _discard_above(turn, published)
        yield turn, published


def _discard_above(turn: Transactions, published: int) -> None:
    """Clear what an import that never finished has left."""
    with turn.read() as connection:
        top = connection.scalar(sa.select(sa.func.max(transactions.c.number))) or 0
    while top > published:
        top = max(top - BATCH_ROWS, published)
        started = time.monotonic()
        with turn.write() as connection:
            connection.execute(transactions.delete().where(transactions.c.number > top))
        # SQLite's writers poll for the lock, and would never find it free between batches.
        time.sleep(time.monotonic() - started)
