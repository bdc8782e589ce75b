"""Finds a concept guide by meaning, for an English question that names none."""

from agents.banking_guides.guides import Guide, guides_of
from services.language import Language
from vectorstore.embedder import Embedder
from vectorstore.store import IndexStore

_SIMILAR_ENOUGH = 0.6


class GuideSearch:
    """Concepts only: by meaning, a boat loan is a home loan, and a late card a declined one."""

    def __init__(self, store: IndexStore, embedder: Embedder) -> None:
        self._embedder = embedder
        self._entries = [
            (guide, text[Language.ENGLISH])
            for guide in guides_of("concept")
            for text in (guide.name, guide.summary, *(fact.text for fact in guide.facts))
        ]
        self._index = store.open("banking-guides", [text for _guide, text in self._entries])

    def nearest(self, question: str) -> Guide | None:
        if Language.ENGLISH.share_of(question) < 1:
            return None
        hits = self._index.search(self._embedder.embed_query(question), limit=1)
        guide, _text = self._entries[hits.positions[0]]
        return guide if hits.similarities[0] >= _SIMILAR_ENOUGH else None
