"""The twelve months ahead, and the periods that fit into them."""

from datetime import date, timedelta
from functools import lru_cache

from agents.catalogue.cards.facts import Benefit
from agents.catalogue.earning import in_force
from agents.catalogue.vocabulary import Period

MONTHS = 12


@lru_cache(maxsize=8)
def mid_months(as_of: date) -> tuple[date, ...]:
    """A benefit counts for a month when it holds in the middle of it."""
    return tuple(as_of + timedelta(days=365 * (month + 0.5) // MONTHS) for month in range(MONTHS))


def months_in_force(benefit: Benefit, as_of: date) -> int:
    if not (benefit.valid_from or benefit.valid_until):
        return MONTHS
    return sum(in_force(benefit, day) for day in mid_months(as_of))


def times_a_year(period: Period | None) -> int:
    """0 for what does not come round within a year, or is not known to."""
    return MONTHS // period.months if period and period.months else 0
