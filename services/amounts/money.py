"""Amounts of money, and the dated rates that make currencies comparable."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache

from babel.numbers import format_currency

from services.bundled import read_toml


@dataclass(frozen=True)
class Rates:
    day: date
    source: str
    per_usd: dict[str, Decimal]

    def to_usd(self, amount: Decimal, currency: str) -> Decimal | None:
        """The amount in dollars, or None when no rate is held for the currency."""
        rate = self.per_usd.get(currency)
        return amount / rate if rate else None


@cache
def reference_rates() -> Rates:
    data = read_toml("rates.toml")
    per_usd = {code: Decimal(rate) for code, rate in data["per_usd"].items()}
    return Rates(data["date"], data["source"], per_usd)


@lru_cache(maxsize=4096)
def format_money(amount: Decimal, currency: str) -> str:
    """₹1,00,000 or $100,000.50: grouped as the currency's users do, with no idle decimals."""
    grouping = "#,##,##0" if currency == "INR" else "#,##0"
    decimals = "" if amount == amount.to_integral_value() else ".00"
    # English locale data has no sign for the taka, and would print "BDT".
    sign = "৳" if currency == "BDT" else "¤"
    pattern = f"{sign}{grouping}{decimals}"
    return format_currency(amount, currency, pattern, locale="en_US", currency_digits=False)
