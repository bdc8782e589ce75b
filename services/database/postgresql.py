"""PostgreSQL, for any number of servers."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import cast

import psycopg
import sqlalchemy as sa
from sqlalchemy import exc

from services.database.backend import Connect, Rows
from services.database.errors import LockBusyError
from services.database.postgresql_pool import pooled_engine
from services.runtime.circuit_breaker import Breaker

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.25


class PostgreSQL:
    def __init__(self, url: sa.URL) -> None:
        breaker = Breaker()
        self.engine = pooled_engine(url, breaker)
        # A lock's holder needs more connections, which a pool full of holders could never give.
        self._holders = pooled_engine(url, breaker)

    def begin_read(self, connection: sa.Connection) -> None:
        connection.execution_options(isolation_level="REPEATABLE READ").begin()

    def begin_write(self, connection: sa.Connection, lock: str | None) -> None:
        # At any stricter level, what the lock's last holder wrote would stay out of sight.
        connection.execution_options(isolation_level="READ COMMITTED").begin()
        if lock:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_key(lock))))

    def insert_rows(
        self, connection: sa.Connection, table: str, columns: Sequence[str], rows: Rows
    ) -> None:
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        driver = cast(psycopg.Connection, connection.connection.driver_connection)
        try:
            with driver.cursor() as cursor, cursor.copy(statement.encode()) as copy:
                for row in rows:
                    copy.write_row(row)
        except psycopg.Error as error:
            raise exc.DBAPIError.instance(statement, None, error, psycopg.Error) from None

    @contextmanager
    def exclusive(self, name: str, patience: float) -> Iterator[Connect]:
        """The work runs on the connection that has the lock, so it cannot outlive the lock.

        Outside a transaction, that connection commits each statement.
        """
        with self._holder_of(name, patience) as connection:
            try:
                yield lambda: nullcontext(connection)
            finally:
                _release(connection)

    def close(self) -> None:
        self.engine.dispose()
        self._holders.dispose()

    @contextmanager
    def _holder_of(self, name: str, patience: float) -> Iterator[sa.Connection]:
        """Polls, so that those who wait take no connection from those who could work."""
        deadline, pause = time.monotonic() + patience, _FIRST_PAUSE
        while True:
            with self._holders.connect() as connection:
                taken = connection.scalar(sa.select(sa.func.pg_try_advisory_lock(_key(name))))
                connection.commit()
                if taken:
                    yield connection
                    return
            if time.monotonic() >= deadline:
                raise LockBusyError
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)


def _release(connection: sa.Connection) -> None:
    if connection.invalidated:
        return
    try:
        connection.execute(sa.select(sa.func.pg_advisory_unlock_all()))
    except exc.SQLAlchemyError:
        connection.invalidate()  # Closing it frees the lock too.


def _key(name: str) -> sa.ColumnElement[int]:
    digest = hashlib.blake2b(name.encode(), digest_size=8).digest()
    return sa.literal(int.from_bytes(digest, signed=True), sa.BigInteger)
