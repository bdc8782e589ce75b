"""One card's terms as a block of a mixed-integer program, in monthly spend and yearly money."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, Decimal
from itertools import pairwise
from math import inf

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
    weights: Mapping[int, float]
    low: float = -inf
    high: float = inf


@dataclass(eq=False)
class Block:
    """Its gain is what the card's net is above its net with no spend."""

    terms: Terms
    lines: dict[str, int] = field(default_factory=dict)
    """The column that holds each line's spend on this card."""
    gains: list[float] = field(default_factory=list)
    most: list[float] = field(default_factory=list)
    switches: list[int] = field(default_factory=list)
    """The columns that are 0 or 1: whether a goal or a step is reached."""
    rows: list[Row] = field(default_factory=list)

    def column(self, gain: float, most: float) -> int:
        self.gains.append(gain)
        self.most.append(most)
        return len(self.gains) - 1

    def switch(self, gain: float) -> int:
        self.switches.append(self.column(gain, 1))
        return self.switches[-1]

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
    reachable = {goal: worth for goal, worth in goals_of(terms).items() if goal.is_met(monthly)}
    for lines in dict.fromkeys(goal.lines for goal in reachable):
        _add_goals(block, lines, {g: worth for g, worth in reachable.items() if g.lines == lines})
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


def _add_goals(block: Block, lines: Iterable[str], goals: Mapping[Goal, Decimal]) -> None:
    """As rungs of one ladder, each needing the one below, which bounds the search more tightly."""
    rungs: dict[int, float] = {}
    height = ZERO
    for goal in sorted(goals, key=lambda each: each.amount):
        rungs[block.switch(float(goals[goal]))] = float(height - monthly_need(goal))
        height = monthly_need(goal)
    block.rows.append(Row(dict.fromkeys(block.columns_of(lines), 1.0) | rungs, low=0))
    block.rows += [Row({lower: 1, upper: -1}, low=0) for lower, upper in pairwise(rungs)]


def _add_pool(block: Block, season: Season, pool: Pool, spilled: list[int]) -> None:
    sources = {
        stream: block.columns_of(stream.lines) + (spilled if stream.takes_spill else [])
        for stream in pool.streams
        if stream.valued
    }
    cap = float(pool.cap) / MONTHS
    most_used = sum(
        block.reach(columns) * float(max(band.use for band in stream.bands))
        for stream, columns in sources.items()
    )
    capped = most_used > cap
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
            past = [block.column(weight * float(stream.past_cap), reach)] if capped else []
            spilled += past if stream.spills else []
            flow = dict.fromkeys(columns, 1.0) | dict.fromkeys([*parts, *past], -1.0)
            block.rows.append(Row(flow, 0, 0))
    if capped:
        block.rows.append(Row(used, high=cap))


def _add_bands(block: Block, stream: Stream, reach: float, weight: float) -> dict[int, float]:
    """A column for each band that the spend can reach, with what it uses of the cap."""
    parts: dict[int, float] = {}
    for band in stream.bands:
        if (width := min(float(band.width) / MONTHS, reach)) > 0:
            parts[block.column(weight * float(band.rate), width)] = float(band.use)
            reach -= width
    rises = any(block.gains[lower] < block.gains[upper] for lower, upper in pairwise(parts))
    for lower, upper in pairwise(parts) if rises else ():
        full = block.switch(0)
        block.rows.append(Row({lower: 1, full: -block.most[lower]}, low=0))
        block.rows.append(Row({upper: 1, full: -block.most[upper]}, high=0))
    return parts
