"""What comes in lumps: spending bonuses, renewal gifts, and the perks that the holder uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from agents.catalogue.budget import Assumptions
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Lounge, Perk, PerkKind, QualifyingSpend, Window
from agents.catalogue.earning import Purchase
from agents.catalogue.spending import ONLINE, merchants
from agents.catalogue.vocabulary import Period
from agents.wallet.year.months import MONTHS, months_in_force, times_a_year
from services.language import Language

MOST_USES = 366
"""Stands for unlimited: the most that a holder can say."""

_WINDOWS_A_YEAR = {
    Window.MONTH: 12,
    Window.PREVIOUS_MONTH: 12,
    Window.STATEMENT_CYCLE: 12,
    Window.PREVIOUS_CYCLE: 12,
    Window.QUARTER: 4,
    Window.PREVIOUS_QUARTER: 4,
    Window.PREVIOUS_3_MONTHS: 4,
    Window.HALF_YEAR: 2,
    Window.YEAR: 1,
}
_IF_FEE_PAID = {"once the card's fee is paid", "not if the fee is waived"}
_IN_ANY_ORDINARY_YEAR = {"from the card's second year"}
_NOT_YEARLY = (Period.ONCE, Period.SEVERAL_YEARS)
TICKETS = (PerkKind.SECOND_TICKET, PerkKind.FREE_TICKET)
TICKETS_A_BOOKING = 2


@dataclass(frozen=True)
class Goal:
    """A spend to reach, as a year's worth of it."""

    amount: Decimal
    lines: frozenset[str]

    def spent(self, monthly: Mapping[str, Decimal]) -> Decimal:
        counted = (amount for line, amount in monthly.items() if line in self.lines)
        return MONTHS * sum(counted, Decimal(0))

    def is_met(self, monthly: Mapping[str, Decimal]) -> bool:
        return self.spent(monthly) >= self.amount


@dataclass(frozen=True)
class Bonus:
    benefit: Lounge | Perk
    each: Decimal | None
    """None when its worth is not known."""
    times: int
    goal: Goal | None
    most: int | None = None
    """For a perk that counts only when used: the uses that a year allows."""
    needs_fee_paid: bool = False

    @property
    def worth(self) -> Decimal:
        return (self.each or Decimal(0)) * self.times


def goal_of(amount: Decimal, on: str | None, purchases: Mapping[str, Purchase]) -> Goal:
    def counts(purchase: Purchase) -> bool:
        if on is None:
            return purchase.category != "cash_advances"
        return bool(purchase.is_online) if on == ONLINE else on in purchase.classed_as

    return Goal(amount, frozenset(line for line, each in purchases.items() if counts(each)))


def gifts(card: Card, purchases: Mapping[str, Purchase], as_of: date) -> Iterator[Bonus]:
    """Those that surely come in an ordinary year, once their spend is reached."""
    for perk in card.perks:
        if perk.kind not in (PerkKind.MILESTONE, PerkKind.RENEWAL) or not _comes_yearly(perk):
            continue
        terms = {each.render(Language.ENGLISH) for each in perk.conditions}
        if perk.kind is PerkKind.RENEWAL and terms - _IF_FEE_PAID - _IN_ANY_ORDINARY_YEAR:
            continue
        spend = perk.needs_spend
        if perk.kind is PerkKind.MILESTONE and not spend:
            continue
        yearly = times_a_year(perk.period) or (_WINDOWS_A_YEAR[spend.within] if spend else 1)
        if times := yearly * months_in_force(perk, as_of) // MONTHS:
            each, goal = _gift_worth(card, perk), _goal(spend, purchases)
            yield Bonus(perk, each, times, goal, needs_fee_paid=bool(terms & _IF_FEE_PAID))


def usable_perks(
    card: Card,
    uses: Mapping[str, int],
    purchases: Mapping[str, Purchase],
    assumed: Assumptions,
    as_of: date,
) -> Iterator[Bonus]:
    """Those whose number of uses and worth are both known."""
    offers: list[tuple[Lounge | Perk, Decimal | None, int]] = [
        *((each, assumed.lounge_visit[each.scope], _visits(each)) for each in card.lounges),
        *((each, _one_use(each, assumed), _uses(each)) for each in card.perks),
    ]
    for benefit, each, yearly in offers:
        most = min(yearly * months_in_force(benefit, as_of) // MONTHS, MOST_USES)
        if each and most and _comes_yearly(benefit):
            times = min(uses.get(benefit.id, 0), most)
            yield Bonus(benefit, each, times, _goal(benefit.needs_spend, purchases), most)


def is_for_films(perk: Perk) -> bool:
    sold = {*perk.categories, *(merchants()[each].category for each in perk.merchants)}
    return sold == {"movies"}


def _comes_yearly(benefit: Lounge | Perk) -> bool:
    spend = benefit.needs_spend
    return benefit.period not in _NOT_YEARLY and (not spend or spend.within in _WINDOWS_A_YEAR)


def _goal(spend: QualifyingSpend | None, purchases: Mapping[str, Purchase]) -> Goal | None:
    if spend is None:
        return None
    return goal_of(spend.amount * _WINDOWS_A_YEAR[spend.within], spend.on, purchases)


def _gift_worth(card: Card, perk: Perk) -> Decimal | None:
    """A face value may rest on another redemption than the holder's, so the points come first."""
    if perk.points and card.point_values:
        return perk.points * card.point_values[0].value
    return perk.amount


def _visits(lounge: Lounge) -> int:
    if lounge.visits == "unlimited":
        return MOST_USES
    return (lounge.visits or 0) * times_a_year(lounge.period)


def _uses(perk: Perk) -> int:
    """A service's stated value is that of all its uses together."""
    return 1 if perk.kind is PerkKind.SERVICE else (perk.times or 1) * times_a_year(perk.period)


def _one_use(perk: Perk, assumed: Assumptions) -> Decimal | None:
    if perk.kind in TICKETS:
        worth = assumed.film_ticket
    elif perk.kind not in (PerkKind.DISCOUNT, PerkKind.CREDIT, PerkKind.SERVICE):
        return None
    elif not perk.percent:
        worth = perk.amount or Decimal(0)
    elif is_for_films(perk):
        worth = TICKETS_A_BOOKING * assumed.film_ticket * perk.percent / 100
    else:
        worth = (perk.min_payment or 0) * perk.percent / 100
    share_of_cap = perk.cap and perk.cap / (perk.times or 1)
    return min([worth, *filter(None, (perk.up_to, share_of_cap))])
