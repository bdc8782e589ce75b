"""Reads PAYAN_DATABASE_URL, and never quotes it."""

import sqlalchemy as sa
from sqlalchemy import exc

from services.database.errors import misconfigured

_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
_MALFORMED = (
    f"PAYAN_DATABASE_URL is not a valid URL. Write it as {_FORM}, with any @ or % in the password"
    " as %40 or %25."
)
_OTHER_KIND = f"PAYAN_DATABASE_URL names neither PostgreSQL nor SQLite. Write it as {_FORM}."
_IN_MEMORY = (
    "PAYAN_DATABASE_URL names no SQLite file, so nothing would be kept. Write it as sqlite:///PATH."
)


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
