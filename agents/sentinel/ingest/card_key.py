"""The key of the card tokens. Under another key, a card would be another account."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from agents.sentinel.ingest.errors import CardKeyMismatchError, CardKeyUnavailableError
from agents.sentinel.ingest.tables import card_key
from services.database import Database

_FILE = "card-tokens.key"
_KEY_BYTES = 32


def load_key(database: Database, home: Path) -> bytes:
    """From the data folder, apart from the tokens. Servers with no such file share one."""
    path = home / _FILE
    try:
        if database.is_postgresql:
            return _agreed(database, path.read_bytes() if path.exists() else None)
        if not path.exists():
            _create(path)
        return path.read_bytes()
    except OSError:
        raise CardKeyUnavailableError from None


def _agreed(database: Database, own: bytes | None) -> bytes:
    """The first server to meet a card decides. A key that came from a file is never stored."""
    with database.write("aml_card_key") as connection:
        agreed = connection.execute(card_key.select()).first()
        if agreed is None:
            key = own or secrets.token_bytes(_KEY_BYTES)
            row = {"fingerprint": _fingerprint(key), "secret": None if own else key}
            connection.execute(card_key.insert(), row)
            return key
    key = agreed.secret or own or b""
    if _fingerprint(key) != agreed.fingerprint:
        raise CardKeyMismatchError
    return key


def _fingerprint(key: bytes) -> str:
    return hmac.digest(key, b"fingerprint", "sha256").hex()


def _create(path: Path) -> None:
    """Of two processes that do this at once, both read the first one's key."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, buffering=0) as draft:
        draft.write(secrets.token_bytes(_KEY_BYTES))
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
