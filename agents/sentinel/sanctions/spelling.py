"""How far apart two words are, allowing for typing slips and for rival romanisations."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

_SAME_SOUND = {
    "tsch": "ch",
    "sch": "sh",
    "tch": "ch",
    "dzh": "j",
    "dj": "j",
    "zh": "j",
    "kh": "h",
    "gh": "g",
    "dh": "d",
    "th": "t",
    "ph": "f",
    "ck": "k",
    "ch": "ch",
    "ou": "u",
    "oo": "u",
    "ee": "i",
    "c": "k",
    "q": "k",
    "x": "ks",
    "w": "v",
    "y": "i",
    "z": "s",
}
_SPELLING = re.compile("|".join(_SAME_SOUND))
_DOUBLED = re.compile(r"([a-z])\1+")
_VOWELS = re.compile(r"[aeiou]")

# Costs, taken from a score of 1.
_RESPELT = 0.03
_OTHER_VOWEL = 0.055
_ONE_SLIP = 0.08
_INITIAL = 0.10
_ONE_SLIP_IN_SHORT_WORD = 0.13
_TWO_SLIPS = 0.17
_OTHER_NUMBER = 0.17

_SHORT_WORD = 4
_LONG_WORD = 7


@lru_cache(maxsize=1 << 15)
def sound(word: str) -> str:
    """One spelling for the common ways to romanise a sound: Youssef and Yusef, Qasim and Kassim."""
    return _DOUBLED.sub(r"\1", _SPELLING.sub(lambda letters: _SAME_SOUND[letters[0]], word))


@lru_cache(maxsize=1 << 15)
def consonants(word: str) -> str:
    return _VOWELS.sub("", sound(word))


@lru_cache(maxsize=1 << 16)
def word_cost(one: str, other: str) -> float | None:
    """The doubt that the two are the same word, or None when they are different words."""
    if one == other:
        return 0.0
    if one.isdigit() and other.isdigit():
        return _OTHER_NUMBER if OSA.distance(one, other) == 1 else None
    shorter, longer = sorted((len(one), len(other)))
    if sound(one) == sound(other):
        return _RESPELT
    if shorter == 1 and one[0] == other[0]:
        return _INITIAL
    typed = OSA.distance(one, other)
    heard = OSA.distance(sound(one), sound(other))
    same_consonants = consonants(one) == consonants(other)
    # Respelling shortens words, and would leave Zhang one slip from Kang.
    both_long = min(len(sound(one)), len(sound(other))) > _SHORT_WORD
    slips = min(typed, heard) if same_consonants or both_long else typed
    if slips == 1 and longer > _SHORT_WORD:
        return _OTHER_VOWEL if same_consonants else _ONE_SLIP
    if typed == 1 and longer > 1:
        return _ONE_SLIP_IN_SHORT_WORD
    if same_consonants and len(consonants(one)) > 2 and slips == 2:
        return _OTHER_VOWEL * slips
    if slips == 2 and longer >= _LONG_WORD:
        return _TWO_SLIPS
    return None
