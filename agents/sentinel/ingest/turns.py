"""Imports take turns, across threads and processes, without holding up other writers."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa
from filelock import FileLock

from agents.sentinel.ingest.tables import last_published, transactions
from agents.sentinel.ingest.upload import BATCH_ROWS
from services.database import Database


@contextmanager
def import_turn(database: Database) -> Iterator[int]:
    """Yields the last published number, with nothing stored above it."""
    with _lock(database):
        with database.read() as connection:
            published = last_published(connection)
        _discard_above(database, published)
        yield published


def _lock(database: Database) -> AbstractContextManager[object]:
    """Either kind is released when its holder dies, so there is no lease to wait out."""
    if database.engine.dialect.name == "sqlite":
        return FileLock(f"{database.engine.url.database}-import.lock")
    return database.write(lock="aml-import")


def _discard_above(database: Database, published: int) -> None:
    """Clear what an import that never finished has left."""
    with database.read() as connection:
        top = connection.scalar(sa.select(sa.func.max(transactions.c.number))) or 0
    while top > published:
        top = max(top - BATCH_ROWS, published)
        started = time.monotonic()
        with database.write() as connection:
            connection.execute(transactions.delete().where(transactions.c.number > top))
        # SQLite's writers poll for the lock, and would never find it free between batches.
        time.sleep(time.monotonic() - started)
