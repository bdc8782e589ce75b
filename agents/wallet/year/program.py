"""One card's terms as a block of a mixed-integer program, in monthly spend and yearly money."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, Decimal
from itertools import pairwise

from agents.catalogue.cards.facts import EarnRule
from agents.catalogue.spending import ABROAD
from agents.wallet.year.bonuses import Goal
from agents.wallet.year.months import MONTHS
from agents.wallet.year.pools import ZERO, Pool, Season, Stream
from agents.wallet.year.pricing import Monthly
from agents.wallet.year.terms import Terms

_FAVOUR_REWARDS = 1 + 1e-7
"""Breaks a tie in the net towards the split with more rewards."""


@dataclass(frozen=True)
class Row:
    """A limit on a weighted sum of columns."""

    weights: Mapping[int, float]
    most: float = 0


@dataclass(eq=False)
class Block:
    """Each column is a monthly spend. Its gains are what the net is above that with no spend."""

    terms: Terms
    lines: dict[str, int] = field(default_factory=dict)
    """The column that holds each line's spend on this card."""
    gains: list[float] = field(default_factory=list)
    most: list[float] = field(default_factory=list)
    switches: list[int] = field(default_factory=list)
    """The columns that must be empty or full: whether a goal or a step is reached."""
    rows: list[Row] = field(default_factory=list)

    def column(self, gain: float, most: float) -> int:
        self.gains.append(gain)
        self.most.append(most)
        return len(self.gains) - 1

    def switch(self, worth: float, spend: float) -> int:
        self.switches.append(self.column(worth / spend, spend))
        return self.switches[-1]

    def draw(self, parts: Iterable[int], sources: Iterable[int]) -> None:
        """The parts together hold no more than the sources do."""
        self.rows.append(Row(dict.fromkeys(parts, 1.0) | dict.fromkeys(sources, -1.0)))

    def follow(self, upper: int, lower: int) -> None:
        """The upper column is never fuller than the lower."""
        larger = max(self.most[upper], self.most[lower])
        self.rows.append(Row({upper: self.most[lower] / larger, lower: -self.most[upper] / larger}))

    def columns_of(self, lines: Iterable[str]) -> list[int]:
        return sorted(self.lines[line] for line in lines if line in self.lines)

    def reach(self, columns: Iterable[int]) -> float:
        return sum(self.most[column] for column in columns)


def block_of(terms: Terms, monthly: Monthly) -> Block:
    """`monthly` holds the lines that may go on this card."""
    block = Block(terms)
    for line, amount in monthly.items():
        markup = float(terms.markup or 0) if line == ABROAD else 0
        block.lines[line] = block.column(-MONTHS * markup, float(amount))
    for season in terms.seasons:
        spilled: list[int] = []
        for pool in season.pools:
            _add_pool(block, season, pool, spilled)
    ladders: dict[frozenset[str], dict[Decimal, Decimal]] = {}
    for goal, worth in goals_of(terms).items():
        if goal.amount and goal.is_met(monthly):
            ladders.setdefault(goal.lines, defaultdict(Decimal))[monthly_need(goal)] += worth
    for lines, worth_by_need in ladders.items():
        _add_goals(block, lines, worth_by_need)
    return block


def goals_of(terms: Terms) -> dict[Goal, Decimal]:
    """What reaching each goal adds. A waived fee takes with it any gift for paying the fee."""
    worth: dict[Goal, Decimal] = defaultdict(Decimal)
    for bonus in terms.bonuses:
        if bonus.goal:
            worth[bonus.goal] += bonus.worth
    if terms.waiver:
        lost = sum(bonus.worth for bonus in terms.bonuses if bonus.needs_fee_paid)
        worth[terms.waiver] += (terms.fee or ZERO) - lost
    return {goal: amount for goal, amount in worth.items() if amount > 0}


def monthly_need(goal: Goal) -> Decimal:
    return (goal.amount / MONTHS).quantize(Decimal("0.01"), ROUND_CEILING)


def _add_goals(block: Block, lines: Iterable[str], worth: Mapping[Decimal, Decimal]) -> None:
    """As rungs of one ladder, each needing the one below, which bounds the search more tightly."""
    rungs = [
        block.switch(float(worth[need]), float(need - below))
        for below, need in pairwise([ZERO, *sorted(worth)])
    ]
    block.draw(rungs, block.columns_of(lines))
    for lower, upper in pairwise(rungs):
        block.follow(upper, lower)


def _add_pool(block: Block, season: Season, pool: Pool, spilled: list[int]) -> None:
    """`spilled` gathers the columns of spend that is past a cap, and goes to the base rule."""
    sources = {
        stream: block.columns_of(stream.lines) + (spilled if stream.takes_spill else [])
        for stream in pool.streams
        if stream.valued
    }
    cap = float(pool.cap) / MONTHS
    capped = cap < sum(
        block.reach(columns) * float(max(band.use for band in stream.bands))
        for stream, columns in sources.items()
    )
    used: dict[int, float] = {}
    for stream, columns in sources.items():
        weight = season.months * (_FAVOUR_REWARDS if isinstance(stream.benefit, EarnRule) else 1)
        first, reach = stream.bands[0], block.reach(columns)
        if not capped and reach * MONTHS <= first.width:
            for column in columns:
                block.gains[column] += weight * float(first.rate)
        elif columns:
            parts = _add_bands(block, stream, reach, weight)
            used |= parts
            earns_past = capped and (stream.spills or stream.past_cap)
            past = [block.column(weight * float(stream.past_cap), reach)] if earns_past else []
            spilled += past if stream.spills else []
            block.draw([*parts, *past], columns)
    if capped:
        _add_cap(block, {column: use for column, use in used.items() if use}, cap)


def _add_cap(block: Block, used: Mapping[int, float], cap: float) -> None:
    largest = max(used.values(), default=1)
    if len(used) == 1 and not block.switches:
        (column,) = used
        block.most[column] = min(block.most[column], cap / largest)
    else:
        weights = {column: use / largest for column, use in used.items()}
        block.rows.append(Row(weights, cap / largest))


def _add_bands(block: Block, stream: Stream, reach: float, weight: float) -> dict[int, float]:
    """A column for each band that the spend can reach, with what it uses of the cap."""
    parts: dict[int, float] = {}
    for band in stream.bands:
        if (width := min(float(band.width) / MONTHS, reach)) > 0:
            parts[block.column(weight * float(band.rate), width)] = float(band.use)
            reach -= width
    rises = any(block.gains[lower] < block.gains[upper] for lower, upper in pairwise(parts))
    for lower, upper in pairwise(parts) if rises else ():
        filled = block.switch(0, block.most[lower])
        block.follow(filled, lower)
        block.follow(upper, filled)
    return parts
