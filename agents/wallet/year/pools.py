"""Earn rules and fuel waivers as rates on a year's spend, gathered under the caps they share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule, Perk, Rate, Step
from agents.catalogue.earning import Purchase, lineage, percent_back
from agents.wallet.year.months import MONTHS, times_a_year

ZERO = Decimal(0)
NO_LIMIT = Decimal("Infinity")


@dataclass(frozen=True)
class Band:
    width: Decimal
    """How much of a year's spend it holds."""
    rate: Decimal
    """What a rupee or a dollar earns: money, or points where they have no known value."""
    use: Decimal
    """How much of the cap a rupee or a dollar takes."""


@dataclass(frozen=True, eq=False)
class Stream:
    """The lines of spend that earn by one rule."""

    benefit: EarnRule | Perk
    lines: tuple[str, ...]
    bands: tuple[Band, ...]
    valued: bool = True
    past_cap: Decimal = ZERO
    spills: bool = False
    """Whether spend past the cap goes to the base rule, and so under that rule's own cap."""
    takes_spill: bool = False


@dataclass(frozen=True)
class Pool:
    streams: tuple[Stream, ...]
    """In the order in which they fill the cap: first the one that gains most from it."""
    cap: Decimal
    """For a whole year."""


@dataclass(frozen=True)
class Season:
    """A part of the year in which the rules stay the same."""

    months: int
    pools: tuple[Pool, ...]
    """The base rule's comes last."""


def rule_pools(
    card: Card,
    rules: Mapping[str, EarnRule],
    purchases: Mapping[str, Purchase],
    base: EarnRule | None,
) -> tuple[Pool, ...]:
    """`rules` holds the rule by which each line earns."""
    shared: dict[tuple[str, str], dict[str, list[str]]] = {}
    for line, rule in rules.items():
        shared.setdefault(_cap_key(rule, purchases[line]), {}).setdefault(rule.id, []).append(line)
    last = shared.pop(key, {}) if base and (key := _cap_key(base, None)) else {}
    by_id = {rule.id: rule for rule in card.earn}

    def pool(members: Mapping[str, list[str]], spill_to: EarnRule | None) -> Pool:
        streams = [
            _stream(card, by_id[each], lines, base, spill_to) for each, lines in members.items()
        ]
        streams.sort(key=lambda each: _gain(card, each, base), reverse=True)
        cap = by_id[next(iter(members))].cap
        most = cap.amount * (times_a_year(cap.period) or 1) if isinstance(cap, Cap) else NO_LIMIT
        return Pool(tuple(streams), most)

    pools = [pool(members, base) for members in shared.values()]
    if base:
        pools.append(pool({base.id: []} | last, None))
    return tuple(pools)


def waiver_pool(perk: Perk, purchases: Mapping[str, Purchase]) -> Pool:
    lines = tuple(
        line
        for line, purchase in purchases.items()
        if "fuel" in lineage(purchase.category)
        and (not perk.merchants or purchase.sellers.intersection(perk.merchants))
    )
    rate = (perk.percent or ZERO) / 100
    stream = Stream(perk, lines, (Band(NO_LIMIT, rate, rate),), valued=perk.percent is not None)
    return Pool((stream,), perk.cap * (times_a_year(perk.period) or 1) if perk.cap else NO_LIMIT)


def can_be_counted(card: Card, rule: EarnRule) -> bool:
    """Not if its cap is in points and its rate in money, or the reverse, with no point value."""
    if card.point_values or not isinstance(rule.cap, Cap):
        return True
    return rule.cap.unit != ("points" if rule.points is None else "cashback")


def rate_of(card: Card, rule: EarnRule, rate: Rate | None = None) -> Decimal:
    percent = percent_back(card, rule, rate)
    return _points(card, rule, rate or rule) if percent is None else percent / 100


def _cap_key(rule: EarnRule, purchase: Purchase | None) -> tuple[str, str]:
    if not isinstance(rule.cap, Cap):
        return rule.id, ""
    kinds = [*purchase.classed_as, *sorted(purchase.sellers)] if purchase and rule.cap.each else []
    named = (each for each in kinds if each in rule.categories or each in rule.merchants)
    return rule.cap.group or rule.id, next(named, "")


def _stream(
    card: Card, rule: EarnRule, lines: list[str], base: EarnRule | None, spill_to: EarnRule | None
) -> Stream:
    cap = rule.cap if isinstance(rule.cap, Cap) else None
    then = cap.then if cap else None
    # A cap on the extra points alone leaves the usual ones to be earned.
    to_base = then == "base" or bool(cap and cap.extra_only and not isinstance(then, Rate))
    past_cap = rate_of(card, rule, then) if isinstance(then, Rate) else ZERO
    if to_base and base and base is not rule and not spill_to:
        past_cap = rate_of(card, base)
    return Stream(
        rule,
        tuple(lines),
        tuple(_bands(card, rule, base)),
        valued=percent_back(card, rule) is not None,
        past_cap=past_cap,
        spills=to_base and spill_to is not None,
        takes_spill=rule is base,
    )


def _bands(card: Card, rule: EarnRule, base: EarnRule | None) -> Iterator[Band]:
    """A limit on the points of one payment is taken to meet one payment a month."""
    steps = sorted(rule.steps, key=lambda step: step.above * _periods(step))
    edges = [ZERO, *(step.above * _periods(step) for step in steps), NO_LIMIT]
    for rate, (low, high) in zip((rule, *steps), pairwise(edges), strict=True):
        earns = high - low
        if rate.max_points and (points := _points(card, rule, rate)):
            earns = min(earns, rate.max_points * _periods(rate) / points)
        yield Band(earns, rate_of(card, rule, rate), _use(card, rule, rate, base))
        if earns < high - low:
            yield Band(high - low - earns, ZERO, ZERO)


def _periods(rate: Rate) -> int:
    return (times_a_year(rate.period) or 1) if isinstance(rate, Step) else MONTHS


def _use(card: Card, rule: EarnRule, rate: Rate, base: EarnRule | None) -> Decimal:
    if not isinstance(rule.cap, Cap):
        return ZERO
    if rule.cap.unit == "spend":
        return Decimal(1)
    measure = _points if rule.cap.unit == "points" else rate_of
    usual = measure(card, base, base) if base and rule.cap.extra_only else ZERO
    return max(measure(card, rule, rate) - usual, ZERO)


def _points(card: Card, rule: EarnRule, rate: Rate) -> Decimal:
    if rate.points is not None and rule.per:
        return rate.points / rule.per
    if not (card.point_values and card.point_values[0].value):
        return ZERO
    return (rate.percent or ZERO) / 100 / card.point_values[0].value


def _gain(card: Card, stream: Stream, base: EarnRule | None) -> Decimal:
    first = stream.bands[0]
    otherwise = rate_of(card, base) if base and stream.spills else stream.past_cap
    return (first.rate - otherwise) / first.use if first.use else NO_LIMIT
