"""What makes one product better than another. Search and comparison judge by the same figures."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from agents.advisor import terms
from agents.advisor.product import CardTier, Product, Written
from services.language import Text, _


@dataclass(frozen=True)
class Criterion:
    label: Text
    """Of the comparison's row that shows it."""
    cell: Callable[[Product], Text]
    figure: Callable[[Product], Decimal | int | None]
    highest_wins: bool
    claim: Text

    def cost(self, product: Product) -> Decimal:
        """Lower is better. A figure that is not stated never wins."""
        if (figure := self.figure(product)) is None:
            return Decimal("Infinity")
        return Decimal(-figure if self.highest_wins else figure)


def _first_year(product: Product) -> Decimal | None:
    if product.min_amount is None or product.category == "credit":
        return None
    return product.min_amount * (12 if product.amount_per == "month" else 1)


def _first_year_cell(product: Product) -> Text:
    amount = _first_year(product)
    return terms.NOT_STATED if amount is None else Written(product.money(amount))


def _tier(product: Product) -> int | None:
    return get_args(CardTier).index(product.card_tier) if product.card_tier else None


EARNS_MOST = Criterion(
    terms.RATE, terms.rate, lambda p: p.rate, True, _("the highest stated starting rate")
)
CHARGES_LEAST = Criterion(
    terms.RATE, terms.rate, lambda p: p.rate, False, _("the lowest stated starting rate")
)
LOWEST_FEE = Criterion(
    terms.FEE, terms.fee, lambda p: p.annual_fee, False, _("the lowest stated yearly fee")
)
EASIEST_START = Criterion(
    _("Least to put in over the first year"),
    _first_year_cell,
    _first_year,
    False,
    _("the lowest stated outlay in the first year"),
)
SHORTEST_TERM = Criterion(
    terms.TERM, terms.tenure, lambda p: p.min_months, False, _("the shortest stated term")
)
LONGEST_TERM = Criterion(
    terms.TERM, terms.tenure, lambda p: p.max_months, True, _("the longest stated term")
)
HIGHEST_TIER = Criterion(terms.TIER, terms.tier, _tier, True, _("the highest card tier"))


def criteria_for(products: Sequence[Product], wishes: Collection[str]) -> list[Criterion]:
    """Most important first: what was wished for, then what usually matters for the kind."""
    borrowing = {product.category == "credit" for product in products}
    # A rate that is paid cannot be weighed against one that is earned.
    rate = [] if len(borrowing) != 1 else [CHARGES_LEAST if True in borrowing else EARNS_MOST]
    # A loan costs its interest, and anything else its fee.
    loans = all(product.kind == "loan" for product in products)
    wished = {
        "cheap": rate if loans else [LOWEST_FEE],
        "low_fee": [LOWEST_FEE],
        "high_return": rate,
        "low_rate": rate,
        "low_minimum": [EASIEST_START],
        "short_term": [SHORTEST_TERM],
        "long_term": [LONGEST_TERM],
        "premium": [HIGHEST_TIER],
    }
    first = [criterion for wish, each in wished.items() if wish in wishes for criterion in each]
    # A card that is paid off each month costs its fee and nothing more.
    cards = all(product.type == "credit_card" for product in products)
    usual = [LOWEST_FEE, *rate] if cards else [*rate, LOWEST_FEE, EASIEST_START]
    return first + [criterion for criterion in usual if criterion not in first]
