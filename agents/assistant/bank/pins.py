"""Hashes PINs, and counts wrong tries."""

import hashlib
import hmac
import secrets
import threading
from datetime import timedelta

import sqlalchemy as sa

from agents.assistant.bank.errors import InvalidPinError, PinLockedError, WrongPinError
from agents.assistant.bank.tables import customers
from agents.assistant.bank.visit import Visit
from services import bounds

_COST = (2**14, 8, 1)
"""scrypt's N, r and p. They are stored with each hash, so they can be raised."""

# A hash takes 16 MB, and a server has dozens of threads.
_hashing = threading.BoundedSemaphore(2)


def hash_pin(pin: str) -> str:
    salt = secrets.token_bytes(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(pin, salt, *_COST)])


def matches(pin: str, stored: str) -> bool:
    """Digits of any script count. What cannot be a PIN raises, and so costs no try."""
    pin = pin.strip()
    if not pin.isdecimal() or len(pin) not in (4, 6):
        raise InvalidPinError
    _scheme, n, r, p, salt, digest = stored.split("$")
    digits = "".join(str(int(digit)) for digit in pin)
    return hmac.compare_digest(_scrypt(digits, bytes.fromhex(salt), int(n), int(r), int(p)), digest)


def stored_hash(visit: Visit) -> str:
    query = sa.select(customers.c.pin_hash).where(customers.c.id == visit.customer.id)
    return str(visit.connection.execute(query).scalar_one())


def lock(visit: Visit) -> PinLockedError | None:
    query = sa.select(customers.c.locked_until).where(customers.c.id == visit.customer.id)
    until = visit.connection.scalar(query)
    return PinLockedError(until, visit.now) if until and visit.now < until else None


def record_try(visit: Visit, right: bool) -> WrongPinError | PinLockedError | None:
    """Returns the refusal, because raising it here would roll the count back.

    Tries pass through one at a time, and while locked a right PIN gets the same answer as a
    wrong one. So guesses sent together learn no more than guesses sent in turn.
    """
    if locked := lock(visit):
        return locked
    theirs = customers.c.id == visit.customer.id
    row = visit.connection.execute(sa.select(customers).where(theirs)).one()
    update = customers.update().where(theirs)
    wrong = 0 if right else row.wrong_pins + 1
    if wrong >= bounds.PIN_TRIES:
        until = visit.now + timedelta(minutes=bounds.PIN_LOCK_MINUTES)
        visit.connection.execute(update.values(wrong_pins=0, locked_until=until))
        return PinLockedError(until, visit.now)
    visit.connection.execute(update.values(wrong_pins=wrong, locked_until=None))
    return None if right else WrongPinError(bounds.PIN_TRIES - wrong)


def _scrypt(pin: str, salt: bytes, n: int, r: int, p: int) -> str:
    with _hashing:
        return hashlib.scrypt(pin.encode(), salt=salt, n=n, r=r, p=p, maxmem=256 * n * r).hex()
