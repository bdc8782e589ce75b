"""What a person asks of their wallet."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    model_validator,
)
from pydantic_core import PydanticCustomError

from agents.catalogue.request_fields import Day, currencies_written, spent_amount
from agents.catalogue.spending import categories, merchants
from agents.catalogue.vocabulary import Lifestyle
from agents.wallet.contents import HeldCard, Id, Reply
from services import bounds
from services.language import Language
from services.text.words import words


def _id_alone(card: Any) -> Any:
    return {"id": card.strip().lower()} if isinstance(card, str) else card


def _each_once(cards: list[HeldCard]) -> list[HeldCard]:
    return list({card.id: card for card in cards}.values())


def _spend_lines(value: object) -> dict[str, Decimal]:
    if not isinstance(value, Mapping):
        raise PydanticCustomError("spend", "Input should be amounts by category")
    lines: dict[str, Decimal] = {}
    for name, amount in value.items():
        line = "_".join(words(str(name)))
        if line not in categories() and line not in merchants():
            listed = ", ".join(categories())
            rule = f"Use a merchant such as amazon, or a category: {listed}"
            raise PydanticCustomError("category", rule)
        lines[line] = lines.get(line, Decimal(0)) + spent_amount(amount)
    return lines


class WalletRequest(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    cards: Annotated[
        list[Annotated[HeldCard, BeforeValidator(_id_alone)]],
        Field(min_length=1, max_length=bounds.WALLET_CARDS),
        AfterValidator(_each_once),
    ]
    """Each is an id, or an object with the holder's choices too."""
    replies: dict[Id, Reply] = {}
    language: Language = Language.ENGLISH
    as_of: Day


class PurchaseRequest(WalletRequest):
    purchase: Annotated[str, Field(max_length=bounds.NEED_CHARS)]
    amount: Annotated[str | None, Field(max_length=bounds.NAME_CHARS)] = None
    """As people write amounts. It takes the place of one in `purchase`."""


class YearRequest(WalletRequest):
    monthly_spend: Annotated[dict[str, Decimal], BeforeValidator(_spend_lines)] | None = None
    """By category or merchant; the lines do not overlap. None for the context's typical figures."""
    context: Lifestyle | None = None
    currency: str | None = None
    """Of `monthly_spend`, for a wallet with cards in several. By default, that of most cards."""

    @model_validator(mode="wrap")
    @classmethod
    def _in_the_currency_written(cls, fields: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        request = read(fields)
        written = currencies_written(fields)
        named = {each.strip().upper() for each in (*written, request.currency) if each}
        if len(named) > 1:
            raise PydanticCustomError("currency", "Give all of the spending in one currency")
        return request.model_copy(update={"currency": next(iter(named), None)})
