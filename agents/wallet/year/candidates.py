"""The catalogue cards that may be named beside a wallet's own."""

from collections.abc import Iterable, Set

from agents.catalogue.cards.card import Card
from agents.catalogue.phrases import phrasebook
from agents.wallet.year.terms import Spending, Terms, terms_of

_NOT_FOR_EVERYONE = ("by-invitation", "for-businesses")


def candidates(cards: Iterable[Card], held: Set[str], spending: Spending) -> list[Terms]:
    """Those that anyone can apply for, whose fee and rewards come from sound sources."""
    closed_doors = [phrasebook()[each] for each in _NOT_FOR_EVERYONE]
    offered = (
        terms_of(card, spending, {})
        for card in cards
        if card.market == spending.market and card.id not in held
        if card.status == "open" and card.grade != "C"
        if not any(note in closed_doors for note in card.notes)
    )
    return [terms for terms in offered if terms.fee is not None and not terms.unvalued]
