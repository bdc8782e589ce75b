"""The best split of a month's spend over some cards: a solver's proposal, made exact and tidy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations, zip_longest

from agents.wallet.answer import to_cents
from agents.wallet.year.pools import ZERO
from agents.wallet.year.pricing import Monthly, Year, price
from agents.wallet.year.program import Block, block_of, goals_of, monthly_need
from agents.wallet.year.terms import Terms

_LOST_IN_ROUNDING = Decimal("0.25")
_DUST = 1e-4
_SAME = Decimal("1e-9")


@dataclass(frozen=True)
class Split:
    years: tuple[Year, ...]
    """One for each card, used or not."""

    @property
    def floor(self) -> Decimal:
        return sum((year.floor for year in self.years), ZERO)

    @property
    def known_rewards(self) -> Decimal:
        return sum((year.known_rewards for year in self.years), ZERO)

    @property
    def rewards(self) -> Decimal | None:
        return None if any(year.rewards is None for year in self.years) else self.known_rewards

    @property
    def fees(self) -> Decimal | None:
        due = [year.fee_due for year in self.years]
        return None if None in due else sum(filter(None, due), ZERO)

    @property
    def is_priced(self) -> bool:
        """Whether all of the spend has a known reward and a known markup."""
        return self.rewards is not None and all(year.charges is not None for year in self.years)

    @property
    def net(self) -> Decimal | None:
        return self.floor if self.is_priced and self.fees is not None else None

    @property
    def unknown_fees(self) -> set[str]:
        """The cards with such a fee to pay. Two floors compare only if these are the same."""
        return {year.terms.card.id for year in self.years if year.fee_due is None}

    def gain_over(self, other: "Split") -> Decimal:
        pairs = zip(self.years, other.years, strict=True)
        return sum((new.unrounded - old.unrounded for new, old in pairs if new is not old), ZERO)

    def moved(self, line: str, amount: Decimal, giver: int, taker: int) -> "Split":
        years = list(self.years)
        for card, change in ((giver, -amount), (taker, amount)):
            monthly = years[card].monthly
            years[card] = price(years[card].terms, {**monthly, line: monthly.get(line, 0) + change})
        return Split(tuple(years))


def blocks_of(cards: Sequence[Terms], monthly: Monthly) -> list[Block]:
    """A line goes on a card that cannot price it only when no card can."""
    unpriced = {line for line in monthly if not any(card.can_price(line) for card in cards)}
    return [
        block_of(card, {k: v for k, v in monthly.items() if card.can_price(k) or k in unpriced})
        for card in cards
    ]


def settled(
    blocks: Sequence[Block],
    proposal: Sequence[Mapping[str, float]],
    monthly: Monthly,
    like: Split | None = None,
) -> Split:
    """In whole cents that add up to each line, and still reach the goals that were aimed at.

    A card whose share is the same as in `like` is not priced again.
    """
    shares: list[dict[str, Decimal]] = [{} for _block in blocks]
    for line, amount in monthly.items():
        parts = {
            card: each[line] for card, each in enumerate(proposal) if each.get(line, 0) > _DUST
        }
        *smaller, largest = sorted(parts, key=parts.__getitem__)
        for card in smaller:
            shares[card][line] = min(to_cents(Decimal(parts[card])), amount)
            amount -= shares[card][line]
        shares[largest][line] = amount
    years = [
        old if old and old.monthly == share else price(block.terms, share)
        for block, share, old in zip_longest(blocks, shares, like.years if like else ())
    ]
    split = Split(tuple(years))
    while mended := next((s for s in _top_ups(split, blocks) if s.gain_over(split) > 0), None):
        split = mended
    return split


def tidied(split: Split, monthly: Monthly) -> Split:
    """With the shares of a line merged, wherever that loses nothing."""
    while merged := next((s for s in _merges(split, monthly) if _as_good(s, split)), None):
        split = merged
    return split


def on_one_card(blocks: Sequence[Block], monthly: Monthly) -> list[Split]:
    idle = [price(block.terms, {}) for block in blocks]
    return [
        Split((*idle[:card], price(block.terms, monthly), *idle[card + 1 :]))
        for card, block in enumerate(blocks)
        if len(block.lines) == len(monthly)
    ]


def _top_ups(split: Split, blocks: Sequence[Block]) -> Iterator[Split]:
    for taker, year in enumerate(split.years):
        for goal in goals_of(year.terms) if year.monthly else ():
            lines = [line for line in blocks[taker].lines if line in goal.lines]
            short = monthly_need(goal) - sum(year.monthly.get(line, 0) for line in lines)
            if not 0 < short <= _LOST_IN_ROUNDING:
                continue
            for giver, other in enumerate(split.years):
                for line in lines:
                    if giver != taker and other.monthly.get(line, 0) >= short:
                        yield split.moved(line, short, giver, taker)


def _merges(split: Split, monthly: Monthly) -> Iterator[Split]:
    for line in monthly:
        sharing = [card for card, year in enumerate(split.years) if line in year.monthly]
        for taker, giver in permutations(sharing, 2):
            yield split.moved(line, split.years[giver].monthly[line], giver, taker)


def _as_good(new: Split, old: Split) -> bool:
    gain = new.gain_over(old)
    return gain > _SAME or (gain >= -_SAME and new.known_rewards >= old.known_rewards)
