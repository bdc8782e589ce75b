"""What is left of each card's counted perks."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from agents.wallet.answer import Money, Sourced, WalletAnswer
from agents.wallet.usage.schedules import Setting

SpendRule = Literal["none", "met", "short", "unknown"]


class Item(Sourced):
    title: str
    conditions: list[str]


class Tick(BaseModel):
    id: str
    """Its key in `HeldCard.uses`."""
    on: date


class Allowance(Item):
    """A lounge or a perk that comes in a number of uses."""

    id: str
    is_lounge: bool
    unlimited: bool
    total: int | None
    left: int | None
    """Both are None when the number is unlimited or unknown."""
    spend_rule: SpendRule
    available: bool
    """Whether a use is known to be left today, with any spend rule met."""
    status: str
    """Such as "1 of 2 left, if you meet the spend rule"."""
    notes: list[str]
    """What holds it back, and when it starts again."""
    resets_on: date | None
    uses: list[Tick]
    other_uses: list[Tick]
    """Those of other periods, which do not count now."""


class Goal(Item):
    needed: Money
    met: bool | None
    status: str


class Progress(BaseModel):
    """One figure that the holder types, and the spend rules that it counts towards."""

    id: str
    label: str
    spent: Money | None
    notes: list[str]
    goals: list[Goal]
    on: date
    """The day to keep with a new figure, under `id` in `HeldCard.spent`."""
    replaces: list[str]
    """The keys there that a new figure takes the place of."""


class Fee(Item):
    due_on: date | None
    status: str


class CardUsage(BaseModel):
    card_id: str
    name: str
    currency: str
    allowances: list[Allowance]
    progress: list[Progress]
    fee: Fee | None
    settings: list[Setting]
    """The holder's settings that this card's dates depend on."""
    missing: list[Setting]
    """Those without which a date cannot be given."""


class Reminder(BaseModel):
    """A repeating event for a calendar."""

    id: str
    """The same on any day, in any language and with any settings."""
    title: str
    lines: list[str]
    first_on: date
    every_months: int
    day_of_month: int
    """The last day stands in for it in a shorter month."""
    until: date | None


class UsageAnswer(WalletAnswer):
    as_of: date
    cards: list[CardUsage]
    reminders: list[Reminder]
