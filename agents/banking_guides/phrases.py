"""Finds phrases as whole words, whatever their plural or case ending."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex
import Stemmer

from services.text.names import words

Stems = tuple[str, ...]

_SCRIPT_CHANGE = regex.compile(r"(?<=[A-Za-z])(?=[\p{Tamil}\p{Devanagari}])")
_TAMIL_ENDING = regex.compile(
    r"(?<=..)(?:ம்|ங்கள|த்த|ு?க்கள|[ு்]?கள)?"
    r"(?:(?:ு?க்க|ிற்க)(?:ு|ான)|ின்|ில்|ால்|ும்|ை|ா|ு|்)?(?:[கசதப]்)?$"
)
_HINDI_PLURAL = regex.compile(r"(?<=..)(?:ों|ें|ओं|एं|एँ)$")


def stems(text: str) -> Stems:
    # A stemmer must not be shared between threads.
    stemmed = Stemmer.Stemmer("english", 0).stemWords(words(_SCRIPT_CHANGE.sub(" ", text)))
    return tuple(_HINDI_PLURAL.sub("", _TAMIL_ENDING.sub("", word, count=1)) for word in stemmed)


@dataclass(frozen=True)
class Found:
    meaning: str
    places: range


class Phrases:
    def __init__(self, meanings: Iterable[tuple[str, str]]) -> None:
        """Takes pairs of a phrase and its meaning. A phrase may have several."""
        self._meanings: dict[Stems, dict[str, None]] = {}
        for phrase, meaning in meanings:
            self._meanings.setdefault(stems(phrase), {})[meaning] = None
        self._longest = max(map(len, self._meanings), default=0)

    def find(self, text: Stems) -> Iterator[Found]:
        """From left to right. The longest phrase wins, so "mortgage loan" is no "mortgage"."""
        start = 0
        while start < len(text):
            for end in range(min(len(text), start + self._longest), start, -1):
                if meanings := self._meanings.get(text[start:end]):
                    yield from (Found(meaning, range(start, end)) for meaning in meanings)
                    break
            start = end
