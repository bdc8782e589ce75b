"""What a document seems to say about a card, before the person has confirmed any of it."""

from typing import Literal

from pydantic import BaseModel

from agents.catalogue.cards.facts import (
    Cap,
    EarnRule,
    Exclusions,
    Fees,
    Forex,
    Lounge,
    Perk,
    PointValue,
    QualifyingSpend,
)
from agents.catalogue.phrases import Phrase
from agents.catalogue.spending import CategoryId
from agents.catalogue.vocabulary import CardType, Tier

DraftKind = Literal["earn", "exclusion", "fee", "lounge", "cover", "perk"]
CardFact = EarnRule | Exclusions | Fees | Forex | Lounge | Perk | PointValue


class Limit(BaseModel):
    """What a draft adds to the facts of others, such as a cap that is stated on another page."""

    ids: tuple[str, ...] = ()
    """Of the facts that it is added to."""
    categories: tuple[CategoryId, ...] = ()
    """For a cap on what the base rate gives in these alone."""
    cap: Cap | Literal["none"] | None = None
    needs_spend: QualifyingSpend | None = None
    how_to_use: Phrase | None = None


class Draft(BaseModel):
    kind: DraftKind
    summary: str
    """The fact in one English sentence. Each of its figures is in `quote`."""
    quote: str
    page: int
    headings: str = ""
    """Of the table's columns, if it quotes a row: one for each cell, joined by " | "."""
    cards: tuple[str, ...] = ()
    """Those of the document's cards that it holds for. Empty means all of them."""
    topic: str | None = None
    """An id from data/topics.toml."""
    fact: CardFact | None = None
    """None for what a card file has no key for, such as a late payment fee."""
    limit: Limit | None = None


class DocumentSubject(BaseModel):
    """What a document says of itself. None is unknown, and the person is asked."""

    issuer: str | None = None
    """As in data/issuers.toml, or as the document writes a bank that is not there."""
    cards: tuple[str, ...] = ()
    """The products that it covers, each without the bank, "credit" or "card"."""
    card_type: CardType | None = None
    tier: Tier | None = None
    market: Literal["IN", "US"] = "IN"
    date: str | None = None
    """Its own date, as 2026-06-25, 2026-06 or 2026."""
