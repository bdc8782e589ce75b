"""Matches the phrase lists in data/guardrails/, by whole words and through light disguises."""

import re
from functools import cache

import regex

from services.bundled import read_toml
from services.text.words import fold

_WORD = regex.compile(r"[\p{L}\p{M}\d]+")
_STAND_IN = regex.compile(r"(?<=[a-z])[0134@$!]+(?=[a-z])|\b[01](?=[a-z]{4})")
_LETTERS = str.maketrans("0134@$!", "oieaasi")
_LOOK_ALIKES = str.maketrans("аеіорсуο", "aeiopcyo", "'’")
_SPELLED_OUT = regex.compile(r"\b[a-z](?:[ .*_-][a-z]\b){3,}")
_DRAWN_OUT = regex.compile(r"([a-z])\1{2,}")
_UPI_ID = regex.compile(r"(?<![\w.-])[\w.-]{3,}@[a-z]{2,}")


def plain_words(text: str) -> str:
    """Lower-case words, each followed by one space, and one more space in front."""
    text = _STAND_IN.sub(lambda found: found[0].translate(_LETTERS), _UPI_ID.sub("id", _fold(text)))
    text = _SPELLED_OUT.sub(lambda found: found[0][::2], text)
    return " " + "".join(f"{word} " for word in _WORD.findall(_DRAWN_OUT.sub(r"\1", text)))


@cache
def phrase_list(name: str) -> re.Pattern[str]:
    """Finds any of a file's phrases in `plain_words`."""
    listed = read_toml(f"guardrails/{name}.toml")

    def either(phrases: list[str]) -> str:
        return "(?:" + "|".join("".join(map(part, phrase.split())) for phrase in phrases) + ")"

    def part(token: str) -> str:
        if named := regex.fullmatch(r"\{(\w+)\}(\??)", token):
            return either(listed["sets"][named[1]]) + ("{0,5}" if named[2] else "")
        marks = {"..": r"(?:\S+ ){0,3}", "^": "(?<=^ )", "$": "$"}
        ending = r"\S* " if token.endswith("*") else " "
        return marks.get(token) or regex.escape(_fold(token.rstrip("*"))) + ending

    # The standard library tries a long list of literals several times faster.
    return re.compile(" " + either(listed["phrases"]))


def _fold(text: str) -> str:
    return fold(text).translate(_LOOK_ALIKES)
