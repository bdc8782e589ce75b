"""What a person asks the finder."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    SecretStr,
    model_validator,
)
from pydantic_core import PydanticCustomError

from agents.catalogue.budget import OwnSpend
from agents.catalogue.eligibility import Holder
from agents.catalogue.request_fields import Day, currencies_written, spent_amount
from agents.catalogue.spending import categories
from agents.catalogue.vocabulary import CardType, Lifestyle, Market, Tier, is_given
from services import bounds
from services.language import Language
from services.safety.card_numbers import HIDDEN, hide_card_numbers
from services.text.words import words

_HARMLESS_DIGITS = 3
"""Enough for a name such as Kotak 811, and too few for a group of a card number."""


def _without_card_digits(text: str | None) -> str | None:
    """Free text is embedded and traced, so it loses any digits that could be part of a card's.

    A number may be mistyped or masked in any way, and no search needs a long one.
    """
    text = hide_card_numbers(text or "").replace(HIDDEN, " ")
    numbered = sum(c.isdigit() for c in text) > _HARMLESS_DIGITS
    kept = (c if c.isprintable() and not (numbered and c.isdigit()) else " " for c in text)
    return " ".join("".join(kept).split()) or None


def _spend(value: object) -> OwnSpend | None:
    """A month's total, or amounts by category. Each may be written as people write amounts."""
    if not isinstance(value, Mapping):
        return None if value is None else spent_amount(value)
    amounts = {"_".join(words(str(name))): spent_amount(amount) for name, amount in value.items()}
    if amounts.keys() - categories().keys():
        listed = ", ".join(categories())
        raise PydanticCustomError("category", f"The categories are {listed}")
    return amounts or None


MonthlySpend = Annotated[Decimal | dict[str, Decimal] | None, BeforeValidator(_spend)]
Name = Annotated[
    str | None, Field(max_length=bounds.NAME_CHARS), AfterValidator(_without_card_digits)
]
Need = Annotated[
    str | None, Field(max_length=bounds.NEED_CHARS), AfterValidator(_without_card_digits)
]


class BenefitsRequest(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    card_number: SecretStr | None = None
    card_id: Annotated[str | None, Field(max_length=bounds.NAME_CHARS)] = None
    user_context: Lifestyle | None = None
    preferred_language: Language = Language.ENGLISH
    location: Name = None
    card_tier: Tier | None = None
    issuer: Name = None
    card_type: CardType | None = None
    card_name: Name = None
    market: Market = "IN"
    need: Need = None
    monthly_spend: MonthlySpend = None
    as_of: Day = Field(default_factory=date.today)
    _spend_currencies: set[str] = PrivateAttr(default_factory=set)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if is_given(value)}

    @model_validator(mode="wrap")
    @classmethod
    def _note_currencies(cls, fields: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        request = read(fields)
        request._spend_currencies |= currencies_written(fields)
        return request

    def spends_in(self, currency: str) -> bool:
        return self._spend_currencies <= {currency}

    def holder(self, tier: Tier | None) -> Holder:
        return Holder(
            tier,
            self.market,
            self.issuer,
            self.card_type,
            self.card_name,
            self.location,
            self.as_of,
        )
