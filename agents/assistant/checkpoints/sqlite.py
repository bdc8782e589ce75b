"""Conversations in the data folder, for the processes of one machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver

from agents.assistant.checkpoints.interface import (
    WAIT_SECONDS,
    ConversationBusyError,
    ConversationsDamagedError,
    ConversationsUnavailableError,
    Thread,
)
from services.clock import Clock
from services.database import SqliteFile
from services.runtime.lazy import once


class SqliteCheckpoints:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self._folder = folder
        self._clock = clock
        self._file = SqliteFile(folder / "checkpoints.db", ConversationsDamagedError)

    @contextmanager
    def hold(self, thread_id: str) -> Iterator[Thread]:
        # File locks hold across processes. Threads share 256 of them, so that none needs removing.
        lock = FileLock(self._folder / "locks" / thread_id[:2], timeout=WAIT_SECONDS)
        try:
            self._file.check()
            self._forget_expired()
            with lock.acquire(poll_interval=0.005):
                yield _Thread(thread_id, self._saver)
        except Timeout:
            raise ConversationBusyError from None
        except _UnreadableCheckpointError:
            raise self._file.condemn() from None
        except (sqlite3.Error, OSError) as error:
            self._file.raise_if_damage(error)
            raise ConversationsUnavailableError from error

    def check(self) -> None:
        self._file.scan()

    def _forget_expired(self) -> None:
        now = (self._clock().timestamp(),)
        with self._saver.cursor() as cursor:
            if not cursor.execute("SELECT 1 FROM expiries WHERE due <= ? LIMIT 1", now).fetchall():
                return
        # Chosen again under the write lock, since a turn may have renewed one meanwhile.
        _forget(self._saver, "SELECT thread_id FROM expiries WHERE due <= ?", now)

    @once
    def _saver(self) -> SqliteSaver:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = self._file.connect(self._file.path, check_same_thread=False)
        saver = _Saver(connection)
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
        """LangGraph's SQLite saver cannot prune, so the last checkpoint is saved afresh."""
        config: RunnableConfig = {"configurable": {"thread_id": self.id, "checkpoint_ns": ""}}
        with _transaction(self.saver) as saver:
            latest = saver.get_tuple(config)
            saver.delete_thread(self.id)
            if latest:
                versions = latest.checkpoint["channel_versions"]
                saver.put(config, latest.checkpoint, latest.metadata, versions)

    def erase(self) -> None:
        _forget(self.saver, "SELECT ?", (self.id,))


class _UnreadableCheckpointError(Exception):
    """SQLite has no checksums, so damage within a row shows only when the row is decoded."""


class _Saver(SqliteSaver):
    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        try:
            return super().get_tuple(config)
        except (ValueError, NotImplementedError):
            raise _UnreadableCheckpointError from None


class _UncommittedSaver(_Saver):
    """Works within the transaction of another saver, which has made the tables."""

    def setup(self) -> None:
        pass

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        with super().cursor(transaction=False) as cursor:
            yield cursor


@contextmanager
def _transaction(saver: SqliteSaver) -> Iterator[SqliteSaver]:
    """A saver whose calls all take effect, or none. LangGraph's own commits after each."""
    with saver.cursor() as cursor, cursor.connection as connection:
        cursor.execute("BEGIN IMMEDIATE")
        yield _UncommittedSaver(connection)


def _forget(shared: SqliteSaver, threads: str, parameters: tuple[object]) -> None:
    """Overwrite the threads that a query selects, and empty the log, which has copies."""
    with _transaction(shared) as saver:
        for (thread_id,) in saver.conn.execute(threads, parameters).fetchall():
            saver.delete_thread(thread_id)
            saver.conn.execute("DELETE FROM expiries WHERE thread_id = ?", (thread_id,))
    with shared.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
