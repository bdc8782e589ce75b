"""Which of a card's earn rules a purchase falls under, and what that rule pays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Benefit, EarnRule, Rate
from agents.catalogue.spending import ABROAD, EMI, ONLINE, categories, merchants

_ALWAYS_ONLINE = frozenset({ONLINE, "online_groceries", "food_delivery", "streaming", "gaming"})
_IN_PERSON = frozenset(
    {"dining", "fuel", "ev_charging", "wholesale_clubs", "health", "cash_advances", ABROAD}
)
_MOSTLY_SOMETHING_ELSE = frozenset({"entertainment", "health", "transit"})
"""A concert, a doctor or parking is filed here, and will not turn out a film, a pill or a cab."""
_ALSO_COUNTS_AS = {"food_delivery": "dining", ONLINE: "shopping"}
"""Where a card has no rule for the first, banks commonly class it under the second."""


@dataclass(frozen=True)
class Purchase:
    category: str
    merchant: str | None = None
    through: str | None = None
    online: bool | None = None
    abroad: bool = False
    emi: bool = False

    @property
    def sellers(self) -> set[str]:
        """The merchant and the way of paying, with any that they are part of."""
        return {each for named in (self.merchant, self.through) for each in _with_parents(named)}

    @property
    def classed_as(self) -> list[str]:
        """Narrowest first. A bank sees the seller: a flight from an agent is only "travel"."""
        found = lineage(merchants()[self.merchant].category if self.merchant else self.category)
        return found + [_ALSO_COUNTS_AS[each] for each in found if each in _ALSO_COUNTS_AS]

    @property
    def falls_under(self) -> list[str]:
        """Whatever a card may leave it out for: the goods, the seller, or how it is paid."""
        manner = [name for name, holds in ((EMI, self.emi), (ABROAD, self.abroad)) if holds]
        return list(dict.fromkeys([*lineage(self.category), *self.classed_as, *manner]))

    @property
    def is_online(self) -> bool | None:
        if self.online is not None:
            return self.online
        if self.merchant and (channel := merchants()[self.merchant].channel) != "both":
            return channel == "online"
        if self.through or _ALWAYS_ONLINE.intersection(lineage(self.category)):
            return True
        return False if self.category in _IN_PERSON else None


@dataclass(frozen=True)
class Earning:
    """With no rule and no exclusion, what the purchase earns is not known."""

    rule: EarnRule | None
    """The one that applies with nothing more known about the purchase."""
    excluded: bool
    better: tuple[EarnRule, ...]
    """Those that pay more at some merchants, through a portal, online or when chosen."""


def earning(card: Card, purchase: Purchase, as_of: date) -> Earning:
    rules = [rule for rule in card.earn if in_force(rule, as_of)]
    rule = usual_rule(card, purchase, as_of)
    least = strength(card, rule) if rule else 0
    better = tuple(
        other
        for other in rules
        if strength(card, other) > least and _could(card, other, rule, purchase)
    )
    return Earning(rule, not rule and is_excluded(card, purchase), better)


def usual_rule(
    card: Card, purchase: Purchase, as_of: date, amount: Decimal | None = None
) -> EarnRule | None:
    """The one that applies with nothing more known about the purchase or its holder."""
    rules = (
        rule
        for rule in card.earn
        if in_force(rule, as_of) and takes(rule, amount)
        if not (rule.only or rule.choose or rule.needs_spend)
    )
    return _winner(card, rules, purchase)


def is_excluded(card: Card, purchase: Purchase) -> bool:
    """Whether a purchase that no rule covers is known to earn nothing."""
    return bool(
        card.exclusions and (card.exclusions.everything_else or excluded_as(card, purchase))
    )


def takes(benefit: Benefit, amount: Decimal | None) -> bool:
    """Whether a payment is within the benefit's limits. One of unknown size is taken to be."""
    return amount is None or (benefit.min_payment or 0) <= amount <= (benefit.max_payment or amount)


def percent_back(card: Card, rule: EarnRule, rate: Rate | None = None) -> Decimal | None:
    """At the card's most cash-like point value. None for points that no source gives a value."""
    rate = rate or rule
    if rate.points is None or rule.per is None:
        return rate.percent
    if not card.point_values:
        return None
    return rate.points * card.point_values[0].value * 100 / rule.per


def strength(card: Card, rule: EarnRule) -> Decimal:
    """Orders the rules of one card, even where its points have no known value."""
    percent = percent_back(card, rule)
    return (rule.points or Decimal(0)) / (rule.per or 1) if percent is None else percent


def in_force(benefit: Benefit, as_of: date) -> bool:
    return (benefit.valid_from or as_of) <= as_of <= (benefit.valid_until or as_of)


def lineage(category: str) -> list[str]:
    return list(categories()[category].lineage())


