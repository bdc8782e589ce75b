"""Conversations in the data folder, for the processes of one machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from langgraph.checkpoint.sqlite import SqliteSaver

from agents.assistant.checkpoints.interface import (
    WAIT_SECONDS,
    ConversationBusyError,
    ConversationsUnavailableError,
    Thread,
)
from services.clock import Clock
from services.runtime.lazy import once


class SqliteCheckpoints:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self._folder = folder
        self._clock = clock

    @contextmanager
    def hold(self, thread_id: str) -> Iterator[Thread]:
        # File locks hold across processes. Threads share 256 of them, so that none needs removing.
        lock = FileLock(self._folder / "locks" / thread_id[:2], timeout=WAIT_SECONDS)
        try:
            now = self._clock().timestamp()
            _forget(self._saver, "SELECT thread_id FROM expiries WHERE due <= ?", now)
            with lock.acquire(poll_interval=0.005):
                yield _Thread(thread_id, self._saver)
        except Timeout:
            raise ConversationBusyError from None
        except (sqlite3.Error, OSError) as error:
            raise ConversationsUnavailableError from error

    @once
    def _saver(self) -> SqliteSaver:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(self._folder / "checkpoints.db", check_same_thread=False)
        saver = SqliteSaver(connection)
        # Changing to WAL does not wait for another process that is doing the same.
        with FileLock(self._folder / "setup.lock"), saver.cursor() as cursor:
            cursor.executescript(
                """
                PRAGMA secure_delete = ON;
                PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS expiries (thread_id TEXT PRIMARY KEY, due REAL NOT NULL);
                CREATE INDEX IF NOT EXISTS expiries_due ON expiries (due);
                """
            )
        return saver


@dataclass(frozen=True)
class _Thread:
    id: str
    saver: SqliteSaver

    def expire_at(self, due: datetime) -> None:
        with self.saver.cursor() as cursor:
            cursor.execute("REPLACE INTO expiries VALUES (?, ?)", (self.id, due.timestamp()))

    def keep_latest(self) -> None:
        with self.saver.cursor() as cursor:
            cursor.execute("DELETE FROM writes WHERE thread_id = ?", (self.id,))
            cursor.execute(
                "DELETE FROM checkpoints WHERE thread_id = :thread AND checkpoint_id <"
                " (SELECT MAX(checkpoint_id) FROM checkpoints WHERE thread_id = :thread)",
                {"thread": self.id},
            )

    def erase(self) -> None:
        _forget(self.saver, "SELECT ?", self.id)


def _forget(saver: SqliteSaver, threads: str, parameter: object) -> None:
    """Overwrite the threads that a query selects, and empty the log, which has copies."""
    with saver.cursor() as cursor:
        if not cursor.execute(threads, (parameter,)).fetchall():
            return
        for table in ("checkpoints", "writes", "expiries"):
            cursor.execute(f"DELETE FROM {table} WHERE thread_id IN ({threads})", (parameter,))
        cursor.connection.commit()
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
