"""How the database's failures are reported. A driver's own message may hold a path or a secret."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from services.errors import DamagedFileError, PayanError
from services.language import Text, _

logger = logging.getLogger(__name__)

_FAULTS_OF_OURS = (exc.IntegrityError, exc.DataError, exc.ProgrammingError)


class DatabaseUnavailableError(PayanError):
    code = "DATABASE_UNAVAILABLE"
    status = 503
    text = _("The database cannot be used just now. Please try again.")


class DatabaseDamagedError(DamagedFileError, DatabaseUnavailableError):
    remedy = _("Then restore a backup, or start Payan with an empty database.")


class LockBusyError(Exception):
    """Another holder kept a lock for longer than the caller would wait."""


def misconfigured(advice: str) -> DatabaseUnavailableError:
    """For what only the operator can put right."""
    logger.error("The database failed: %s", advice)
    return DatabaseUnavailableError(Text(advice))


def missing_drivers() -> DatabaseUnavailableError:
    return misconfigured(
        "PAYAN_DATABASE_URL needs the PostgreSQL drivers. Install Payan with its `servers` extra:"
        " python3 install.py servers"
    )


def unavailable(error: Exception) -> DatabaseUnavailableError:
    cause = getattr(error, "orig", None) or error
    kind = getattr(cause, "sqlite_errorname", type(cause).__name__)
    logger.error("The database failed with %s", kind)
    return DatabaseUnavailableError()


@contextmanager
def reporting_outages() -> Iterator[None]:
    try:
        yield
    except _FAULTS_OF_OURS:
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise unavailable(error) from None
