"""What an earn rule pays on one payment, when none of its cap has been used."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule, Rate

_ZERO = Decimal(0)


@dataclass(frozen=True)
class Part:
    """A stretch of the payment that earns at one rate."""

    spend: Decimal
    rule: EarnRule
    rate: Rate
    units: Decimal
    """Points for a rate in points, and money for a percentage."""
    capped: bool = False

    @property
    def in_points(self) -> bool:
        return self.rate.points is not None


@dataclass(frozen=True)
class Payout:
    parts: tuple[Part, ...]
    point: Decimal | None
    """What a point is worth to the holder."""

    @property
    def points(self) -> Decimal:
        return sum((part.units for part in self.parts if part.in_points), _ZERO)

    @property
    def money(self) -> Decimal | None:
        """None for points that no source gives a value."""
        if self.points and self.point is None:
            return None
        cash = sum((part.units for part in self.parts if not part.in_points), _ZERO)
        return cash + self.points * (self.point or 0)

    @property
    def capped(self) -> bool:
        return any(part.capped for part in self.parts)


def payout(card: Card, rule: EarnRule, amount: Decimal, rate: Rate | None = None) -> Payout:
    """`rate` takes the place of the rule's own, as its higher rate does."""
    point = card.point_values[0].value if card.point_values else None
    parts = tuple(_within_cap(card, rule, rate or rule, amount, point))
    rest = amount - sum(part.spend for part in parts)
    return Payout((*parts, *_past_cap(card, rule, rest)), point)


def _within_cap(
    card: Card, rule: EarnRule, rate: Rate, amount: Decimal, point: Decimal | None
) -> Iterator[Part]:
    cap = rule.cap if isinstance(rule.cap, Cap) else None
    if cap is None:
        yield from _bands(rule, rate, amount)
    elif cap.unit == "spend":
        *first, last = _bands(rule, rate, min(amount, cap.amount))
        yield from (*first, replace(last, capped=last.capped or amount >= cap.amount))
    elif cap.extra_only and (base := card.base_rule):
        (part,) = _bands(rule.model_copy(update={"steps": ()}), rate, amount)
        most = _units(base, base, amount) + _cap_in_units(cap, rate, point)
        yield replace(part, units=most, capped=True) if part.units >= most else part
    else:
        yield from _up_to(_cap_in_units(cap, rate, point), _bands(rule, rate, amount))


def _up_to(most: Decimal, parts: Iterator[Part]) -> Iterator[Part]:
    """The part that reaches the cap is cut to the spend that it takes to do so."""
    for part in parts:
        if part.units >= most:
            yield replace(part, spend=_spend_for(most, part), units=most, capped=True)
            return
        most -= part.units
        yield part


def _past_cap(card: Card, rule: EarnRule, rest: Decimal) -> tuple[Part, ...]:
    """Where the source does not say what is earned there, nothing is counted."""
    then = rule.cap.then if rest > 0 and isinstance(rule.cap, Cap) else None
    if isinstance(then, Rate):
        return (Part(rest, rule, then, _units(rule, then, rest)),)
    if then == "base" and card.base_rule and card.base_rule.id != rule.id:
        return payout(card, card.base_rule, rest).parts
    return ()


def _bands(rule: EarnRule, rate: Rate, amount: Decimal) -> Iterator[Part]:
    steps = sorted((step for step in rule.steps if step.above < amount), key=lambda s: s.above)
    starts = [_ZERO, *(step.above for step in steps)]
    for band, start, end in zip([rate, *steps], starts, [*starts[1:], amount], strict=True):
        yield Part(end - start, rule, band, _units(rule, band, end - start))


def _units(rule: EarnRule, rate: Rate, spend: Decimal) -> Decimal:
    """Points come for each whole block: ₹250 at 5 points per ₹100 gives 10."""
    if rate.points is None or rule.per is None:
        return spend * (rate.percent or _ZERO) / 100
    points = spend // rule.per * rate.points
    return min(points, rate.max_points or points)


def _spend_for(units: Decimal, part: Part) -> Decimal:
    rate, per = part.rate, part.rule.per
    if rate.points and per:
        return (units / rate.points).to_integral_value(ROUND_CEILING) * per
    if rate.percent:
        return min((units * 100 / rate.percent).to_integral_value(ROUND_CEILING), part.spend)
    return part.spend


def _cap_in_units(cap: Cap, rate: Rate, point: Decimal | None) -> Decimal:
    """A percentage may be capped in points, and points in money."""
    if (cap.unit == "points") == (rate.points is not None) or not point:
        return cap.amount
    return cap.amount * point if cap.unit == "points" else cap.amount / point
