"""Each card's gains, costs and net, placed on one scale. None always means unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from agents.wallet.year.answer import YearOfCard


@dataclass(frozen=True)
class Bar:
    card: YearOfCard
    gains: Decimal | None
    costs: Decimal | None


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    """The highest net first, and unknown ones last."""
    lowest: Decimal
    highest: Decimal

    def width(self, amount: Decimal) -> Decimal:
        """In percent of the chart's width."""
        return round(100 * amount / ((self.highest - self.lowest) or 1), 2)

    def place(self, amount: Decimal | int) -> Decimal:
        return self.width(amount - self.lowest)


def chart_of(cards: Sequence[YearOfCard]) -> Chart:
    bars = [
        Bar(
            card,
            gains=_total(card.rewards, card.milestones, card.perks, card.waivers),
            costs=_total(card.charges, Decimal(0) if card.fee_waived else card.fee),
        )
        for card in sorted(cards, key=lambda card: (card.net is None, -(card.net or 0)))
    ]
    nets = [card.net for card in cards if card.net is not None]
    lowest = min([Decimal(0), *nets, *(-bar.costs for bar in bars if bar.costs)])
    highest = max([Decimal(0), *nets, *(bar.gains for bar in bars if bar.gains)])
    return Chart(bars, lowest, highest)


def _total(*amounts: Decimal | None) -> Decimal | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known, Decimal(0)) if len(known) == len(amounts) else None