def excluded_as(card: Card, purchase: Purchase) -> list[str]:
    """The card's exclusions that the purchase falls under, narrowest first."""
    if card.exclusions is None:
        return []
    by_app = (p.category for p in card.exclusions.partly if p.through_apps and purchase.through)
    listed = {*card.exclusions.categories, *by_app}
    return [category for category in purchase.falls_under if category in listed]


def _with_parents(merchant: str | None) -> Iterator[str]:
    while merchant:
        yield merchant
        merchant = merchants()[merchant].part_of


def _closeness(rule: EarnRule, purchase: Purchase) -> int:
    """0 if the rule does not cover the purchase. A rule that names it beats a general one."""
    if rule.through and rule.through not in purchase.sellers:
        return 0
    if rule.channel and purchase.is_online not in (rule.channel == "online", None):
        return 0
    if rule.channel == "online" and not purchase.is_online:
        return 0
    if purchase.sellers.intersection(rule.merchants):
        return 5
    if rule.through:
        covered = not rule.categories or set(rule.categories) & set(lineage(purchase.category))
        return 5 if covered else 0
    named = set(rule.categories) - {ONLINE}
    if purchase.classed_as[0] in named:
        return 4
    if named.intersection(purchase.classed_as) or (purchase.abroad and ABROAD in named):
        return 3
    if ONLINE in rule.categories and purchase.is_online:
        return 2
    # Drawing cash is no spending, so a rate for all spending says nothing of it.
    return 0 if rule.categories or rule.merchants or purchase.category == "cash_advances" else 1


def _is_barred(card: Card, rule: EarnRule, purchase: Purchase) -> bool:
    """Only a rule that names an excluded category, or a merchant in it, overrides the exclusion."""
    if purchase.sellers.intersection(rule.except_merchants):
        return True
    if set(rule.except_categories).intersection(purchase.falls_under):
        return True
    named = set(rule.categories).union(
        *(lineage(merchants()[each].category) for each in purchase.sellers & set(rule.merchants))
    )
    return any(category not in named for category in excluded_as(card, purchase))


def _winner(card: Card, rules: Iterable[EarnRule], purchase: Purchase) -> EarnRule | None:
    covering = [r for r in rules if _closeness(r, purchase) and not _is_barred(card, r, purchase)]
    return max(covering, key=lambda r: (_closeness(r, purchase), strength(card, r)), default=None)


def _could(card: Card, rule: EarnRule, usual: EarnRule | None, purchase: Purchase) -> bool:
    """Whether the rule would win over the usual one, were more known about the purchase."""
    if rule.only and not (rule.categories or rule.merchants):
        return False
    rivals = [rule, usual] if usual else [rule]
    return any(_winner(card, rivals, guess) is rule for guess in _narrowings(rule, purchase))


def could_fall_under(card: Card, rule: EarnRule, purchase: Purchase) -> bool:
    """For a rule that turns on the day, which a purchase does not record."""
    return _winner(card, [rule], purchase) is rule


def _narrowings(rule: Benefit, purchase: Purchase) -> Iterator[Purchase]:
    """The purchase, and each more exact one that it could turn out to be under this rule."""
    yield purchase
    if purchase.is_online is None:
        yield replace(purchase, online=True)
    wider = lineage(purchase.category)
    narrower = [each for each in rule.categories if purchase.category in lineage(each)]
    if rule.through and not purchase.through:
        served = lineage(merchants()[rule.through].category)[:1] if not rule.categories else wider
        for category in (purchase.category, *narrower):
            if set(served) & set(lineage(category)):
                yield replace(purchase, category=category, through=rule.through)
    if purchase.merchant:
        return
    for category in narrower if purchase.category not in _MOSTLY_SOMETHING_ELSE else ():
        yield replace(purchase, category=category)
    for merchant in merchants_for(rule, purchase):
        sold = merchants()[merchant].category
        narrowest = sold if purchase.category in lineage(sold) else purchase.category
        yield replace(purchase, category=narrowest, merchant=merchant)


def merchants_for(benefit: Benefit, purchase: Purchase) -> list[str]:
    """Those of a benefit's merchants at which such a purchase could be made."""
    wanted = lineage(purchase.category)
    found = []
    for merchant in map(merchants().__getitem__, benefit.merchants):
        sold = lineage(merchant.category)
        # A general online shop sells whatever shops do, and a shop's site is online shopping.
        goods = {ONLINE, "shopping"}
        alike = goods & set(wanted) and goods & set(sold) and ONLINE in (*wanted, *sold)
        related = purchase.category in sold or merchant.category in wanted or alike
        reachable = purchase.is_online is None or merchant.channel in (
            "both",
            "online" if purchase.is_online else "offline",
        )
        if related and reachable:
            found.append(merchant.id)
    return found
