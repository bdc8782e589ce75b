"""What one card gives and costs on one purchase, on nothing that we were not told."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import EarnRule, Perk, PerkKind
from agents.catalogue.earning import (
    Purchase,
    in_force,
    is_excluded,
    lineage,
    percent_back,
    takes,
    usual_rule,
)
from agents.catalogue.spending import merchants
from agents.wallet.answer import to_cents
from agents.wallet.purchase.payout import Payout, payout

_ZERO = Decimal(0)
_HUNDRED = Decimal(100)


@dataclass(frozen=True)
class Quote:
    """With no amount, each figure is a percentage. None is unknown."""

    card: Card
    purchase: Purchase
    amount: Decimal | None
    reward: Decimal | None
    rule: EarnRule | None = None
    payout: Payout | None = None
    missed: EarnRule | None = None
    """The rule that would apply to a payment of another size."""
    waiver: Perk | None = None
    waived: Decimal = _ZERO
    markup: Decimal | None = _ZERO

    @property
    def net(self) -> Decimal | None:
        if self.reward is None or self.markup is None:
            return None
        return self.reward + self.waived - self.markup


def quote(card: Card, purchase: Purchase, amount: Decimal | None, as_of: date) -> Quote:
    sure = _without_home_merchant(purchase) if purchase.abroad else purchase
    rule = usual_rule(card, sure, as_of, amount)
    any_size = usual_rule(card, sure, as_of) if amount else rule
    missed = None if any_size is rule else any_size
    paid = payout(card, rule, amount) if rule and amount else None
    if rule:
        reward = paid.money if paid else percent_back(card, rule)
    else:
        reward = _ZERO if missed or is_excluded(card, sure) else None
    waiver = max(
        (each for each in fuel_waivers(card, purchase, as_of) if is_sure(each, purchase, amount)),
        key=lambda each: saving(each, amount) or 0,
        default=None,
    )
    return Quote(
        card,
        purchase,
        amount,
        reward if reward is None or amount is None else to_cents(reward),
        rule,
        paid,
        missed,
        waiver,
        (waiver and saving(waiver, amount)) or _ZERO,
        _markup(card, amount) if purchase.abroad else _ZERO,
    )


def ranked(quotes: Iterable[Quote]) -> list[Quote]:
    """By net. Unknown ones come last, and equal ones stay in the wallet's order."""
    return sorted(quotes, key=lambda each: (each.net is None, -(each.net or 0)))


def fuel_waivers(card: Card, purchase: Purchase, as_of: date) -> list[Perk]:
    if "fuel" not in lineage(purchase.category) or purchase.abroad:
        return []
    return [p for p in card.perks if p.kind is PerkKind.FUEL_WAIVER and in_force(p, as_of)]


def is_sure(perk: Perk, purchase: Purchase, amount: Decimal | None) -> bool:
    here = not perk.merchants or bool(purchase.sellers.intersection(perk.merchants))
    return here and takes(perk, amount) and not perk.needs_spend


def saving(perk: Perk, amount: Decimal | None) -> Decimal | None:
    """On one use. None when its size is unknown, or cannot be given as a percentage."""
    if amount is None:
        return perk.percent
    if (full := amount * perk.percent / 100 if perk.percent else perk.amount) is None:
        return None
    return to_cents(min(filter(None, (full, amount, perk.up_to, perk.cap))))


def _markup(card: Card, amount: Decimal | None) -> Decimal | None:
    if card.forex is None or card.forex.markup_percent is None:
        return None
    return to_cents((amount or _HUNDRED) * card.forex.markup_percent / 100)


def _without_home_merchant(purchase: Purchase) -> Purchase:
    """No source says that a rate for Amazon holds at Amazon's shop in another country."""
    if purchase.merchant is None:
        return purchase
    sold = merchants()[purchase.merchant].category
    category = purchase.category if sold in lineage(purchase.category) else sold
    return replace(purchase, merchant=None, category=category, online=purchase.is_online)
