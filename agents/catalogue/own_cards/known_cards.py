"""The cards that one person can name: those made from their documents, and then ours."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.name_index import NameIndex, name_index
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.cards.search import Identified, identify
from agents.catalogue.cards.wording import records_of
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.vocabulary import CardType
from services.runtime.lazy import once
from vectorstore.embedder import Embedder
from vectorstore.index import VectorIndex

_CATALOGUES_KEPT = 4


class KnownCards(Mapping[str, Card]):
    """By id. Whatever is worked out from the person's cards is kept here, and goes when this does.

    An own card with the id of one of ours stands in for it.
    """

    def __init__(self, own: Mapping[str, Card] | None = None) -> None:
        self.own = dict(own or {})
        self._catalogues: dict[tuple[Catalogue, tuple[Card, ...]], Catalogue] = {}

    def __getitem__(self, card_id: str) -> Card:
        return self.own.get(card_id) or all_cards()[card_id]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.own, *all_cards()]))

    def __len__(self) -> int:
        return len(self.own.keys() | all_cards().keys())

    def named_in_full(self, name: str) -> Card | None:
        return next((card for card in self.values() if card.name == name), None)

    def identify(
        self,
        name: str,
        *,
        issuer: str | None = None,
        card_type: CardType | None = None,
        market: str | None = None,
    ) -> Identified:
        """An own card's full name is never in doubt, whatever words it is made of."""
        for card in self.own.values():
            if card.name.casefold().split() == name.casefold().split():
                return Identified(card)
        return identify(name, issuer=issuer, card_type=card_type, market=market, index=self._names)

    def catalogue_for(
        self, cards: Sequence[Card], shared: Catalogue, embedder: Embedder
    ) -> Catalogue:
        """One that holds these cards' records. The shared one is never added to."""
        if not any(card.id in self.own for card in cards):
            return shared
        key = (shared, tuple(cards))
        catalogue = self._catalogues.get(key) or _with_only(cards, shared, embedder)
        self._catalogues = dict([*self._catalogues.items(), (key, catalogue)][-_CATALOGUES_KEPT:])
        return catalogue

    @once
    def _names(self) -> NameIndex:
        return NameIndex(self.values()) if self.own else name_index()


def _with_only(cards: Sequence[Card], shared: Catalogue, embedder: Embedder) -> Catalogue:
    """The records of the banks and of Visa, with those of no cards but these."""
    general = [record for record in shared.records if not isinstance(record, CardRecord)]
    records = {each.id: each for each in general}
    records |= {each.id: each for card in cards for each in records_of(card)}
    build_index = partial(_index_in_memory, shared, embedder)
    return Catalogue(shared.origin, list(records.values()), build_index, shared.faults)


def _index_in_memory(shared: Catalogue, embedder: Embedder, texts: Sequence[str]) -> VectorIndex:
    """Only the texts that the shared index lacks are embedded."""
    indexed = (record.search_text for record in shared.records)
    vectors = dict(zip(indexed, shared.index.vectors(), strict=True))
    new = [text for text in texts if text not in vectors]
    vectors.update(zip(new, embedder.embed(new), strict=True))
    return VectorIndex.of(np.stack([vectors[text] for text in texts]))
