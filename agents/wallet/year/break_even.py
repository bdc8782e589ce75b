"""The least monthly spend, in a given mix, at which a card pays for itself."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, pairwise
from math import ceil

from agents.wallet.year.months import MONTHS
from agents.wallet.year.pools import NO_LIMIT
from agents.wallet.year.pricing import Monthly, price
from agents.wallet.year.terms import Terms
from services import bounds

_NUDGE = Decimal("1e-12")
"""Far more than a division loses, and far less than a cent."""


def break_even(terms: Terms, mix: Monthly) -> Decimal | None:
    """In whole rupees or dollars. None if no spend is enough, or the fee is not known.

    The net jumps at each goal and turns upwards at each step. In between it can only turn
    downwards, at a cap, so following its slope from the left never passes the first zero.
    """
    if terms.fee is None:
        return None
    total = sum(mix.values(), Decimal(0))

    def net(spend: int) -> Decimal:
        scaled = {line: amount * (spend + _NUDGE) / total for line, amount in mix.items() if spend}
        return price(terms, scaled).unrounded

    if net(0) >= 0:
        return Decimal(0)
    edges = {ceil(total * share - _NUDGE) for share in _edges(terms, mix)}
    end = bounds.MONTHLY_SPEND + 1
    for spend, following in pairwise(sorted({0, end, *(each for each in edges if each < end)})):
        while spend < following:
            if (here := net(spend)) >= -_NUDGE:
                return Decimal(spend)
            if (slope := net(spend + 1) - here) <= _NUDGE:
                break
            spend += max(int(-here / slope), 1)
    return None


def _edges(terms: Terms, mix: Monthly) -> Iterator[Decimal]:
    """Where each goal or step is reached, as a multiple of the mix."""
    for goal in (terms.waiver, *(bonus.goal for bonus in terms.bonuses if bonus.times)):
        if goal and (spent := goal.spent(mix)):
            yield goal.amount / spent
    for stream in (s for season in terms.seasons for pool in season.pools for s in pool.streams):
        if spent := MONTHS * sum((mix[line] for line in stream.lines), Decimal(0)):
            tops = accumulate(band.width for band in stream.bands)
            yield from (top / spent for top in tops if top != NO_LIMIT)
