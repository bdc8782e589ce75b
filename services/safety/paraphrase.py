"""Reduces English to a form in which two wordings of one fact look alike (data/wording.toml)."""

from functools import cache
from typing import Any, Literal

import regex

from services.bundled import read_toml
from services.text.words import words

_ENDING = regex.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|s|(?<![aeiou])y)$")


def standard_wording(text: str) -> str:
    """Spell numbers, periods, bounds and denials one way: "twice yearly" becomes "2 a year"."""
    text = regex.sub(r"['’](?:ll|re|ve|s|d)\b", "", text.replace("’", "'"))
    text = regex.sub(r"(?i)\b(?:wo|ca)n't\b|n't\b", " not", text)
    text = _spellings().sub(lambda match: _wording()["same"][match[0].lower()], text)
    return regex.sub(r"(?<!\S)(\S*\d) (?:or|and) (?:more|above|over|older)\b", r"at least \1", text)


def stem(word: str) -> str:
    """One key for a word's inflections and for its near synonyms. Not itself a word."""
    root = _root(word)
    return _synonyms().get(root, root)


def stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if not word.isdigit()}


@cache
def vocabulary(kind: Literal["plain", "claims", "periods", "limits"]) -> set[str]:
    return stems(_wording()["words"][kind])


def _root(word: str) -> str:
    if any(map(str.isdigit, word)):
        # Figures are compared on their own, which leaves the letters of "5k" and "Rs500".
        word = regex.sub(r"\d", "", word)
    return regex.sub(r"(?<=\w\w)(\w)\1$", r"\1", _ENDING.sub("", word.removesuffix("s")))


@cache
def _wording() -> dict[str, Any]:
    return read_toml("wording.toml")


@cache
def _spellings() -> regex.Pattern[str]:
    return regex.compile(r"(?i)\b\L<spellings>\b", spellings=list(_wording()["same"]))


@cache
def _synonyms() -> dict[str, str]:
    groups = [group.split() for group in _wording()["words"]["alike"]]
    return {_root(word): _root(group[0]) for group in groups for word in group}
