"""The one form in which text is compared, however it was typed."""

import unicodedata
from functools import cache

import regex

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_OTHER_DIGIT = regex.compile(r"[^\P{N}0-9]")
# Invisible marks, Latin accents, and the dot that Hindi writers often leave out: हज़ार is हजार.
_IGNORED = regex.compile(r"[\p{Cf}\u0300-\u036f\u093c]")


def fold(text: str) -> str:
    """In lower case, with ASCII digits, no Latin accents and one Hindi nasal sign."""
    if text.isascii():
        return text.lower()
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text))
    return ascii_digits(unicodedata.normalize("NFC", bare).casefold().replace("ँ", "ं"))


def words(text: str) -> list[str]:
    """Folded words. "Don't" is one, and Tamil and Hindi words keep their vowel signs."""
    return _WORD.findall(fold(text).replace("'", "").replace("’", ""))


def spaced_words(text: str) -> str:
    return " ".join(words(text))


def ascii_digits(text: str) -> str:
    """Rewrite Tamil, Devanagari, full-width and other digits as 0 to 9, one for one."""
    if text.isascii():
        return text
    return _OTHER_DIGIT.sub(lambda number: _digit(number[0]), text)


@cache
def _digit(number: str) -> str:
    if not regex.match(r"\d", number):
        return str(unicodedata.digit(number, number))
    # The regex package knows digits newer than Python's own tables, which `int` would refuse.
    return next(digit for digit in "0123456789" if regex.match(rf"\p{{Nv={digit}}}", number))
