"""What a card gives and costs on a person's lines of spend, whatever the amounts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache

from agents.catalogue.budget import Assumptions
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Percent, PerkKind, Source
from agents.catalogue.earning import Earning, Purchase, earning, in_force, percent_back
from agents.catalogue.phrases import Entry
from agents.catalogue.spending import ABROAD
from agents.wallet.answer import to_cents
from agents.wallet.year.bonuses import Bonus, Goal, gifts, goal_of, usable_perks
from agents.wallet.year.months import MONTHS, mid_months, months_in_force
from agents.wallet.year.pools import Season, can_be_counted, rule_pools, waiver_pool
from services.bundled import read_toml


@dataclass(frozen=True)
class Spending:
    market: str
    monthly: Mapping[str, Decimal]
    """By line. Each is above 0."""
    purchases: Mapping[str, Purchase]
    assumed: Assumptions
    as_of: date


@dataclass(frozen=True, eq=False)
class Terms:
    card: Card
    earnings: Mapping[str, Earning]
    """By line, in the first month."""
    seasons: tuple[Season, ...]
    unvalued: frozenset[str]
    """The lines whose reward is not known in money."""
    bonuses: tuple[Bonus, ...]
    markup: Decimal | None
    """As a share of the spend abroad."""
    fee: Decimal | None
    """With its tax."""
    waiver: Goal | None

    def can_price(self, line: str) -> bool:
        return line not in self.unvalued and (line != ABROAD or self.markup is not None)


def terms_of(card: Card, spending: Spending, uses: Mapping[str, int]) -> Terms:
    """`uses` is how often the holder expects to use each perk."""
    purchases, as_of = spending.purchases, spending.as_of
    seasons, unvalued, by_day = [], set(), []
    for day, months in _spells(card, purchases, as_of):
        found = earnings_of(card, purchases, day)
        rules = {
            line: each.rule
            for line, each in found.items()
            if each.rule and can_be_counted(card, each.rule)
        }
        base = next((each for each in card.earn if each.is_base and in_force(each, day)), None)
        seasons.append(Season(months, rule_pools(card, rules, purchases, base)))
        valued = {line for line, rule in rules.items() if percent_back(card, rule) is not None}
        unvalued |= {line for line, each in found.items() if not (each.excluded or line in valued)}
        by_day.append(found)
    fee = card.fees.annual if card.fees else None
    waiver = card.fees.waiver_spend if card.fees and fee != 0 else None
    markup = card.forex.markup_percent if card.forex else None
    given = [gift for gift in gifts(card, purchases, as_of) if fee != 0 or not gift.needs_fee_paid]
    return Terms(
        card,
        by_day[0],
        (*seasons, *_fuel_waivers(card, spending)),
        frozenset(unvalued),
        (*given, *usable_perks(card, uses, purchases, spending.assumed, as_of)),
        markup=None if markup is None else markup / 100,
        fee=None if fee is None else with_tax(fee, card.market),
        waiver=goal_of(waiver, None, purchases) if waiver else None,
    )


def earnings_of(card: Card, purchases: Mapping[str, Purchase], day: date) -> dict[str, Earning]:
    # That cache is shared by all visitors, and outlives an erased wallet.
    known = {} if card.from_document else _known_earnings(card, day)
    for purchase in purchases.values():
        if purchase not in known:
            known[purchase] = earning(card, purchase, day)
    return {line: known[purchase] for line, purchase in purchases.items()}


@lru_cache(maxsize=512)
def _known_earnings(card: Card, day: date) -> dict[Purchase, Earning]:
    """Which rule covers what is slow to find, and the same for everyone. It holds no amounts."""
    return {}


def _spells(card: Card, purchases: Mapping[str, Purchase], as_of: date) -> list[tuple[date, int]]:
    """A day in each part of the year in which the spend earns differently, with its months."""
    days = mid_months(as_of)
    dated = [rule for rule in card.earn if rule.valid_from or rule.valid_until]
    if not dated:
        return [(days[0], MONTHS)]
    in_time = [tuple(in_force(rule, day) for rule in dated) for day in days]
    firsts = [days[in_time.index(rules)] for rules in in_time]
    holding = [
        tuple(each.rule and each.rule.id for each in earnings_of(card, purchases, day).values())
        for day in firsts
    ]
    return [(firsts[holding.index(rules)], months) for rules, months in Counter(holding).items()]


def _fuel_waivers(card: Card, spending: Spending) -> Iterator[Season]:
    for perk in card.perks:
        if perk.kind is not PerkKind.FUEL_WAIVER or perk.needs_spend:
            continue
        if months := months_in_force(perk, spending.as_of):
            yield Season(months, (waiver_pool(perk, spending.purchases),))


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
