"""The word lists of data/assistant/reading.toml, matched as whole words."""

from functools import cache
from typing import Any

import regex

from services.bundled import read_toml
from services.safety.card_numbers import ascii_digits
from services.text.names import words


def plain(text: str) -> str:
    """Lower-case words with single spaces, ASCII digits and one Hindi nasal sign."""
    return " ".join(words(ascii_digits(text))).replace("ँ", "ं")


class Phrases:
    """Comma-separated phrases. One that ends in * also takes any ending."""

    def __init__(self, listed: str) -> None:
        entries = sorted((entry.strip() for entry in listed.split(",")), key=len, reverse=True)
        options = (plain(entry) + r"\S*" * entry.endswith("*") for entry in entries if entry)
        self.pattern = rf"(?<!\S)(?:{'|'.join(options)})(?!\S)"
        self._compiled = regex.compile(self.pattern)

    def found_in(self, text: str) -> bool:
        return bool(self._compiled.search(plain(text)))

    def holds(self, text: str) -> bool:
        return bool(self._compiled.fullmatch(plain(text)))

    def removed_from(self, text: str) -> str:
        return " ".join(self._compiled.sub(" ", plain(text)).split())


@cache
def phrases(section: str, name: str) -> Phrases:
    return Phrases(_lists()[section][name])


def names_in(section: str) -> list[str]:
    return list(_lists()[section])


def mentioned(section: str, text: str) -> list[str]:
    """The section's lists that have a phrase in the text."""
    return [name for name in names_in(section) if phrases(section, name).found_in(text)]


@cache
def _lists() -> dict[str, Any]:
    return read_toml("assistant/reading.toml")
