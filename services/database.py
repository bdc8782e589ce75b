"""The one SQL database that every area shares: SQLite in the data folder, unless told otherwise."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from zlib import crc32

import sqlalchemy as sa
from alembic.util import CommandError
from sqlalchemy import exc

from services.errors import PayanError
from services.language import _
from services.migrations import upgrade
from services.once import once
from services.settings import Settings

logger = logging.getLogger(__name__)

_BUSY_SECONDS = 15
_FAULTS_OF_OURS = (exc.IntegrityError, exc.DataError, exc.ProgrammingError)


class DatabaseUnavailableError(PayanError):
    code = "DATABASE_UNAVAILABLE"
    status = 503
    text = _("The database cannot be used just now. Please try again.")


class UtcDateTime(sa.TypeDecorator[datetime]):
    """Aware in Python and UTC in the table, since SQLite forgets time zones."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Database:
    """Connects and migrates on first use. A first use that fails is tried again by the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @once
    def engine(self) -> sa.Engine:
        try:
            engine = _create_engine(self._url())
            with _writing(engine, lock="migrations") as connection:
                upgrade(connection)
        except (exc.SQLAlchemyError, CommandError, ImportError, OSError, ValueError) as error:
            raise _unavailable(error) from None
        return engine

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A transaction that never commits, and that no writer holds up."""
        with _reporting_outages(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[sa.Connection]:
        """A transaction that commits unless the block raises. Do not nest them.

        SQLite runs one at a time. On PostgreSQL, those that name the same `lock` do.
        """
        with _reporting_outages(), _writing(self.engine, lock) as connection:
            yield connection

    def _url(self) -> sa.URL:
        if self._settings.database_url:
            return sa.make_url(self._settings.database_url.get_secret_value())
        self._settings.home.mkdir(parents=True, exist_ok=True)
        return sa.URL.create("sqlite", database=str(self._settings.home / "payan.db"))


def _create_engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() != "sqlite":
        return sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)
    if url.database in (None, "", ":memory:"):
        raise ValueError("Each thread would get an empty database of its own.")
    engine = sa.create_engine(url, hide_parameters=True, connect_args={"timeout": _BUSY_SECONDS})
    sa.event.listen(engine, "connect", _configure_sqlite)
    sa.event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN skips reads and schema changes.
    _switch_to_wal(connection)
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """When two processes make the switch at once, SQLite fails one without its usual wait."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _begin_sqlite(connection: sa.Connection) -> None:
    # A deferred transaction that reads and then writes fails if another wrote in between.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


@contextmanager
def _writing(engine: sa.Engine, lock: str | None) -> Iterator[sa.Connection]:
    with engine.connect() as connection, connection.execution_options(writes=True).begin():
        if lock and engine.dialect.name == "postgresql":
            key = sa.cast(crc32(lock.encode()), sa.BigInteger)
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))
        yield connection


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except _FAULTS_OF_OURS:
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise _unavailable(error) from None


def _unavailable(error: Exception) -> DatabaseUnavailableError:
    """Logs only the kind of failure: its message may hold a path or a password."""
    kind = getattr(getattr(error, "orig", None), "sqlite_errorname", type(error).__name__)
    logger.error("The database failed with %s", kind)
    return DatabaseUnavailableError()
