"""The cards in order for one purchase, and the sheet of which card is for what."""

from pydantic import BaseModel

from agents.wallet.answer import Money, Sourced, WalletAnswer
from agents.wallet.contents import Reply


class Option(BaseModel):
    reply: Reply
    label: str


class Question(BaseModel):
    """Something that would change the answer. Send the reply in `replies`, under this id."""

    id: str
    text: str
    options: list[Option]
    reply: Reply | None = None
    """The one already given, which this answer rests on."""


class RankedCard(Sourced):
    card_id: str
    name: str
    currency: str
    reward: Money | None
    """What needs nothing that we were not told, within its cap. None when unknown or no amount."""
    net: Money | None
    """With waivers added and the forex markup taken off."""
    net_percent: Money | None
    """Of the amount. With no amount it is the rule's rate, and orders the cards."""
    headline: str
    """The net in a few words: "₹2,000 back", "5% back", "Earns nothing" or "Not known"."""
    why: str
    """The rule, and the sum."""
    conditions: list[str]
    """First what would pay more, with its amount, and then the rule's own terms."""
    best: bool
    """Whether to pay with it. Several may tie, and none is best for words that we did not know."""


class PurchaseAnswer(WalletAnswer):
    """Its `notices` are the warnings and then the assumptions."""

    understood: str
    """What was priced: "We read this as ₹40,000 on electronics at Amazon"."""
    amount: Money | None
    currency: str
    warnings: list[str]
    """What was not understood or not compared. To be read before the ranking."""
    ranked: list[RankedCard]
    questions: list[Question]
    assumptions: list[str]


class SheetRow(BaseModel):
    purchase: str
    card_id: str | None
    """None when no card is known to give anything."""
    name: str | None
    gives: str
    """Such as "5% back"."""
    limits: str
    """The cap, and what to use past it. May be empty."""


class SheetSource(Sourced):
    name: str


class Sheet(WalletAnswer):
    dated: str
    rows: list[SheetRow]
    """At most 20, to fit a page."""
    sources: list[SheetSource]
