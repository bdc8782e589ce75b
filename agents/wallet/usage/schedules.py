"""When a card's periods start again, from the calendar and the dates that its holder gave."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from agents.catalogue.vocabulary import Period
from agents.wallet.contents import HeldCard
from agents.wallet.usage.periods import ONE_DAY, Cycle, Span, months_before

Setting = Literal["year_starts", "anniversary", "statement_day", "statement_quarter_ends"]
"""A field of `HeldCard`."""

_ALWAYS = Span(date.min, date.max)


@dataclass(frozen=True)
class Schedule:
    name: str
    months: int | None = None
    """None for what does not start again, or does so at a time that no source gives."""
    cycle: Cycle | None = None
    """None too while a setting is missing."""
    settings: tuple[Setting, ...] = ()
    """What it depends on."""
    missing: tuple[Setting, ...] = ()
    assumed: bool = False
    """Whether a year was taken to be a calendar year, for want of the holder's word."""

    def span(self, day: date) -> Span | None:
        return self.cycle.span(day) if self.cycle else None

    def counting(self, day: date) -> Span:
        """The period that holds the day. While that is unknown, every day that may lie in it."""
        if self.cycle:
            return self.cycle.span(day)
        if self.months is None:
            return _ALWAYS
        # A period that holds the last day of a short month may have begun after a longer one's.
        return Span(min(months_before(day + ONE_DAY, self.months), day), day)


def schedule(period: Period | None, held: HeldCard) -> Schedule:
    if period is None or period.months is None:
        return Schedule(period or "unstated")
    if period in (Period.STATEMENT_CYCLE, Period.STATEMENT_QUARTER):
        return _by_statement(period, period.months, held)
    if period is not Period.YEAR:
        return Schedule(period, period.months, Cycle(period.months))
    if held.year_starts == "anniversary":
        return card_year(held, "year_starts")
    return Schedule(period, 12, Cycle(12), ("year_starts",), assumed=held.year_starts is None)


def card_year(held: HeldCard, *chosen_by: Setting) -> Schedule:
    settings: tuple[Setting, ...] = (*chosen_by, "anniversary")
    if held.anniversary is None:
        return Schedule("card_year", 12, None, settings, ("anniversary",))
    cycle = Cycle(12, held.anniversary.month, held.anniversary.day)
    return Schedule("card_year", 12, cycle, settings)


def _by_statement(period: Period, months: int, held: HeldCard) -> Schedule:
    settings: tuple[Setting, ...] = ("statement_day",)
    if period is Period.STATEMENT_QUARTER:
        settings += ("statement_quarter_ends",)
    missing = tuple(each for each in settings if getattr(held, each) is None)
    if missing or held.statement_day is None:
        return Schedule(period, months, None, settings, missing)
    cycle = Cycle(months, held.statement_quarter_ends or 1, held.statement_day, closes=True)
    return Schedule(period, months, cycle, settings)
