"""How far a visitor has got with making a card of their guide.

It is kept here and not in widgets, which forget when the tab or the language changes.
"""

from dataclasses import dataclass, field
from typing import Literal
from uuid import uuid4

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Source
from agents.catalogue.own_cards.differences import Difference, Side
from agents.catalogue.own_cards.draft import CardFact, DocumentSubject, Draft
from agents.catalogue.own_cards.identity import Identity
from pages.widgets.language import language

Verdict = Literal["keep", "drop"]


@dataclass
class Review:
    """One draft, and what the person has done with it."""

    as_read: Draft
    edited: Draft | None = None
    verdict: Verdict | None = None
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def draft(self) -> Draft:
        return self.edited or self.as_read


@dataclass
class CardMaking:
    file_name: str
    subject: DocumentSubject
    drafts: list[Draft]
    """For the whole document."""
    picked: str | None = None
    """The person's own, among the document's cards."""
    identity: Identity | None = None
    naming: bool = True
    alike: tuple[Card, ...] = ()
    """Those of our cards that it may be."""
    card: Card | None = None
    """What the kept drafts are added to. None until the person has said which card it is."""
    reviews: dict[str | None, list[Review]] = field(default_factory=dict)
    """By the card picked, so that looking at another loses nothing."""
    editing: Review | None = None
    chosen: dict[Difference, tuple[Side, ...]] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def document(self) -> Source:
        return Source(kind="document", title=self.file_name, date=self.subject.date)

    @property
    def under_review(self) -> list[Review]:
        return self.reviews[self.picked]

    @property
    def kept(self) -> list[Draft]:
        return [review.draft for review in self.under_review if review.verdict == "keep"]

    @property
    def possible_facts(self) -> list[CardFact]:
        drafts = (review.draft for review in self.under_review if review.verdict != "drop")
        return [draft.fact for draft in drafts if draft.fact]


def key_holding(name: str, value: object) -> str:
    """The key for a widget that must show this value. The browser knows a choice by its label."""
    key = f"guide_{name}_{language()}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key
