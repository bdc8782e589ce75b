"""Stand-ins for card numbers, so that money can be followed without keeping them."""

import hmac
import re
from collections.abc import Callable
from functools import cached_property

from services.card_numbers import ascii_digits, contains_card_number

# Long runs of digits in an IBAN or a UUID look like a card number now and then.
_NO_CARD = re.compile(
    r"[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
)
_SHORTEST_CARD = 13
_AS_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")


class CardTokens:
    """Keyed, as card numbers are few enough to try them all."""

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

    @cached_property
    def _key(self) -> bytes:
        return self._load_key()


def _is_other_identifier(text: str) -> bool:
    """A card number behind two letters has an IBAN's shape, but seldom its checksum."""
    if not _NO_CARD.fullmatch(text):
        return False
    if "-" in text:
        return True
    rotated = (text[4:] + text[:4]).replace(" ", "")
    return int("".join(str(int(character, 36)) for character in rotated)) % 97 == 1
