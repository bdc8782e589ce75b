"""Finds the terms of a word list in a text.

Terms match whole words in any case, and a Latin word also matches in the plural. A trailing *
makes a word a prefix, words separated by spaces must be adjacent, and parts joined by " + " must
all occur.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from services.text.names import words

Key = TypeVar("Key")

Phrase = tuple[str, ...]
"""Adjacent words. One that ends in `*` is a prefix."""
Term = tuple[Phrase, ...]
"""Phrases that must all occur, in any order."""

_PLURALS_IN_ES = ("ses", "xes", "zes", "ches", "shes", "oes")
_LONGEST_PREFIX = 24


def parse_term(term: str) -> Term:
    if term.isascii() and term.isalpha():  # Most are, and thousands are parsed at the first need.
        return ((term.lower(),),)
    return tuple(_parse_phrase(part) for part in term.split(" + "))


def _parse_phrase(phrase: str) -> Phrase:
    *stretches, rest = phrase.split("*")
    parsed: list[str] = []
    for stretch in stretches:
        *whole, prefix = words(stretch)
        parsed += [*whole, f"{prefix}*"]
    return (*parsed, *words(rest)) if rest else tuple(parsed)


class Lexicon(Generic[Key]):
    """Terms, each with the key that it stands for."""

    def __init__(self, entries: Iterable[tuple[Key, Term]]) -> None:
        self._by_first_word: dict[str, list[tuple[Key, Term]]] = defaultdict(list)
        self.vocabulary: set[str] = set()
        for key, term in entries:
            self._by_first_word[term[0][0]].append((key, term))
            self.vocabulary.update(*term)

    def fitting(self, word: str) -> list[str]:
        """The words of the terms that this word can stand for."""
        candidates = [word]
        if word.endswith("s"):
            candidates.append(word[:-1])
        if word.endswith(_PLURALS_IN_ES):
            candidates.append(word[:-2])
        candidates += [f"{word[:n]}*" for n in range(1, min(len(word), _LONGEST_PREFIX) + 1)]
        return [each for each in candidates if each in self.vocabulary]

    def find(self, text: Sequence[Iterable[str]]) -> Iterator[tuple[Key, list[list[range]]]]:
        """The key of each term that occurs, and everywhere that each of its phrases stands.

        Each word of the text is given as all the forms in which it may be read.
        """
        standing: dict[str, list[int]] = defaultdict(list)
        for at, forms in enumerate(text):
            for form in forms:
                standing[form].append(at)
        places: dict[str, set[int]] = defaultdict(set)
        for form, positions in standing.items():
            for word in self.fitting(form):
                places[word].update(positions)

        def spans(phrase: Phrase) -> list[range]:
            return [
                range(start, start + len(phrase))
                for start in sorted(places.get(phrase[0], ()))
                if all(at in places.get(word, ()) for at, word in enumerate(phrase, start))
            ]

        for first in places:
            for key, term in self._by_first_word.get(first, ()):
                if all(word in places for phrase in term for word in phrase):
                    found = [spans(phrase) for phrase in term]
                    if all(found):
                        yield key, found
