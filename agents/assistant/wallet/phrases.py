"""The phrase lists of data/assistant/wallet.toml."""

from functools import cache

import regex

from agents.assistant.cues import other_words
from agents.catalogue.cards.mentions import BETWEEN_NAMES
from services.bundled import read_toml
from services.text.phrases import PhraseList

WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}'’]+")
PERIODS = ("a_day", "a_week", "a_month", "a_year")
_LONGEST_PHRASE = 4
_NEAR = 4


def says(text: str, *kinds: str) -> bool:
    return any(_phrases(kind).found_in(text) for kind in kinds)


def states(text: str, *kinds: str) -> bool:
    """Whether one clause says all of these, and neither denies nor asks it."""
    clauses = (each for each in BETWEEN_NAMES.split(text) if not says(each, "doubt"))
    return any(all(says(clause, kind) for kind in kinds) for clause in clauses)


def picks_a_card(text: str) -> bool:
    """As "which of my cards" does, and "can I order more cards?" does not."""
    found = WORD.findall(text if says(text, "gain") else without(text, "more"))
    around = (
        " ".join(found[max(at - _NEAR, 0) : at + _NEAR + 1])
        for at, word in enumerate(found)
        if says(word, "card")
    )
    return any(says(each, "which", "best") for each in around)


def without(text: str, *kinds: str) -> str:
    """The rest stays as it was typed, so that an amount keeps its signs."""
    found = list(WORD.finditer(text))
    for length in range(_LONGEST_PHRASE, 0, -1):
        for first, last in zip(found, found[length - 1 :], strict=False):
            start, end = first.start(), last.end()
            if any(_phrases(kind).holds(text[start:end]) for kind in kinds):
                text = text[:start] + " " * (end - start) + text[end:]
    return " ".join(text.split())


def words_beside(text: str, *kinds: str) -> list[str]:
    """Those that are neither small talk about cards, nor in phrases of these kinds."""
    rest = without(text, "have", "also", "small_talk", *kinds)
    return other_words(rest, "follow_up", "about_card", "picking")


@cache
def _phrases(kind: str) -> PhraseList:
    return PhraseList(_lists()[kind].split(","))


@cache
def _lists() -> dict[str, str]:
    return read_toml("assistant/wallet.toml")
