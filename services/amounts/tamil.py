"""Splitting a Tamil number word at its joints: இரண்டாயிரத்தைநூறு is 2, 1000 and 500."""

import unicodedata
from dataclasses import replace
from functools import cache

import regex

from services.amounts.lexicon import Kind, Numeral, lists, numerals_of

_SYLLABLE = regex.compile(r"([க-ஹ])([ா-்]?)")
_VOICELESS = str.maketrans("dbg", "tpk")
_LONGEST_WORD = 80


def split_tamil(word: str) -> list[Numeral]:
    """The word's numerals, or none unless the whole of it is a number."""
    match = _pattern().fullmatch(_sounds(word)) if len(word) <= _LONGEST_WORD else None
    if match is None:
        return []
    stems = match.captures("stem")
    numerals = [(_bound() | _free())[stem] for stem in stems]
    for stem, following in zip(stems, [*numerals[1:], None], strict=True):
        if stem not in _free() and (following is None or following.kind is not Kind.SCALE):
            return []
    # A bare romanised stem, such as "pat" or "ant", is some other word.
    if word.isascii() and (len(word) < 3 or not word.endswith(("u", "i", "am", "ara", "kal"))):
        return []
    return numerals


def _sounds(word: str) -> str:
    """Consonants and vowels spelt apart, which turns sandhi into plain concatenation."""
    if not word.isascii():
        return _SYLLABLE.sub(lambda match: f"{match[1]}்{_vowel(match[2])}", word)
    spelt = regex.sub("(?<=[td])h", "", word).replace("oo", "U").translate(_VOICELESS)
    return regex.sub(r"(.)\1", r"\1", spelt).replace("U", "u")


def _vowel(sign: str) -> str:
    if sign in ("", "்"):
        return "" if sign else "அ"
    name = unicodedata.name(sign, "")
    return unicodedata.lookup(name.replace("VOWEL SIGN", "LETTER")) if name else sign


def _stems(table: str, kind: Kind) -> dict[str, Numeral]:
    words = numerals_of(lists()["tamil"][table], kind)
    return {regex.sub("(?<=..)(உ|அம்|u|am)$", "", _sounds(word)): n for word, n in words}


@cache
def _free() -> dict[str, Numeral]:
    return (
        _stems("numbers", Kind.NUMBER)
        | {stem: replace(n, implies_one=True) for stem, n in _stems("scales", Kind.SCALE).items()}
        | _stems("fractions", Kind.FRACTION)
    )


@cache
def _bound() -> dict[str, Numeral]:
    return _stems("bound", Kind.NUMBER)


@cache
def _pattern() -> regex.Pattern[str]:
    joints = {
        name: [_sounds(joint) for joint in listed.split()]
        for name, listed in lists()["tamil"]["joints"].items()
    }
    return regex.compile(
        r"(?:(?<stem>\L<stems>)\L<links>?\L<glides>?){1,12}?\L<endings>?",
        stems=[*_free(), *_bound()],
        links=joints["links"],
        glides=joints["glides"],
        endings=joints["endings"],
    )
