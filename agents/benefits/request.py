"""What a person asks the finder."""

from datetime import date
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    model_validator,
)

from agents.benefits.vocabulary import CardType, Lifestyle, Tier, market_code
from services import limits
from services.card_numbers import HIDDEN, hide_card_numbers
from services.language import Language


def _without_card_digits(text: str | None) -> str | None:
    """Free text is embedded and traced, so even a masked number is taken out of it."""
    printable = "".join(c if c.isprintable() else " " for c in text or "")
    return " ".join(hide_card_numbers(printable).replace(HIDDEN, " ").split()) or None


Name = Annotated[
    str | None, Field(max_length=limits.NAME_CHARS), AfterValidator(_without_card_digits)
]
Need = Annotated[
    str | None, Field(max_length=limits.NEED_CHARS), AfterValidator(_without_card_digits)
]
Market = Annotated[str, Field(pattern="^[A-Z]{2}$"), BeforeValidator(market_code)]


class BenefitsRequest(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    card_number: SecretStr | None = None
    user_context: Lifestyle | None = None
    preferred_language: Language = Language.ENGLISH
    location: Name = None
    card_tier: Tier | None = None
    issuer: Name = None
    card_type: CardType | None = None
    card_name: Name = None
    market: Market = "IN"
    need: Need = None
    as_of: date = Field(default_factory=date.today, ge=date(1970, 1, 2), le=date(9000, 1, 1))

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if is_given(value)}


def is_given(value: object) -> bool:
    return value is not None and bool(str(value).strip())
