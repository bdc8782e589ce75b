"""SQLite, for the processes of one machine."""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from services.database.backend import BUSY_SECONDS, Connect
from services.database.errors import LockBusyError, unavailable
from services.database.values import replace_unstorable_text


class SQLite:
    def __init__(self, url: sa.URL) -> None:
        self.engine = sa.create_engine(
            url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS}
        )
        sa.event.listen(self.engine, "connect", _configure)
        sa.event.listen(self.engine, "begin", _begin)
        replace_unstorable_text(self.engine)

    def begin_read(self, connection: sa.Connection) -> None:
        connection.begin()

    def begin_write(self, connection: sa.Connection, lock: str | None) -> None:
        connection.execution_options(writes=True).begin()

    @contextmanager
    def exclusive(self, name: str, patience: float) -> Iterator[Connect]:
        lock = FileLock(f"{self.engine.url.database}-{name}.lock")
        try:
            held = lock.acquire(-1 if math.isinf(patience) else patience)
        except Timeout:
            raise LockBusyError from None
        except OSError as error:
            raise unavailable(error) from None
        with held:
            yield self.engine.connect

    def close(self) -> None:
        self.engine.dispose()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN skips reads and schema changes.
    _switch_to_wal(connection)
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """When two processes make the switch at once, SQLite fails one without its usual wait."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _begin(connection: sa.Connection) -> None:
    # A deferred transaction that reads and then writes fails if another wrote in between.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
