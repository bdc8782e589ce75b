"""Days and amounts, as the finder's and the wallet's requests take them."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_core import PydanticCustomError

from agents.catalogue.spend_rule import UnreadableSpendError, read_spend
from agents.catalogue.vocabulary import is_given
from services import bounds


def _iso_date(value: object) -> date:
    """Pydantic alone would read a number as seconds since 1970."""
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise PydanticCustomError("iso_date", "Input should be a date, as YYYY-MM-DD") from None


def spent_amount(value: object) -> Decimal:
    with suppress(UnreadableSpendError):
        if (amount := read_spend(str(value)).amount) <= bounds.MONTHLY_SPEND:
            return amount
    rule = f"Input should be an amount from 0 to {bounds.MONTHLY_SPEND:,}"
    raise PydanticCustomError("amount", rule)


def currencies_written(fields: object) -> set[str]:
    """Those that a valid request's `monthly_spend` names, so that "$50" is never counted as ₹50."""
    spend = fields.get("monthly_spend") if isinstance(fields, Mapping) else None
    amounts = spend.values() if isinstance(spend, Mapping) else filter(is_given, [spend])
    return {read_spend(str(amount)).unit for amount in amounts} - {""}


Day = Annotated[date, Field(le=date(9000, 1, 1)), BeforeValidator(_iso_date)]
