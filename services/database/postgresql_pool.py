"""Connections to PostgreSQL that fail within seconds when it is gone, and return when it does."""

import re
import selectors
from collections.abc import Sequence
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.pq import ExecStatus
from sqlalchemy import exc

from services.database.backend import BUSY_SECONDS
from services.database.errors import misconfigured, unavailable
from services.database.values import replace_unstorable_text
from services.runtime.circuit_breaker import Breaker

CONNECTIONS = 10
_ANSWER_SECONDS = 3

# The URL's own options win over these.
_CLIENT = {
    "application_name": "payan",
    "connect_timeout": str(_ANSWER_SECONDS),
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
# With keepalives of its own, the database frees the locks of a server that lost its power.
_SESSION = (
    f"SET lock_timeout = '{BUSY_SECONDS}s'; SET tcp_keepalives_idle = 15;"
    " SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
# libpq gives no code for a failure to connect, only words.
_ADVICE = {
    "password|authentication|pg_hba|role .* (does not exist|is not permitted)": (
        "PostgreSQL refused the sign-in. Check the user and the password in PAYAN_DATABASE_URL,"
        " and pg_hba.conf."
    ),
    "database .* does not exist": (
        "The database that PAYAN_DATABASE_URL names does not exist. Create it with createdb."
    ),
    "invalid (connection option|.* value)|bad value": (
        "PAYAN_DATABASE_URL has an option that libpq does not accept. Check what follows the ?."
    ),
    "too many (clients|connections)|connection slots": (
        f"PostgreSQL has no connection to spare. Allow {2 * CONNECTIONS} for each server in"
        " max_connections, or try again."
    ),
    "certificate|does not support SSL": (
        "TLS to PostgreSQL could not be set up. Check sslmode and sslrootcert in"
        " PAYAN_DATABASE_URL."
    ),
}
_WRONG_ENCODING = "The database cannot hold Tamil or Hindi. Create it with --encoding=UTF8."


def pooled_engine(url: sa.URL, breaker: Breaker) -> sa.Engine:
    engine = sa.create_engine(
        url.set(query={**_CLIENT, **url.query, "client_encoding": "utf8"}),
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS,
        pool_use_lifo=True,
    )

    @sa.event.listens_for(engine, "do_connect", named=True)
    def connect(cargs: Sequence[Any], cparams: dict[str, Any], **_: object) -> psycopg.Connection:
        try:
            with breaker.attempt():
                return _prepared(psycopg.connect(*cargs, **cparams, autocommit=True))
        except (psycopg.Error, TimeoutError) as error:
            for words, advice in _ADVICE.items():
                if re.search(words, str(error)):
                    raise misconfigured(advice) from None
            raise unavailable(error) from None

    sa.event.listen(engine, "checkout", _ping)
    replace_unstorable_text(engine)
    return engine


def _prepared(connection: psycopg.Connection) -> psycopg.Connection:
    # SQL_ASCII keeps whatever bytes it is given.
    if connection.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
        connection.close()
        raise misconfigured(_WRONG_ENCODING)
    connection.execute(_SESSION)
    return connection


def _ping(connection: psycopg.Connection, *_: object) -> None:
    """SQLAlchemy's own pre-ping would wait for ever on a database that hangs."""
    try:
        if _answers(connection):
            return
    except psycopg.Error:
        pass
    raise exc.InvalidatePoolError


def _answers(connection: psycopg.Connection) -> bool:
    link = connection.pgconn
    link.send_query(b"")
    with selectors.DefaultSelector() as selector:
        selector.register(link.socket, selectors.EVENT_READ)
        while link.is_busy():
            if not selector.select(_ANSWER_SECONDS):
                return False
            link.consume_input()
    return [result.status for result in iter(link.get_result, None)] == [ExecStatus.EMPTY_QUERY]
