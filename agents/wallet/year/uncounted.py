"""What a card might give beyond its sums, were more known about the person."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule, Rate
from agents.catalogue.earning import could_fall_under, in_force, percent_back
from agents.wallet.year.months import MONTHS, times_a_year
from agents.wallet.year.pools import NO_LIMIT, ZERO
from agents.wallet.year.pricing import Year
from agents.wallet.year.terms import Spending


@dataclass(frozen=True)
class BetterRate:
    rule: EarnRule
    rate: Rate
    """The rule's own, or its higher one."""
    lines: tuple[str, ...]
    """Those of which some spend might earn it."""


def better_rates(year: Year, spending: Spending) -> list[BetterRate]:
    card = year.terms.card
    found = []
    for rule in (each for each in card.earn if in_force(each, spending.as_of)):
        usual, could = [], []
        for line, earning in year.terms.earnings.items():
            if earning.rule and earning.rule.id == rule.id:
                usual.append(line)
            elif any(each.id == rule.id for each in earning.better) or (
                rule.only and could_fall_under(card, rule, spending.purchases[line])
            ):
                could.append(line)
        if could:
            found.append(BetterRate(rule, rule, tuple(could)))
        if rule.higher and (usual or could):
            found.append(BetterRate(rule, rule.higher, (*usual, *could)))
    return found


def unrewarded_in_goals(year: Year) -> list[str]:
    """The lines that earn nothing, and without which a waiver or a bonus would be missed."""
    idle = [line for line in year.monthly if year.terms.earnings[line].excluded]
    rest = {line: amount for line, amount in year.monthly.items() if line not in idle}
    goals = [year.terms.waiver if year.fee_waived else None, *(each.goal for each in year.won)]
    return idle if any(goal and not goal.is_met(rest) for goal in goals) else []


def most_from_rates(year: Year, rates: list[BetterRate]) -> Decimal:
    """Generous on purpose: as if all of each line could earn each of its better rates."""
    return sum((_most_from(year, each) for each in rates), ZERO)


def most_from_perks(year: Year) -> Decimal:
    unused = (
        bonus.each * (bonus.most - bonus.times)
        for bonus in year.terms.bonuses
        if bonus.each and bonus.most and (bonus.goal is None or bonus.goal.is_met(year.monthly))
    )
    return sum(unused, ZERO)


def most_from_redeeming(year: Year) -> Decimal:
    values = [each.value for each in year.terms.card.point_values]
    return year.known_rewards * (max(values) / values[0] - 1) if values and values[0] else ZERO


def most_past_caps(year: Year) -> Decimal:
    """Where the source is silent on spend past a cap, it may yet earn the base rate."""
    card = year.terms.card
    base = card.base_rule
    past = (
        each.past_cap * each.months / MONTHS
        for each in year.earned
        if isinstance(rule := each.stream.benefit, EarnRule) and not rule.is_base
        if isinstance(rule.cap, Cap) and rule.cap.then is None and not each.stream.spills
    )
    if not (base and (spend := sum(past, ZERO))):
        return ZERO
    percent = percent_back(card, base)
    return NO_LIMIT if percent is None else spend * percent / 100


def _most_from(year: Year, better: BetterRate) -> Decimal:
    card = year.terms.card
    if (percent := percent_back(card, better.rule, better.rate)) is None:
        return NO_LIMIT
    return min(sum(_gains(year, better, percent), ZERO), _cap_in_money(card, better.rule, percent))


def _gains(year: Year, better: BetterRate, percent: Decimal) -> Iterator[Decimal]:
    for line in better.lines:
        rule = year.terms.earnings[line].rule
        usual = (percent_back(year.terms.card, rule) if rule else None) or ZERO
        yield MONTHS * year.monthly[line] * max(percent - usual, ZERO) / 100


def _cap_in_money(card: Card, rule: EarnRule, percent: Decimal) -> Decimal:
    cap = rule.cap
    if not isinstance(cap, Cap) or cap.each or isinstance(cap.then, Rate):
        return NO_LIMIT
    point = card.point_values[0].value if card.point_values else NO_LIMIT
    unit = {"cashback": Decimal(1), "points": point, "spend": percent / 100}[cap.unit]
    return cap.amount * unit * (times_a_year(cap.period) or 1)
