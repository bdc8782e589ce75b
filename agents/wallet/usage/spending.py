"""The spend rules of a card, each against the figure that its holder typed for the right dates."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Fees, Lounge, Perk, PerkKind, QualifyingSpend, Window
from agents.catalogue.earning import in_force
from agents.catalogue.vocabulary import Period
from agents.wallet.contents import HeldCard, Spent
from agents.wallet.held_cards import Holding
from agents.wallet.usage.periods import ONE_DAY, Span, months_before
from agents.wallet.usage.schedules import Schedule, card_year, schedule

_PERIODS = {
    Window.MONTH: Period.MONTH,
    Window.STATEMENT_CYCLE: Period.STATEMENT_CYCLE,
    Window.QUARTER: Period.QUARTER,
    Window.HALF_YEAR: Period.HALF_YEAR,
    Window.YEAR: Period.YEAR,
}
_EARLIER_PERIODS = {
    Window.PREVIOUS_MONTH: Period.MONTH,
    Window.PREVIOUS_3_MONTHS: Period.MONTH,
    Window.PREVIOUS_CYCLE: Period.STATEMENT_CYCLE,
    Window.PREVIOUS_QUARTER: Period.QUARTER,
}


@dataclass(frozen=True)
class Tally:
    """Spending over one period. Every rule that counts the same spending shares it."""

    schedule: Schedule
    on: date
    """Today, or the period's last day once it is over."""
    over: bool = False
    category: str | None = None
    earlier_months: int = 0
    """The months before the period that count too: 2, for "the previous 3 months"."""

    @property
    def kind(self) -> str:
        name = f"{self.earlier_months + 1}_months" if self.earlier_months else self.schedule.name
        return f"{name}-{self.category}" if self.category else name

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.span.first}" if self.span else self.kind

    @property
    def span(self) -> Span | None:
        span = self.schedule.span(self.on)
        if span and self.earlier_months:
            return Span(months_before(span.first, self.earlier_months), span.last)
        return span

    def figures(self, held: HeldCard) -> dict[str, Spent]:
        """Those typed for these dates, or within them while the dates were not yet known."""
        counting = self.schedule.counting(self.on)
        return {
            key: each
            for key, each in self._of_kind(held).items()
            if each.on in counting and (self.span is None or key in (self.id, self.kind))
        }

    def figure(self, held: HeldCard) -> Spent | None:
        return _latest(self.figures(held))

    def latest_of_any_period(self, held: HeldCard) -> Spent | None:
        return _latest(self._of_kind(held))

    def _of_kind(self, held: HeldCard) -> dict[str, Spent]:
        return {key: each for key, each in held.spent.items() if key.split(":")[0] == self.kind}


@dataclass(frozen=True)
class Target:
    fact: Lounge | Perk | Fees
    needed: Decimal
    tally: Tally
    spent: Spent | None
    for_next: bool = False
    """Whether this period's spending unlocks the next period."""

    @property
    def met(self) -> bool | None:
        """None with no figure, or with one that may since have become wrong."""
        if self.spent is None:
            return None
        enough = self.spent.amount >= self.needed
        if self.spent.on >= self.tally.on:
            return enough
        if self.tally.schedule.missing or (self.tally.over and not enough):
            return None
        return enough


def targets(holding: Holding, today: date) -> list[Target]:
    card, held = holding.card, holding.held
    found = [
        Target(benefit, rule.amount, tally, tally.figure(held), for_next)
        for benefit in lounges_and_perks(card, today)
        if (rule := benefit.needs_spend)
        for tally, for_next in _tallies(rule, held, today)
        if not (for_next and tally.span and not in_force(benefit, tally.span.last + ONE_DAY))
    ]
    if card.fees and card.fees.waiver_spend:
        tally = Tally(card_year(held), today)
        found.append(Target(card.fees, card.fees.waiver_spend, tally, tally.figure(held)))
    return found


def lounges_and_perks(card: Card, today: date) -> list[Lounge | Perk]:
    """Those in force, without welcome gifts: we cannot tell whether a card is new."""
    perks = (perk for perk in card.perks if perk.kind is not PerkKind.WELCOME)
    benefits: list[Lounge | Perk] = [*card.lounges, *perks]
    return [each for each in benefits if in_force(each, today)]


def _tallies(rule: QualifyingSpend, held: HeldCard, today: date) -> Iterator[tuple[Tally, bool]]:
    if rule.within in _PERIODS:
        yield Tally(schedule(_PERIODS[rule.within], held), today, category=rule.on), False
    elif rule.within in _EARLIER_PERIODS:
        earlier_months = 2 if rule.within is Window.PREVIOUS_3_MONTHS else 0
        timing = schedule(_EARLIER_PERIODS[rule.within], held)
        running = Tally(timing, today, category=rule.on, earlier_months=earlier_months)
        if span := timing.span(today):
            yield replace(running, on=span.first - ONE_DAY, over=True), False
        yield running, True
    else:
        name = f"first_{rule.days}_days" if rule.days else rule.within
        yield Tally(Schedule(name), today, category=rule.on), False


def _latest(figures: Mapping[str, Spent]) -> Spent | None:
    return max(figures.values(), key=lambda each: each.on, default=None)
