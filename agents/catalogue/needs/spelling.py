"""Takes case endings off a word, and mends a slip in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

_TAMIL_ENDINGS = (
    *("ில்", "ிலே", "ிலும்", "ிலிருந்து", "ுல", "ின்", "ை", "ோட", "ுடன்", "ும்", "ா", "ே"),
    *("ுக்கு", "ிற்கு", "ுக்கான", "ுக்காக", "ுக்கும்"),
)
"""These begin with a vowel, which joins the word's last letter."""
_JOINED_ENDINGS = (
    *("க்கு", "க்கான", "க்காக", "க்கும்", "ல", "ல்", "கள்", "க்", "ச்", "த்", "ப்"),
    *("la", "le", "il", "ku", "kku", "uku", "ukku", "oda", "um", "pe", "ों"),
)
_HABIT_DENIED = regex.compile("(?<=...)(?:தில்லை?|[td]hillai?)$")
_SAME_SOUNDS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        ("ee|y", "i"),
        ("oo", "u"),
        ("ph", "f"),
        ("w", "v"),
        ("ck|c(?![ehi])", "k"),
        ("[gj]e$", "j"),
        ("(?<=[tdbkg])h", ""),
        (r"(.)்?\1+", r"\1"),
    )
]
_SAME_LETTERS = str.maketrans("ॉीूैौணளழறஷஸஜீூேோ", "ािुेोனலலரசசசிுெொ", "ஃ")
_VOWELS = frozenset("aeiouy")
_SHORTEST = 4
_LONG = 6
_VERY_LONG = 8
_NEIGHBOURS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "cszj", "kcq")


def stems(word: str) -> Iterator[str]:
    """What the word would be without an ending: அமேசானில் and "amazonla" are "on Amazon"."""
    for ending in _TAMIL_ENDINGS:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            single = regex.sub(r"(.)்\1$", r"\1", stem)
            yield from (f"{stem}்", f"{single}்", f"{stem}ு", f"{single}ு")
            yield regex.sub("[யவ]$", "", stem)
            yield regex.sub("த்த$", "ம்", stem)
    for ending in _JOINED_ENDINGS:
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            yield word.removesuffix(ending)


def without_negation(word: str) -> list[str]:
    """Tamil joins "not" to a verb of habit: செய்வதில்லை is "do" and "not"."""
    verb = _HABIT_DENIED.sub("", word)
    return [word] if verb == word else [verb, "illai"]


class Speller:
    """Mends a word into a known one. The shorter the word, the fewer slips are believed."""

    def __init__(self, known: Iterable[str], real_words: Set[str]) -> None:
        self._real_words = real_words
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(known):
            if len(word) >= _SHORTEST:
                self._by_initial[_sound(word[0])].append(word)

    def mend(self, typed: str) -> str | None:
        singular = typed.removesuffix("s")
        if not self._real_words.isdisjoint((typed, singular)):
            return None
        return self._nearest(typed) or (
            self._nearest(singular) if len(singular) > _SHORTEST else None
        )

    def _nearest(self, typed: str) -> str | None:
        if len(typed) < _SHORTEST:
            return None
        alike = self._by_initial.get(_sound(typed[0]), [])
        near = process.extract(typed, alike, scorer=OSA.distance, score_cutoff=3, limit=12)
        ranked = [
            (_sound(typed) != _sound(word), slips, -len(word), word)
            for word, slips, _index in near
            if _is_slip(typed, word, slips)
        ]
        return min(ranked)[-1] if ranked else None


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    word = word.translate(_SAME_LETTERS)
    for pattern, replacement in _SAME_SOUNDS:
        word = pattern.sub(replacement, word)
    return word


def _is_slip(typed: str, word: str, slips: int) -> bool:
    """In a short word a changed letter makes another word: gold and golf, rest and rent."""
    if max(len(typed), len(word)) > _SHORTEST and _sound(typed) == _sound(word):
        return True
    # A shared ending is no evidence: "shipping" is as far from "shopping" as "ship" from "shop".
    length = len(word.removesuffix("ing").removesuffix("ed"))
    shuffled = sorted(typed) == sorted(word)
    misheard = _consonants(_sound(typed)) == _consonants(_sound(word))
    if slips == 2:
        same_end = typed[-1] == word[-1]
        return (shuffled and same_end and length >= _LONG) or (misheard and length >= _VERY_LONG)
    if slips != 1:
        return False
    if not typed.isascii():
        return length >= _LONG
    if len(typed) != len(word):
        return len(typed) < len(word) or length >= _LONG or (misheard and length > _SHORTEST)
    return shuffled or (length >= _LONG and (misheard or _is_next_key(typed, word)))


def _is_next_key(typed: str, word: str) -> bool:
    """Whether the one wrong letter lies beside the right one, or sounds like it."""
    pair = next(one + other for one, other in zip(typed, word, strict=True) if one != other)
    return any(pair in row or pair[::-1] in row for row in _NEIGHBOURS)


def _consonants(word: str) -> list[str]:
    return [letter for letter in word if letter not in _VOWELS]
