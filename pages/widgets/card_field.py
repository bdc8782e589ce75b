"""Reads the one field that takes a card's name, its masked number, or both."""

from itertools import combinations

import regex

from agents.benefits.masked_number import parse_masked, shows_too_many_digits
from services.safety.card_numbers import HIDDEN, MASK, contains_card_number, hide_card_numbers

_DIGITS_IN_A_NAME = 3
"""As in Kotak 811."""
_DIGITS_IN_A_NUMBER = 8
_WORD_BREAK = regex.compile(rf"[\s,;:()]+|(?<=\p{{L}}{{3}})(?<!{MASK})(?=\d{{4}})")
_NAME_LETTER = regex.compile(rf"(?!{MASK})\p{{L}}")
_FIGURES = regex.compile(rf"\d+|{MASK}{{2,}}")


def read_card_field(typed: str) -> dict[str, str]:
    """The request's `card_name` and `card_number`. A faulty number is left for it to refuse."""
    if contains_card_number(typed) or shows_too_many_digits(typed):
        return {"card_number": typed}
    words = [word for word in _WORD_BREAK.split(typed) if word]
    spans = sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1])
    for start, end in spans:
        card, rest = parse_masked(" ".join(words[start:end])), " ".join(words[:start] + words[end:])
        if card and _digits(rest) <= _DIGITS_IN_A_NAME:
            return _named(rest) | {"card_number": card.masked}
    name = _named(typed)
    if _digits(typed) >= _DIGITS_IN_A_NUMBER or (words and not name):
        return name | {"card_number": typed}
    return name


def card_field_text(name: str, number: str) -> str:
    """What the field shows once read: no digits beyond a number's first and last four."""
    card = parse_masked(number)
    return f"{name} {card.masked if card else ''}".strip()


def _named(text: str) -> dict[str, str]:
    text = hide_card_numbers(text).replace(HIDDEN, " ")
    if _digits(text) > _DIGITS_IN_A_NAME:
        text = _FIGURES.sub(" ", text)
    name = " ".join(word for word in text.split() if regex.search(r"[\w&+]", word))
    return {"card_name": name} if _NAME_LETTER.search(name) else {}


def _digits(text: str) -> int:
    return sum(character.isdigit() for character in text)
