"""Finds the passages of one document that answer a question, or says that none does."""

from collections.abc import Sequence
from dataclasses import dataclass

from vectorstore.chunks import Passage
from vectorstore.embedder import Embedder, Progress
from vectorstore.index import VectorIndex
from vectorstore.reranker import Reranker
from vectorstore.sentences import Span, sentence_spans


@dataclass(frozen=True)
class Match:
    passage: Passage
    score: float
    key_sentence: Span


@dataclass(frozen=True)
class Evidence:
    answered: bool
    matches: list[Match]


class PassageIndex:
    def __init__(
        self,
        passages: Sequence[Passage],
        embedder: Embedder,
        reranker: Reranker,
        progress: Progress | None = None,
    ) -> None:
        self.passages = list(passages)
        self._embedder = embedder
        self._reranker = reranker
        self._dense = VectorIndex.of(embedder.embed([p.text for p in passages], progress))

    def search(self, question: str, limit: int = 3) -> Evidence:
        hits = self._dense.search(self._embedder.embed([question])[0], limit=10)
        found = [self.passages[at] for at in hits.positions]
        scores = self._reranker.score(question, [passage.text for passage in found])
        matches = [
            Match(found[at], float(scores[at]), sentence_spans(found[at].text, 300)[0])
            for at in (-scores).argsort()[:limit]
        ]
        return Evidence(bool(matches) and matches[0].score > -4, matches)
