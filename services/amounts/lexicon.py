"""What one word means as part of a number, by the lists in data/numbers.toml."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from services.bundled import read_toml
from services.text.words import fold

OTHER_CURRENCY = "XXX"


class Kind(Enum):
    FIGURE = auto()
    NUMBER = auto()
    SCALE = auto()
    SHIFT = auto()
    FRACTION = auto()


@dataclass(frozen=True)
class Numeral:
    kind: Kind
    value: Decimal
    implies_one: bool = False
    """A Tamil scale needs no count, even after a larger one: ஆயிரத்து நூறு is 1,100."""


_LOOSENINGS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        ("न्(?=[तदचस])|ं", ""),
        (r"(.)्\1", r"\1"),
        ("ट्ठ", "ठ"),
        ("ी", "ि"),
        ("ई|यि", "इ"),
        ("ै", "े"),
        ("न्?[बव]े$", "नवे"),
        ("ee", "i"),
        ("w", "v"),
        ("n[ae]?[bv]e$", "nve"),
        (r"([a-z])\1", r"\1"),
    )
]
# Shorter words lose too much when loosened: "saat" would be "sat".
_LOOSE_FROM = 5


@cache
def lists() -> dict[str, Any]:
    return read_toml("numbers.toml")


def numerals_of(table: Mapping[str, str], kind: Kind) -> Iterator[tuple[str, Numeral]]:
    for value, spellings in table.items():
        for spelling in spellings.split():
            yield fold(spelling), Numeral(kind, Decimal(value))


def is_in(word: str, name: str, section: str = "words") -> bool:
    whole, stems = _listed(section, name)
    return word in whole or word.startswith(stems)


@lru_cache(maxsize=4096)
def currency_of(word: str, section: str = "currencies") -> str | None:
    code = next((code for code in lists()[section] if is_in(word, code, section)), None)
    is_symbol = section == "currencies" and regex.fullmatch(r"\p{Sc}", word)
    return code or (OTHER_CURRENCY if is_symbol else None)


def is_english_number(word: str) -> bool:
    return word in _language("english")


def short_scale(word: str) -> Numeral | None:
    return _short_scales().get(word)


def look_up(word: str) -> list[Numeral]:
    """An English or Hindi word's numerals: one, two when run together ("पाँचसौ"), or none."""
    if numeral := _find(word):
        return [numeral]
    for spelling, scale in _scales().items():
        if len(spelling) > 1 and word.endswith(spelling):
            head = _find(word.removesuffix(spelling))
            if head and head.kind is Kind.NUMBER:
                return [head, scale]
    return []


def looks_misspelt(word: str, *, scales_only: bool) -> bool:
    """Whether an unknown word is one slip from a number word, as "thousnd" is."""
    known = _long_spellings(scales_only)
    slip = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1)
    marks, _ = _listed("words", "scale_marks")
    return (len(word) >= 4 and slip is not None) or any(mark in word for mark in marks)


def _find(word: str) -> Numeral | None:
    loose = _loose_hindi().get(_loosen(word)) if len(word) >= _LOOSE_FROM - 1 else None
    return _exact().get(word) or loose


def _loosen(word: str) -> str:
    for pattern, replacement in _LOOSENINGS:
        word = pattern.sub(replacement, word)
    return word


@cache
def _listed(section: str, name: str) -> tuple[frozenset[str], tuple[str, ...]]:
    entries = [fold(entry) for entry in lists()[section][name].split()]
    return frozenset(entries), tuple(entry[:-1] for entry in entries if entry.endswith("*"))


@cache
def _language(name: str) -> dict[str, Numeral]:
    counting = lists()[name]["counting"].split()
    table = {str(value): entry.replace("/", " ") for value, entry in enumerate(counting)}
    return dict(numerals_of(table | lists()[name]["values"], Kind.NUMBER))


@cache
def _scales() -> dict[str, Numeral]:
    return dict(numerals_of(lists()["scales"], Kind.SCALE))


@cache
def _short_scales() -> dict[str, Numeral]:
    return dict(numerals_of(lists()["short_scales"], Kind.SCALE))


@cache
def _exact() -> dict[str, Numeral]:
    return {
        **_language("english"),
        **_language("hindi"),
        **_language("romanised_hindi"),
        **_scales(),
        **dict(numerals_of(lists()["shifts"], Kind.SHIFT)),
        **dict(numerals_of(lists()["fractions"], Kind.FRACTION)),
    }


@cache
def _loose_hindi() -> dict[str, Numeral]:
    """Loose spellings, without those that two numbers share."""
    meanings: dict[str, set[Numeral]] = {}
    for word, numeral in (_language("hindi") | _language("romanised_hindi")).items():
        if len(word) >= _LOOSE_FROM and not is_in(word, "weak"):
            meanings.setdefault(_loosen(word), set()).add(numeral)
    return {key: found.pop() for key, found in meanings.items() if len(found) == 1}


@cache
def _long_spellings(scales_only: bool) -> list[str]:
    known = _scales() if scales_only else _exact()
    return [
        word
        for word in known
        if len(word) >= (_LOOSE_FROM if word.isascii() else 4) and not is_in(word, "weak")
    ]
