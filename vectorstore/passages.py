"""Finds the statements of one document that come closest to a question.

Statements are searched and passages kept beside them: the models judge a short text faster and
more exactly, while a reader needs the conditions around it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vectorstore.chunks import Passage
from vectorstore.embedder import Embedder, Progress
from vectorstore.index import VectorIndex
from vectorstore.keywords import KeywordIndex
from vectorstore.statements import Role, Statement

_RANK_DAMPING = 10


@dataclass(frozen=True)
class Match:
    statement: Statement
    passage: Passage
    rank_score: float
    """From 0 to 1, which is first place in every ranking."""
    similarity: float
    """The cosine to the nearest query."""


class PassageIndex:
    """Lives in memory only, and keeps nothing of the questions that it is asked."""

    def __init__(self, passages: Sequence[Passage], embedder: Embedder) -> None:
        self.passages = list(passages)
        self._embedder = embedder
        # A statement that recurs under one heading is searched once, at its first place.
        places: dict[str, tuple[Statement, Passage]] = {}
        for passage in self.passages:
            for statement in passage.statements:
                if statement.role is Role.TERM:
                    places.setdefault(statement.in_context, (statement, passage))
        self._texts, self._places = list(places), list(places.values())
        self._built: tuple[KeywordIndex, VectorIndex] | None = None

    def build(self, progress: Progress | None = None) -> tuple[KeywordIndex, VectorIndex]:
        """Takes seconds for a long document. The first search does it, if nobody has."""
        if self._built is None:
            vectors = self._embedder.embed(self._texts, progress)
            self._built = KeywordIndex(self._texts), VectorIndex.of(vectors)
        return self._built

    def search(self, queries: Sequence[str]) -> list[Match]:
        """Every term of the document, by reciprocal rank fusion of dense and keyword search."""
        if not self._places:
            return []
        keywords, vectors = self.build()
        dense = [vectors.search(query) for query in self._embedder.embed(queries)]
        rankings = [hits.positions for hits in dense]
        for scores in map(keywords.scores, queries):
            rankings.append(np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)])
        fused, nearest = np.zeros((2, len(self._places)))
        for ranking in rankings:
            fused[ranking] += _RANK_DAMPING / (_RANK_DAMPING + np.arange(len(ranking)))
        for hits in dense:
            nearest[hits.positions] = np.maximum(nearest[hits.positions], hits.similarities)
        matches = (
            Match(statement, passage, float(score / len(rankings)), float(similarity))
            for (statement, passage), score, similarity in zip(
                self._places, fused, nearest, strict=True
            )
        )
        return sorted(matches, key=lambda match: -match.rank_score)
