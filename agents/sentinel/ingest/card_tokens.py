"""Stand-ins for card numbers, so that money can be followed without keeping them."""

import hmac
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from stdnum.iso7064 import mod_97_10

from agents.sentinel.ingest.errors import CardKeyMismatchError, CardKeyUnavailableError
from agents.sentinel.ingest.tables import card_key
from services.database import Database
from services.runtime.lazy import once
from services.safety.card_numbers import contains_card_number
from services.text.words import ascii_digits

# Long runs of digits in an IBAN or a UUID look like a card number now and then.
_NO_CARD = re.compile(
    r"[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
)
_SHORTEST_CARD = 13
_AS_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")
_KEY_FILE = "card-tokens.key"
_KEY_BYTES = 32


class CardTokens:
    """Keyed, as card numbers are few enough to try them all.

    Under another key, a card would be another account.
    """

    def __init__(self, load_key: Callable[[], bytes]) -> None:
        self._load_key = load_key

    def conceal(self, identifier: str) -> str:
        if len(identifier) < _SHORTEST_CARD or _is_other_identifier(identifier):
            return identifier
        if not contains_card_number(identifier):
            return identifier
        digits = re.sub("[^0-9]", "", ascii_digits(identifier))
        token = hmac.digest(self._key, digits.encode(), "sha256").hex()[:16]
        return f"card-{token.translate(_AS_LETTERS)}-{digits[-4:]}"

    @once
    def _key(self) -> bytes:
        return self._load_key()


def _is_other_identifier(text: str) -> bool:
    """A card number behind two letters has an IBAN's shape, but seldom its checksum."""
    if not _NO_CARD.fullmatch(text):
        return False
    if "-" in text:
        return True
    # The checksum alone: `stdnum.iban` would also refuse countries that its registry lacks.
    return mod_97_10.is_valid((text[4:] + text[:4]).replace(" ", ""))


def load_key(database: Database, home: Path) -> bytes:
    """From the data folder, apart from the tokens. Servers with no such file share one."""
    path = home / _KEY_FILE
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
