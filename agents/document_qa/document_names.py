"""Finds the name in a document that a word stands for, in whichever script it was typed."""

from collections import defaultdict
from collections.abc import Collection

import regex
from anyascii import anyascii
from rapidfuzz.distance import OSA

from agents.catalogue.cards.name_sounds import consonants, sound, spelling, without_case_ending
from agents.catalogue.needs.spelling import stems

_VOWEL_SLIPS = {2: 0, 3: 2}
"""By the number of consonants: the fewer there are, the more the vowels must agree."""
_MOST_VOWEL_SLIPS = 4
_HINDI = regex.compile(r"\p{Script=Devanagari}")
_TAMIL = regex.compile(r"\p{Script=Tamil}")


class DocumentNames:
    def __init__(self, written: Collection[str]) -> None:
        self._by_spelling: dict[str, str] = {}
        self._by_consonants: dict[str, list[str]] = defaultdict(list)
        # In reverse, so that "Select" is preferred to "SELECT".
        for word in sorted(set(regex.findall("[A-Za-z]{3,}", " ".join(written))), reverse=True):
            self._by_spelling.setdefault(spelling(word.lower()), word)
            self._by_consonants[consonants(sound(word.lower()))].append(word)

    def find(self, typed: str, *, surely_a_name: bool) -> str | None:
        """The word as the document writes it. `typed` is folded, and may have a case ending."""
        if typed.isascii():
            spelt = (self._by_spelling.get(spelling(form)) for form in (typed, *stems(typed)))
            return next(filter(None, spelt), None)
        near = [
            (slips, word)
            for heard in map(sound, (typed, *without_case_ending(typed), *stems(typed)))
            for word in self._by_consonants.get(consonants(heard), ())
            if _same_voicing(typed, word)
            and (slips := OSA.distance(heard, sound(word.lower())))
            <= _allowed_slips(heard) + surely_a_name
        ]
        return min(near, key=lambda each: each[0])[1] if near else None


def _allowed_slips(heard: str) -> int:
    count = len(consonants(heard))
    return _VOWEL_SLIPS.get(count, _MOST_VOWEL_SLIPS) if count > 1 else -1


def _same_voicing(typed: str, word: str) -> bool:
    """Hindi letters tell b from p and d from t, so भारत is no Party. Tamil letters do not."""
    if not _HINDI.match(typed):
        return bool(_TAMIL.match(typed))
    spelt = anyascii(typed).lower()
    return all((letter in spelt) == (letter in word.lower()) for letter in "bd")
