"""Makes random tokens, and the digests that are stored in their place."""

import hashlib
import secrets
from string import ascii_letters, ascii_lowercase

# Letters only: a run of digits could be taken for a card number, and masked.


def new_secret() -> str:
    return "payan_" + "".join(secrets.choice(ascii_letters) for _ in range(45))


def new_id() -> str:
    return "".join(secrets.choice(ascii_lowercase) for _ in range(10))


def digest(secret: str) -> str:
    """A secret has 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()
