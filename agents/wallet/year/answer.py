"""A year with each card alone, and with all of them together. None always means unknown."""

from typing import Literal

from pydantic import BaseModel

from agents.wallet.answer import Money, Sourced, WalletAnswer


class SpendLine(BaseModel):
    id: str
    """A category or a merchant."""
    label: str
    monthly: Money


class Sum(Sourced):
    """One line of the working: "₹8,000 a month online at 5%", and what it comes to in a year."""

    kind: Literal["rewards", "milestones", "perks", "waivers", "charges", "fee"]
    text: str
    amount: Money | None
    """Negative for a cost."""


class UsablePerk(BaseModel):
    """A lounge or perk that counts once the holder says how often they use it."""

    id: str
    text: str
    each: Money
    most: int
    """Uses in a year."""
    uses: int


class YearOfCard(BaseModel):
    card_id: str
    name: str
    currency: str
    rewards: Money | None
    """From its earn rules only."""
    milestones: Money | None
    perks: Money
    waivers: Money
    charges: Money | None
    """The forex markup on spending abroad."""
    fee: Money | None
    """The annual fee with its tax, whether or not it is waived."""
    fee_waived: bool
    net: Money | None
    break_even: Money | None
    """The least monthly spend, in this mix, that covers the fee. None if none does, or unknown."""
    outcome: Literal["worth_it", "not_worth_it", "no_fee", "unknown"]
    verdict: str
    """The outcome, the net and the break-even spend, in a sentence or two."""
    sums: list[Sum]
    usable_perks: list[UsablePerk]
    notes: list[str]
    could_change: bool = False
    """Whether what we could not count might overturn "not worth it". The verdict names it."""


class Share(BaseModel):
    card_id: str
    name: str
    spend: list[SpendLine]
    rewards: Money | None
    fee_waived: bool
    adds: Money | None
    """The wallet's net, less what it would be without this card. Negative when it only costs."""
    verdict: str


class Together(BaseModel):
    """The split that gives the highest net."""

    rewards: Money | None
    fees: Money | None
    """Those that are not waived."""
    net: Money | None
    summary: str
    split: list[Share]


class Suggestion(Sourced):
    card_id: str
    name: str
    adds: Money
    """After its own fee."""
    why: str


class YearAnswer(WalletAnswer):
    currency: str
    monthly_spend: list[SpendLine]
    typical: bool
    """Whether the spend is Payan's own typical figures, and not the person's."""
    cards: list[YearOfCard]
    """In the order given."""
    together: Together
    suggestions: list[Suggestion]
    """Up to three catalogue cards that would add most."""
