"""SQLite, for the processes of one machine."""

import math
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.pool import ConnectionPoolEntry

from services.database.backend import BUSY_SECONDS, Connect, Rows
from services.database.errors import DatabaseDamagedError, LockBusyError, unavailable
from services.database.sqlite_file import SqliteFile
from services.database.values import replace_unstorable_text

_ROWS_A_STATEMENT = 500
"""Quicker than a statement a row, and within SQLite's 32,766 parameters."""


class SQLite:
    def __init__(self, url: sa.URL) -> None:
        self.engine = sa.create_engine(
            url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS}
        )
        self.file = SqliteFile(Path(str(url.database)), DatabaseDamagedError)
        sa.event.listen(self.engine, "connect", _configure)
        sa.event.listen(self.engine, "begin", _begin)
        replace_unstorable_text(self.engine)
        _shed_read_only_connections(self.engine)
        _stop_at_damage(self.engine, self.file)

    def begin_read(self, connection: sa.Connection) -> None:
        connection.begin()

    def begin_write(self, connection: sa.Connection, lock: str | None) -> None:
        connection.execution_options(writes=True).begin()

    def insert_rows(
        self, connection: sa.Connection, table: str, columns: Sequence[str], rows: Rows
    ) -> None:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            values = ", ".join([f"({marks})"] * len(some))
            statement = f"INSERT INTO {table} ({names}) VALUES {values}"
            connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))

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


def _stop_at_damage(engine: sa.Engine, file: SqliteFile) -> None:
    @sa.event.listens_for(engine, "do_connect", named=True)
    def connect(cargs: Sequence[Any], cparams: dict[str, Any], **_: object) -> sqlite3.Connection:
        return file.connect(*cargs, **cparams)

    sa.event.listen(engine, "checkout", lambda *_: file.check())
    sa.event.listen(
        engine, "handle_error", lambda failed: file.raise_if_damage(failed.original_exception)
    )


def _shed_read_only_connections(engine: sa.Engine) -> None:
    """SQLite opens an unwritable file for reading alone, and never tries again."""
    files = [Path(f"{engine.url.database}{suffix}") for suffix in ("", "-wal", "-shm")]

    @sa.event.listens_for(engine, "do_connect")
    def note(_dialect: object, record: ConnectionPoolEntry, *_: object) -> None:
        record.info["read_only"] = any(f.exists() and not os.access(f, os.W_OK) for f in files)

    @sa.event.listens_for(engine, "checkin")
    def shed(_connection: object, record: ConnectionPoolEntry) -> None:
        if record.info.get("read_only"):
            record.invalidate()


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
