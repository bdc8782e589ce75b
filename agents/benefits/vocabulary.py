"""The fixed choices that describe a card and its holder, and their names on screen."""

from enum import StrEnum
from functools import cached_property
from typing import Self

from services.language import Text, _
from services.names import words

_SYNONYMS = {
    "traditional": "classic",
    "traveller": "traveler",
    "travellers": "traveler",
    "travelers": "traveler",
    "travel": "traveler",
    "traveling": "traveler",
    "travelling": "traveler",
    "students": "student",
    "families": "family",
}
_COUNTRIES = {"india": "IN", "ind": "IN", "usa": "US", "united states": "US", "uk": "GB"}


class Choice(StrEnum):
    @classmethod
    def named(cls, text: str) -> Self | None:
        """Accept any case, a synonym, and "Visa Gold card" for Gold."""
        said = " ".join(word for word in words(text) if word not in ("visa", "card"))
        said = _SYNONYMS.get(said, said)
        return next((choice for choice in cls if choice.casefold() == said), None)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls.named(value) if isinstance(value, str) else None


class Tier(Choice):
    """In rising order."""

    CLASSIC = "Classic"
    GOLD = "Gold"
    PLATINUM = "Platinum"
    SIGNATURE = "Signature"
    INFINITE = "Infinite"

    @cached_property
    def rank(self) -> int:
        return list(Tier).index(self)


class CardType(Choice):
    DEBIT = "debit"
    CREDIT = "credit"
    PREPAID = "prepaid"

    @property
    def label(self) -> Text:
        return {"debit": _("Debit"), "credit": _("Credit"), "prepaid": _("Prepaid")}[self]


class Lifestyle(Choice):
    """The request's `user_context`."""

    STUDENT = "student"
    TRAVELER = "traveler"
    FAMILY = "family"

    @property
    def label(self) -> Text:
        return {"student": _("Student"), "traveler": _("Traveler"), "family": _("Family")}[self]


def market_code(value: object) -> object:
    """An ISO country code from a code in any case, or from a common name."""
    if not isinstance(value, str):
        return value
    return _COUNTRIES.get(" ".join(words(value)), value.strip().upper())
