"""Which perks come in a number of uses, and how many of those are left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import regex

from agents.catalogue.cards.facts import Lounge, Perk, PerkKind
from agents.catalogue.vocabulary import Period
from agents.wallet.contents import HeldCard, Use
from agents.wallet.held_cards import Holding
from agents.wallet.usage.answer import SpendRule
from agents.wallet.usage.periods import ONE_DAY, Span
from agents.wallet.usage.schedules import Schedule, card_year, schedule
from agents.wallet.usage.spending import Target, lounges_and_perks, targets
from services.language import Language

_AT_MOST = regex.compile(r"at most (?P<uses>\d+) \w+ a (?P<period>month|quarter)")


@dataclass(frozen=True)
class Pace:
    """A limit within the period, such as "at most 2 visits a quarter" of 8 a year."""

    left: int
    span: Span


@dataclass(frozen=True)
class Count:
    benefit: Lounge | Perk
    total: int | None
    """None when it is unlimited or unknown."""
    schedule: Schedule
    uses: Mapping[str, Use]
    other_uses: Mapping[str, Use]
    """Those of other periods."""
    resets_on: date | None
    pace: Pace | None
    spend_rule: SpendRule

    @property
    def unlimited(self) -> bool:
        return isinstance(self.benefit, Lounge) and self.benefit.visits == "unlimited"

    @property
    def left(self) -> int | None:
        return None if self.total is None else max(self.total - len(self.uses), 0)


@dataclass(frozen=True)
class CardCount:
    holding: Holding
    counts: Sequence[Count]
    targets: Sequence[Target]
    fee_year: Schedule | None
    """None unless the card is known to have an annual fee."""
    fee_due: date | None


def count_card(holding: Holding, today: date) -> CardCount:
    card, held = holding.card, holding.held
    rules = targets(holding, today)
    counts = [
        _count(benefit, held, rules, today)
        for benefit in lounges_and_perks(card, today)
        if isinstance(benefit, Lounge) or _is_counted(benefit)
    ]
    fee_year = card_year(held) if card.fees and card.fees.annual else None
    return CardCount(holding, counts, rules, fee_year, _fee_due(fee_year, held, today))


def _fee_due(year: Schedule | None, held: HeldCard, today: date) -> date | None:
    """On an anniversary it is due that day, unless the card was only issued then."""
    if not (year and year.cycle):
        return None
    return year.cycle.next_turn(today if held.anniversary == today else today - ONE_DAY)


def _is_counted(perk: Perk) -> bool:
    ticket = perk.kind in (PerkKind.FREE_TICKET, PerkKind.SECOND_TICKET)
    return bool(_total(perk) or (ticket and perk.period))


def _total(benefit: Lounge | Perk) -> int | None:
    if isinstance(benefit, Lounge):
        return benefit.visits if isinstance(benefit.visits, int) else None
    if benefit.times or not benefit.period:
        return benefit.times
    match benefit.kind:
        case PerkKind.FREE_TICKET:
            return 1
        case PerkKind.CREDIT if not benefit.percent:
            return 1
        case PerkKind.MILESTONE | PerkKind.RENEWAL if benefit.what:
            return 1
    return None


def _count(benefit: Lounge | Perk, held: HeldCard, rules: Sequence[Target], today: date) -> Count:
    renewal = isinstance(benefit, Perk) and benefit.kind is PerkKind.RENEWAL
    timing = card_year(held) if renewal else schedule(benefit.period, held)
    counting = timing.counting(today)
    by_date = sorted(held.uses.items(), key=lambda pair: pair[1].on)
    ticked = {key: use for key, use in by_date if use.benefit == benefit.id}
    lasts = timing.cycle and counting.last < (benefit.valid_until or date.max)
    return Count(
        benefit,
        _total(benefit),
        timing,
        uses={key: use for key, use in ticked.items() if use.on in counting},
        other_uses={key: use for key, use in ticked.items() if use.on not in counting},
        resets_on=counting.last + ONE_DAY if lasts else None,
        pace=_pace(benefit, held, today),
        spend_rule=_spend_rule(benefit, rules),
    )


def _pace(benefit: Lounge | Perk, held: HeldCard, today: date) -> Pace | None:
    for condition in benefit.conditions:
        if limit := _AT_MOST.fullmatch(condition.render(Language.ENGLISH)):
            span = schedule(Period(limit["period"]), held).counting(today)
            used = sum(use.benefit == benefit.id and use.on in span for use in held.uses.values())
            return Pace(max(int(limit["uses"]) - used, 0), span)
    return None


def _spend_rule(benefit: Lounge | Perk, rules: Sequence[Target]) -> SpendRule:
    if benefit.needs_spend is None:
        return "none"
    met = next((each.met for each in rules if each.fact is benefit and not each.for_next), None)
    if met is None:
        return "unknown"
    return "met" if met else "short"
