"""The tax on a card's fees."""

from decimal import Decimal
from functools import cache

from agents.catalogue.cards.facts import Percent, Source
from agents.catalogue.phrases import Entry
from agents.wallet.answer import to_cents
from services.bundled import read_toml


class FeeTax(Entry):
    name: str
    percent: Percent
    source: Source


@cache
def fee_tax(market: str) -> FeeTax | None:
    table = read_toml("spending/fee_tax.toml").get(market)
    return FeeTax.model_validate(table) if table else None


def with_tax(fee: Decimal, market: str) -> Decimal:
    tax = fee_tax(market)
    return to_cents(fee * (100 + tax.percent) / 100) if tax else fee
