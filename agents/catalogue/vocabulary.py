"""The fixed choices that describe a card and its holder, and their names on screen."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from services.language import Text, _
from services.runtime.lazy import once
from services.text.words import spaced_words, words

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

    @once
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


class Period(StrEnum):
    """How often a cap or an allowance starts again."""

    MONTH = "month"
    STATEMENT_CYCLE = "statement_cycle"
    QUARTER = "quarter"
    STATEMENT_QUARTER = "statement_quarter"
    HALF_YEAR = "half_year"
    YEAR = "year"
    SEVERAL_YEARS = "several_years"
    ONCE = "once"

    @property
    def months(self) -> int | None:
        """None for what does not come round within a year."""
        return _MONTHS.get(self)


_MONTHS = {
    Period.MONTH: 1,
    Period.STATEMENT_CYCLE: 1,
    Period.QUARTER: 3,
    Period.STATEMENT_QUARTER: 3,
    Period.HALF_YEAR: 6,
    Period.YEAR: 12,
}


def market_code(value: object) -> object:
    """An ISO country code from a code in any case, or from a common name."""
    if not isinstance(value, str):
        return value
    return _COUNTRIES.get(spaced_words(value), value.strip().upper())


Market = Annotated[str, Field(pattern="^[A-Z]{2}$"), BeforeValidator(market_code)]


def is_given(value: object) -> bool:
    return value is not None and bool(str(value).strip())
