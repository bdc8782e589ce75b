"""Finds the one price among a purchase's numbers, and refuses to choose between two."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import regex

from services import bounds
from services.amounts import Amount, find_amounts
from services.errors import InvalidRequestError
from services.language import _

_SMALL = 100
"""A bare number below this is more often a count or a model than a price."""
_NUMBER = regex.compile(r"(?<![\p{L}\d.,])\d[\d.,]*(?<![.,])(?![\p{L}\d])")
_ENDS_A_PRICE = regex.compile(
    r"\s*(?:$|[,.?!।]|(?:on|at|in|for|to|from|via|through|of|worth|ka|ki|ke|ku|का|की|के|க்கு)\b)",
    regex.IGNORECASE,
)
_FOR_EACH = regex.compile(
    r"\b(?:each|apiece|(?:per|a) (?:night|head|person|piece|ticket|litre|liter|kg|day)"
    r"|प्रति|हर एक|ஒவ்வொ\w+|தலா)\b|\d\s?[x×*]\s?\W?\d",
    regex.IGNORECASE,
)
_A_MODEL = regex.compile(r"\b(?:rtx|gtx|rx|nokia|model|series|inspiron|vostro) $", regex.IGNORECASE)

_MISLEADING = regex.compile(
    r"\bbig billion\b|\b[48]k(?= (?:tv|smart|uhd|ultra|oled|qled|led|monitor|camera|projector))"
    r"|\b(?:14|18|22|24)k(?= gold)|\b24\s?[x×/]\s?7\b|\border(?= \d{2,6}\b)",
    regex.IGNORECASE,
)
"""Words that look like an amount, and an "order" that makes one look like a reference."""


class UnclearPriceError(InvalidRequestError):
    text = _("Give one amount for the purchase, such as ₹1,200.")


def price_in(text: str, *, has_models: bool) -> Amount | None:
    """`has_models` is for goods whose names hold numbers, such as an iPhone 16."""
    text = _MISLEADING.sub(lambda found: " " * len(found[0]), text)
    amounts = _amounts(text)
    if amounts and _FOR_EACH.search(text):
        raise UnclearPriceError(_("Give the total that you will pay, and not the price of each."))
    bare = [
        each for each in amounts if not each.currency and not _A_MODEL.search(text[: each.start])
    ]
    large = [each for each in bare if abs(each.value) >= _SMALL]
    small = [each for each in bare if not has_models and _ENDS_A_PRICE.match(text, each.end)]
    marked = [each for each in amounts if each.currency]
    # In "₹500-600" and "₹500 on Swiggy and 2000 on Uber", the second is a price too.
    prices = [*marked, *(each for each in large if each in small)] if marked else large or small
    if len(prices) > 1:
        raise UnclearPriceError(_("That has more than one amount. Give the total alone."))
    return _payable(prices[0]) if prices else None


def price_of(field: str) -> Amount:
    """From a field that should hold an amount and nothing else."""
    match _amounts(text := field.strip()):
        case [amount] if (amount.start, amount.end) == (0, len(text)):
            return _payable(amount)
    raise UnclearPriceError


def numbers_in(text: str) -> Sequence[str]:
    return _NUMBER.findall(text)


def _amounts(text: str) -> list[Amount]:
    """Bucks are rupees to an Indian and dollars to an American."""
    return [
        replace(each, currency=None) if "buck" in text[each.start : each.end].lower() else each
        for each in find_amounts(text)
    ]


def _payable(amount: Amount) -> Amount:
    # Three decimals may be a European thousand: "1.500".
    exact = amount.value.quantize(Decimal("0.01")) if amount.value <= bounds.MONTHLY_SPEND else None
    if (
        exact is None
        or exact <= 0
        or exact != amount.value
        or amount.value.compare_total(exact) < 0
    ):
        raise UnclearPriceError
    return amount
