"""Where conversations are kept: a LangGraph checkpointer that forgets."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock, Timeout
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite import SqliteSaver

from services import limits
from services.clock import Clock
from services.errors import PayanError
from services.language import _
from services.once import once
from services.settings import Settings

_WAIT_SECONDS = 60


class ConversationBusyError(PayanError):
    code = "CONVERSATION_BUSY"
    status = 409
    text = _("I am still working on your last message. Please try again in a moment.")


class ConversationsUnavailableError(PayanError):
    code = "CONVERSATIONS_UNAVAILABLE"
    status = 503
    text = _("The conversation could not be read or saved. Please try again.")


class Checkpoints(Protocol):
    """A checkpointer, and the housekeeping that LangGraph leaves to its users."""

    @property
    def saver(self) -> BaseCheckpointSaver[Any]: ...

    def hold(self, thread: str) -> AbstractContextManager[None]:
        """Have the thread to oneself, with everything that has expired already gone."""

    def keep_latest(self, thread: str) -> None:
        """Drop all but the thread's last checkpoint, and put off its expiry."""

    def erase(self, thread: str) -> None: ...


def open_checkpoints(settings: Settings, clock: Clock) -> Checkpoints:
    return SqliteCheckpoints(settings.home / "conversations", clock)


def thread_of(customer_id: str, session_id: str) -> str:
    """Two customers who choose one session id get two threads, and neither id is stored."""
    return hashlib.sha256(json.dumps([customer_id, session_id]).encode()).hexdigest()


class SqliteCheckpoints:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self._folder = folder
        self._clock = clock

    @once
    def saver(self) -> SqliteSaver:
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

    @contextmanager
    def hold(self, thread: str) -> Iterator[None]:
        # File locks hold across processes. Threads share 256 of them, so that none needs removing.
        lock = FileLock(self._folder / "locks" / thread[:2], timeout=_WAIT_SECONDS)
        try:
            self._forget("SELECT thread_id FROM expiries WHERE due <= ?", self._clock().timestamp())
            with lock.acquire(poll_interval=0.005):
                yield
        except Timeout:
            raise ConversationBusyError from None
        except (sqlite3.Error, OSError) as error:
            raise ConversationsUnavailableError from error

    def keep_latest(self, thread: str) -> None:
        due = self._clock() + timedelta(hours=limits.CONVERSATION_HOURS)
        with self.saver.cursor() as cursor:
            cursor.execute("DELETE FROM writes WHERE thread_id = ?", (thread,))
            cursor.execute(
                "DELETE FROM checkpoints WHERE thread_id = :thread AND checkpoint_id <"
                " (SELECT MAX(checkpoint_id) FROM checkpoints WHERE thread_id = :thread)",
                {"thread": thread},
            )
            cursor.execute("REPLACE INTO expiries VALUES (?, ?)", (thread, due.timestamp()))

    def erase(self, thread: str) -> None:
        self._forget("SELECT ?", thread)

    def _forget(self, threads: str, parameter: object) -> None:
        """Overwrite the threads that a query selects, and empty the log, which has copies."""
        with self.saver.cursor() as cursor:
            if not cursor.execute(threads, (parameter,)).fetchall():
                return
            for table in ("checkpoints", "writes", "expiries"):
                cursor.execute(f"DELETE FROM {table} WHERE thread_id IN ({threads})", (parameter,))
            cursor.connection.commit()
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
