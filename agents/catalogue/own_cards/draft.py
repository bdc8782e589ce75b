"""What a document seems to say about a card, before the person has confirmed any of it."""

from typing import Literal

from pydantic import BaseModel

from agents.catalogue.cards.facts import EarnRule, Exclusions, Fees, Forex, Lounge, Perk, PointValue
from agents.catalogue.vocabulary import CardType, Tier

DraftKind = Literal["earn", "exclusion", "fee", "lounge", "cover", "perk"]
CardFact = EarnRule | Exclusions | Fees | Forex | Lounge | Perk | PointValue


class Draft(BaseModel):
    kind: DraftKind
    summary: str
    """The fact in one English sentence. Each of its figures is in `quote`."""
    quote: str
    page: int
    cards: tuple[str, ...] = ()
    """Those of the document's cards that it holds for. Empty means all of them."""
    topic: str | None = None
    """An id from data/topics.toml."""
    fact: CardFact | None = None
    """None for what a card file has no key for, such as a late payment fee."""


class DocumentSubject(BaseModel):
    """What a document says of itself. None is unknown, and the person is asked."""

    issuer: str | None = None
    """As in data/issuers.toml."""
    cards: tuple[str, ...] = ()
    """The products that it covers, each without the bank, "credit" or "card"."""
    card_type: CardType | None = None
    tier: Tier | None = None
    market: Literal["IN", "US"] = "IN"
    date: str | None = None
    """Its own date, as 2026-06-25, 2026-06 or 2026."""
