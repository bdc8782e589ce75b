"""Finds listed phrases in a text.

Phrases match whole words, in the form that `words` gives them. A trailing * makes a word a prefix,
words separated by spaces must be adjacent, and parts joined by " + " must all occur.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from services.text.words import words

Key = TypeVar("Key")

Phrase = tuple[str, ...]
"""Adjacent words. One that ends in `*` is a prefix."""
Term = tuple[Phrase, ...]
"""Phrases that must all occur, in any order."""

_PLURALS_IN_ES = ("ses", "xes", "zes", "ches", "shes", "oes")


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
    return (*parsed, *words(rest))


class Found(NamedTuple, Generic[Key]):
    key: Key
    places: range


class PhraseMatcher(Generic[Key]):
    """Terms, each with the key that it stands for."""

    def __init__(self, entries: Iterable[tuple[Key, Term]], *, plurals: bool = False) -> None:
        """With `plurals`, an English word also matches in the plural."""
        self._plurals = plurals
        self._by_first_word: dict[str, list[tuple[Key, Term]]] = defaultdict(list)
        self.vocabulary: set[str] = set()
        for key, term in entries:
            if all(term):
                self._by_first_word[term[0][0]].append((key, term))
                self.vocabulary.update(*term)
        self._prefix_lengths = sorted({len(w) - 1 for w in self.vocabulary if w.endswith("*")})

    def fitting(self, word: str) -> list[str]:
        """The words of the terms that this word can stand for."""
        candidates = [word]
        if self._plurals and word.endswith("s"):
            candidates.append(word[:-1])
        if self._plurals and word.endswith(_PLURALS_IN_ES):
            candidates.append(word[:-2])
        candidates += [f"{word[:n]}*" for n in self._prefix_lengths if n <= len(word)]
        return [each for each in candidates if each in self.vocabulary]

    def find(self, text: Sequence[Iterable[str]]) -> Iterator[tuple[Key, list[list[range]]]]:
        """The key of each term that occurs, and everywhere that each of its phrases stands.

        Each word of the text is given as all the forms in which it may be read.
        """
        return ((key, spans) for key, _term, spans in self._occurrences(text))

    def longest(self, said: Sequence[str]) -> Iterator[Found[Key]]:
        """Left to right without overlap, so that "student loan" holds no student.

        A phrase with several keys is found once for each, in the order listed.
        """
        starting: dict[int, list[tuple[Phrase, Key]]] = defaultdict(list)
        for key, (phrase, *_), (spans, *_) in self._occurrences([(word,) for word in said]):
            for span in spans:
                starting[span.start].append((phrase, key))
        end = 0
        for start, rivals in sorted(starting.items()):
            if start >= end:
                best = max((phrase for phrase, _key in rivals), key=_exactness)
                end = start + len(best)
                keys = dict.fromkeys(key for phrase, key in rivals if phrase == best)
                yield from (Found(key, range(start, end)) for key in keys)

    def _occurrences(
        self, text: Sequence[Iterable[str]]
    ) -> Iterator[tuple[Key, Term, list[list[range]]]]:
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
                        yield key, term, found


def _exactness(phrase: Phrase) -> tuple[int, bool, int]:
    """More words win, then a whole last word over a prefix, then the longer prefix."""
    return len(phrase), not phrase[-1].endswith("*"), len(phrase[-1])


class PhraseList:
    """Phrases that all mean the same, asked about in text as it was typed."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._matcher = PhraseMatcher((None, parse_term(phrase.strip())) for phrase in phrases)

    def places(self, said: Sequence[str]) -> Iterator[range]:
        return (found.places for found in self._matcher.longest(said))

    def found_in(self, text: str) -> bool:
        return any(self.places(words(text)))

    def holds(self, text: str) -> bool:
        """Whether the whole text is one of the phrases."""
        said = words(text)
        return next(self.places(said), None) == range(len(said))

    def removed_from(self, text: str, leaving: str = "") -> str:
        """The text's words, with `leaving` where each phrase stood."""
        said = words(text)
        for place in reversed(list(self.places(said))):
            said[place.start : place.stop] = leaving.split()
        return " ".join(said)
