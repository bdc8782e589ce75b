"""A year of one card, for a given spend each month. Every figure that is shown comes from here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from agents.catalogue.cards.facts import EarnRule, Perk
from agents.catalogue.spending import ABROAD
from agents.wallet.answer import to_cents
from agents.wallet.year.bonuses import Bonus
from agents.wallet.year.months import MONTHS
from agents.wallet.year.pools import ZERO, Season, Stream
from agents.wallet.year.terms import Terms
from services.runtime.lazy import once

Monthly = Mapping[str, Decimal]


@dataclass(frozen=True)
class Earned:
    stream: Stream
    months: int
    spend: Decimal
    """At a whole year's pace, as are the next two."""
    spilled_in: Decimal
    """The part of the spend that came from past other rules' caps."""
    past_cap: Decimal
    amount: Decimal
    """In money, or in points where the stream is not valued."""


@dataclass(frozen=True)
class Year:
    """A figure is None when any part of it is not known. `floor` has the parts that are."""

    terms: Terms
    monthly: Monthly
    earned: tuple[Earned, ...]
    won: tuple[Bonus, ...]
    fee_waived: bool

    @once
    def known_rewards(self) -> Decimal:
        return _total(self._amounts(EarnRule))

    @property
    def rewards(self) -> Decimal | None:
        return None if self.terms.unvalued.intersection(self.monthly) else self.known_rewards

    @property
    def waivers(self) -> Decimal:
        return _total(self._amounts(Perk))

    @property
    def milestones(self) -> Decimal | None:
        gifts = [each for each in self.won if each.most is None]
        unknown = any(each.each is None for each in gifts)
        return None if unknown else _total(each.worth for each in gifts)

    @property
    def perks(self) -> Decimal:
        return _total(each.worth for each in self.won if each.most is not None)

    @property
    def charges(self) -> Decimal | None:
        unknown = self.terms.markup is None and ABROAD in self.monthly
        return None if unknown else to_cents(self._markup)

    @property
    def fee_due(self) -> Decimal | None:
        return ZERO if self.fee_waived else self.terms.fee

    @property
    def net(self) -> Decimal | None:
        parts = (self.rewards, self.milestones, self.charges, self.fee_due)
        return None if None in parts else self.floor

    @once
    def floor(self) -> Decimal:
        """The sum of the lines of the working, each rounded as it is shown."""
        return _total(self._parts)

    @once
    def unrounded(self) -> Decimal:
        """The same, to compare one spend with another."""
        return sum(self._parts, ZERO)

    @property
    def _parts(self) -> Iterator[Decimal]:
        yield from (each.amount for each in self.earned if each.stream.valued)
        yield from (each.worth for each in self.won)
        yield from (-self._markup, -(self.fee_due or ZERO))

    @property
    def _markup(self) -> Decimal:
        return MONTHS * self.monthly.get(ABROAD, ZERO) * (self.terms.markup or ZERO)

    def _amounts(self, kind: type[EarnRule | Perk]) -> Iterator[Decimal]:
        for each in self.earned:
            if each.stream.valued and isinstance(each.stream.benefit, kind):
                yield each.amount


def price(terms: Terms, monthly: Monthly) -> Year:
    monthly = {line: amount for line, amount in monthly.items() if amount}
    waived = bool(terms.waiver and terms.waiver.is_met(monthly))
    won = (
        bonus
        for bonus in terms.bonuses
        if bonus.times
        and not (waived and bonus.needs_fee_paid)
        and (bonus.goal is None or bonus.goal.is_met(monthly))
    )
    earned = (each for season in terms.seasons for each in _earn(season, monthly))
    return Year(terms, monthly, tuple(earned), tuple(won), waived)


def _earn(season: Season, monthly: Monthly) -> Iterator[Earned]:
    spilled = ZERO
    for pool in season.pools:
        room = pool.cap
        for stream in pool.streams:
            spilled_in = spilled if stream.takes_spill else ZERO
            spend = spilled_in + MONTHS * sum(monthly.get(line, 0) for line in stream.lines)
            if not spend:
                continue
            left, amount = spend, ZERO
            for band in stream.bands:
                fits = min(left, band.width)
                taken = room / band.use if fits * band.use > room else fits
                left, amount = left - taken, amount + taken * band.rate
                room = room - taken * band.use if taken == fits else ZERO
            spilled += left if stream.spills else 0
            amount = (amount + left * stream.past_cap) * season.months / MONTHS
            yield Earned(stream, season.months, spend, spilled_in, left, amount)


def _total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(map(to_cents, amounts), ZERO)
