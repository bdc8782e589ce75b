"""Keyword search by BM25 over stemmed English words."""

import re
from collections.abc import Iterable, Sequence

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS
from numpy.typing import NDArray

_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset(STOPWORDS_EN_PLUS) | frozenset(
    [
        "get",
        "got",
        "much",
        "many",
        "happen",
        "happens",
        "need",
        "must",
        "would",
        "could",
        "tell",
        "please",
        "someone",
        "anything",
    ]
)


def terms_of(text: str) -> list[str]:
    return stems_of(word for word in _WORD.findall(text.lower()) if word not in _FILLER)


def stems_of(words: Iterable[str]) -> list[str]:
    # A stemmer must not be shared between threads.
    return list(Stemmer.Stemmer("english", 0).stemWords(list(words)))


class KeywordIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        documents = [terms_of(text) for text in texts]
        self._size = len(documents)
        self._vocabulary = frozenset(term for document in documents for term in document)
        self._bm25 = bm25s.BM25()
        if self._vocabulary:
            self._bm25.index(documents, show_progress=False)

    def scores(self, query: str) -> NDArray[np.float32]:
        """One score a text, which is 0 where it shares no term with the query."""
        terms = [term for term in dict.fromkeys(terms_of(query)) if term in self._vocabulary]
        scores = self._bm25.get_scores(terms) if terms else np.zeros(self._size)
        return np.asarray(scores, dtype=np.float32)
