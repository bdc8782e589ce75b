"""Conversations in PostgreSQL, for any number of servers."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, cast

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver

from agents.assistant.checkpoints.interface import WAIT_SECONDS, ConversationBusyError, Thread
from services.clock import Clock
from services.database import Database, LockBusyError, unavailable

Connection = psycopg.Connection[Any]

_EXPIRIES = """
CREATE TABLE IF NOT EXISTS checkpoint_expiries (
    thread_id TEXT PRIMARY KEY, due TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS checkpoint_expiries_due ON checkpoint_expiries (due);
"""
# Rows that another server is already deleting are left to it.
_EXPIRED = "SELECT thread_id FROM checkpoint_expiries WHERE due <= %s FOR UPDATE SKIP LOCKED"


class PostgresCheckpoints:
    """A turn is saved on the connection that holds its lock, so one that lost it saves nothing."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._has_tables = False

    @contextmanager
    def hold(self, thread_id: str) -> Iterator[Thread]:
        self._make_tables()
        with self._holding(f"conversation {thread_id}") as connection:
            with connection.transaction():
                _forget(connection, [id for (id,) in connection.execute(_EXPIRED, [self._clock()])])
            yield _Thread(thread_id, connection)

    def check(self) -> None:
        """The database's own check covers them."""

    def _make_tables(self) -> None:
        """Not an Alembic revision: LangGraph has its own, which cannot run in a transaction."""
        if not self._has_tables:
            with self._holding("conversation tables") as connection:
                PostgresSaver(connection).setup()
                connection.execute(_EXPIRIES)
            self._has_tables = True

    @contextmanager
    def _holding(self, lock: str) -> Iterator[Connection]:
        try:
            with self._database.exclusive(lock, WAIT_SECONDS) as held, held.connect() as connection:
                yield cast(Connection, connection.connection.driver_connection)
        except LockBusyError:
            raise ConversationBusyError from None
        except psycopg.Error as error:
            raise unavailable(error) from None


class _Thread:
    def __init__(self, id: str, connection: Connection) -> None:
        self.id = id
        self.saver = PostgresSaver(connection)
        self._connection = connection

    def expire_at(self, due: datetime) -> None:
        self._connection.execute(
            "INSERT INTO checkpoint_expiries VALUES (%s, %s)"
            " ON CONFLICT (thread_id) DO UPDATE SET due = EXCLUDED.due",
            [self.id, due],
        )

    def keep_latest(self) -> None:
        self.saver.prune([self.id])

    def erase(self) -> None:
        with self._connection.transaction():
            _forget(self._connection, [self.id])


def _forget(connection: Connection, thread_ids: list[str]) -> None:
    if thread_ids:
        connection.execute(
            "DELETE FROM checkpoint_expiries WHERE thread_id = ANY(%s)", [thread_ids]
        )
        PostgresSaver(connection).prune(thread_ids, strategy="delete")
