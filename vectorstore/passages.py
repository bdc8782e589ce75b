"""Finds the passages of one document that answer a question, or says that none does.

Sentences are searched and passages returned: the models judge a short text faster and more
exactly, while a reader needs the conditions around it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from services.text.topics import all_topics, topics_asked, topics_in
from vectorstore.chunks import Passage
from vectorstore.embedder import Embedder, Progress
from vectorstore.index import VectorIndex
from vectorstore.keywords import KeywordIndex, terms_of
from vectorstore.reranker import Reranker, Scores
from vectorstore.sentences import Span
from vectorstore.windows import Window, windows_of

_NAME = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]{2,}")

# The reranker's score that an answer needs. It underrates answers put in other words than the
# question's, and overrates text that only has the same shape, so the subject decides the bar.
_ON_SUBJECT = -9.5
_SUBJECT_UNKNOWN = -7.0
_OFF_SUBJECT = -1.0
_UNKNOWN_NAME = 1.0


_RERANKED = 20
_RANK_DAMPING = 10
_SEARCH_WEIGHT = 20
"""First place in all four rankings is then worth eight points of the reranker's score."""
_POOLING = 2.0
"""A passage scores as its best sentence, plus a little for others within about this of it."""
_FAR = 0.3
_NEEDED_WHEN_FAR = -5.0
"""The reranker's score needed when no sentence is nearer to the question in meaning than _FAR."""


@dataclass(frozen=True)
class Question:
    text: str
    topics: frozenset[str]
    names: frozenset[str]
    """The stems of its capitalised words: a shop, a city, a product."""

    @classmethod
    def of(cls, text: str) -> "Question":
        # Capitals mark names only where other words go without them.
        names = _NAME.findall(text) if re.search(r"\b[a-z]", text) else []
        return cls(text, frozenset(topics_asked(text)), frozenset(terms_of(" ".join(names))))

    @property
    def expanded(self) -> str:
        """With the words that documents use for its topics, such as "baggage" for "suitcase"."""
        return " ".join([self.text, *(all_topics()[topic].query for topic in sorted(self.topics))])

    def score_needed(self, text: str, document: KeywordIndex) -> float:
        if any(name not in document for name in self.names):
            return _UNKNOWN_NAME
        if not self.topics:
            named = self.names and self.names <= set(terms_of(text))
            return _ON_SUBJECT if named else _SUBJECT_UNKNOWN
        if shared := self.topics & topics_in(text):
            loosely = all(all_topics()[topic].mixed for topic in shared)
            return _SUBJECT_UNKNOWN if loosely else _ON_SUBJECT
        return _OFF_SUBJECT


@dataclass(frozen=True)
class Match:
    passage: Passage
    score: float
    """Higher is better. It compares the matches of one question only."""
    key_sentence: Span
    """The part of the passage's text that best answers."""


@dataclass(frozen=True)
class Evidence:
    answered: bool
    matches: list[Match]
    """Best first. When the question is not answered, these are merely the nearest."""


class PassageIndex:
    """Lives in memory only, and keeps nothing of the questions that it is asked."""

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
        # A sentence that recurs under one heading is searched once, at its first place.
        places: dict[str, tuple[Passage, Window]] = {}
        for passage in self.passages:
            for window in windows_of(passage):
                places.setdefault(window.text, (passage, window))
        self._texts, self._places = list(places), list(places.values())
        self._keywords = KeywordIndex(self._texts)
        self._dense = VectorIndex.of(embedder.embed(self._texts, progress))

    def search(self, question: str, limit: int = 3, least: float = -np.inf) -> Evidence:
        """`least` is a reranker score that any answer needs, for callers who prefer to decline."""
        if not self._texts or not any(map(str.isalpha, question)):
            return Evidence(answered=False, matches=[])
        asked = Question.of(question)
        fused, nearest = self._fused_ranks(asked)
        candidates = np.argsort(-fused, kind="stable")[:_RERANKED]
        relevance = self._reranker.score(question, [self._texts[at] for at in candidates])
        scores = relevance + _SEARCH_WEIGHT * fused[candidates]
        ranks: dict[Passage, list[int]] = {}
        for rank in np.argsort(-scores, kind="stable"):
            ranks.setdefault(self._places[candidates[rank]][0], []).append(rank)
        pooled = {p: np.logaddexp.reduce(scores[own] / _POOLING) for p, own in ranks.items()}
        matches, answered = [], False
        for passage in sorted(pooled, key=lambda passage: -pooled[passage])[:limit]:
            best = ranks[passage][0]
            window = self._places[candidates[best]][1]
            matches.append(Match(passage, float(pooled[passage]), window.span))
            needed = max(least, asked.score_needed(window.text, self._keywords))
            answered |= float(relevance[best]) >= needed
        remote = nearest < _FAR and relevance.max() < _NEEDED_WHEN_FAR
        return Evidence(answered and not remote, matches)

    def _fused_ranks(self, question: Question) -> tuple[Scores, float]:
        """Reciprocal rank fusion of dense and keyword search, and the best similarity."""
        queries = [question.text, question.expanded]
        dense = [self._dense.search(query) for query in self._embedder.embed(queries)]
        rankings = [hits.positions for hits in dense]
        for scores in map(self._keywords.scores, queries):
            rankings.append(np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)])
        fused = np.zeros(len(self._texts), np.float32)
        for ranking in rankings:
            fused[ranking] += 1 / (_RANK_DAMPING + np.arange(len(ranking)))
        return fused, float(dense[0].similarities[0])
