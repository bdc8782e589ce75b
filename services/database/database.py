"""Transactions and locks that behave alike on either back end."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import sqlalchemy as sa
from alembic.util import CommandError
from sqlalchemy import exc

from services.database.backend import Backend, Connect, Rows
from services.database.errors import misconfigured, missing_drivers, reporting_outages, unavailable
from services.database.migrations import upgrade
from services.database.sqlite import SQLite
from services.runtime.lazy import once
from services.settings import Settings

_INSUFFICIENT_PRIVILEGE = "42501"
_NOT_OWNER = "The user in PAYAN_DATABASE_URL may not create tables. Make it the database's owner."
_TOO_NEW = "The database was made by a newer Payan. Upgrade Payan, or restore an older backup."


_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
_MALFORMED = (
    f"PAYAN_DATABASE_URL is not a valid URL. Write it as {_FORM}, with any @ or % in the password"
    " as %40 or %25."
)
_OTHER_KIND = f"PAYAN_DATABASE_URL names neither PostgreSQL nor SQLite. Write it as {_FORM}."
_IN_MEMORY = (
    "PAYAN_DATABASE_URL names no SQLite file, so nothing would be kept. Write it as sqlite:///PATH."
)


class Transactions:
    """`Database.read` and `write`, on the connections that `connect` gives."""

    def __init__(self, backend: Backend, connect: Connect) -> None:
        self._backend = backend
        self.connect = connect

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with reporting_outages(), self.connect() as connection:
            self._backend.begin_read(connection)
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[sa.Connection]:
        with reporting_outages(), self.connect() as connection:
            try:
                self._backend.begin_write(connection, lock)
                yield connection
                connection.commit()
            finally:
                connection.rollback()

    def insert_rows(self, table: sa.Table, columns: Sequence[str], rows: Rows) -> None:
        """One write, straight to the driver: SQLAlchemy would double the time it takes."""
        with self.write() as connection:
            self._backend.insert_rows(connection, table.name, columns, rows)


class Database:
    """Connects and migrates on first use. A first use that fails is tried again by the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def is_postgresql(self) -> bool:
        return self._url.get_backend_name() == "postgresql"

    @property
    def engine(self) -> sa.Engine:
        return self._migrated.engine

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A transaction that sees one moment, never commits, and is held up by no writer."""
        with Transactions(self._migrated, self.engine.connect).read() as connection:
            yield connection

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[sa.Connection]:
        """A transaction that commits unless the block raises. Do not nest them.

        SQLite runs one at a time. On PostgreSQL, those that name the same `lock` do.
        """
        with Transactions(self._migrated, self.engine.connect).write(lock) as connection:
            yield connection

    @contextmanager
    def exclusive(self, name: str, patience: float = math.inf) -> Iterator[Transactions]:
        """Be the one holder of `name`, among all servers, for as long as the work takes.

        It holds up no other writer, and is released when its holder dies. Raises LockBusyError
        after `patience` seconds.
        """
        with reporting_outages(), self._migrated.exclusive(name, patience) as connect:
            yield Transactions(self._migrated, connect)

    def check(self) -> None:
        """Raise if the database cannot be read, or its file is found to be damaged."""
        with self.read() as connection:
            connection.exec_driver_sql("SELECT 1 FROM alembic_version").all()
        if isinstance(self._backend, SQLite):
            self._backend.file.scan()

    def close(self) -> None:
        """Let go of idle connections. A later use opens new ones."""
        if "_backend" in vars(self):
            self._backend.close()

    @once
    def _url(self) -> sa.URL:
        if self._settings.database_url:
            return parse_url(self._settings.database_url.get_secret_value())
        return sa.URL.create("sqlite", database=str(self._settings.home / "payan.db"))

    @once
    def _backend(self) -> Backend:
        if not self.is_postgresql:
            return SQLite(self._url)
        try:
            from services.database.postgresql import PostgreSQL
        except ImportError:
            raise missing_drivers() from None
        return PostgreSQL(self._url)

    @once
    def _migrated(self) -> Backend:
        try:
            if not self._settings.database_url:
                self._settings.home.mkdir(parents=True, exist_ok=True)
            backend = self._backend
            with Transactions(backend, backend.engine.connect).write("migrations") as connection:
                upgrade(connection)
        except CommandError:
            raise misconfigured(_TOO_NEW) from None
        except (exc.SQLAlchemyError, OSError, ValueError) as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) == _INSUFFICIENT_PRIVILEGE:
                raise misconfigured(_NOT_OWNER) from None
            raise unavailable(error) from None
        return backend


def parse_url(text: str) -> sa.URL:
    """Whichever PostgreSQL driver is named, or none, psycopg 3 is the one used."""
    try:
        url = sa.make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        raise misconfigured(_MALFORMED) from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise misconfigured(_IN_MEMORY)
        return url.set(drivername="sqlite")
    if kind not in ("postgres", "postgresql"):
        raise misconfigured(_OTHER_KIND)
    # The rest of a password with an @ in it would be sent to the name server as a host.
    if "@" in f"{url.host}{url.database}" or not 0 <= (url.port or 0) < 2**16:
        raise misconfigured(_MALFORMED)
    return url.set(drivername="postgresql+psycopg")
