"""Which saved payees a message names, in any script and with any case ending."""

from collections.abc import Sequence
from enum import IntEnum

import regex
from rapidfuzz.distance import OSA

from agents.assistant.reading.sounds import sound, sounds_without_endings
from agents.assistant.reading.vocabulary import mentioned, phrases
from services.amounts import find_amounts
from services.text.words import words

_UPI = regex.compile(r"upi://\S+|(?<!\S)\S+@\S+", regex.IGNORECASE)
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+|[^\s\w]")
_TAMIL_DATIVE = regex.compile(r"(.{2,}?)(?:வுக்கு|விற்கு|க்கு)")
_NUMBERED = regex.compile(r"(\D*)(\d*)(\D*)")


class _Likeness(IntEnum):
    NONE = 0
    TYPO = 1
    SOUND = 2
    EXACT = 3


def find_payees(text: str, names: Sequence[str]) -> list[str]:
    """The names that fit. "Ravi" fits both Ravis, while "Ravi Kumar" fits one."""
    typed = words(_UPI.sub(" ", text))
    fits = {name: fit for name in names if (fit := _fit(typed, words(name)))}
    return [name for name, fit in fits.items() if not any(_beats(f, fit) for f in fits.values())]


def unknown_payee(text: str) -> str | None:
    """The name that a payment is addressed to, as typed. Ask when `find_payees` finds none."""
    for amount in reversed(find_amounts(text)):
        text = f"{text[: amount.start]} 0 {text[amount.end :]}"
    typed = _WORD.findall(_UPI.sub(" ", text))
    for index, word in enumerate(typed):
        before, after = typed[index - 1] if index else "", typed[index + 1 : index + 3]
        if not could_be_name(word):
            continue
        if inflected := _TAMIL_DATIVE.fullmatch(word):
            return regex.sub("(?<=[க-ஹ])ு$", "்", inflected[1])
        name = [word, *after[:1]] if after and could_be_name(after[0]) else [word]
        following = " ".join(after[len(name) - 1 : len(name)])
        if phrases("payees", "dative").holds(following):
            return " ".join(name)
        if phrases("payees", "paying").holds(before):
            return " ".join(name) if name[-1].istitle() else word
    return None


def could_be_name(word: str) -> bool:
    return (
        word[:1].isalpha()
        and not phrases("payees", "common").holds(word)
        and not any(mentioned(section, word) for section in ("categories", "acts", "when"))
    )


def _fit(typed: list[str], parts: list[str]) -> dict[int, _Likeness]:
    """How well each typed word, by position, fits some part of the name."""
    fit: dict[int, _Likeness] = {}
    for index, word in enumerate(typed):
        if len(parts) > 1 and sound("".join(parts)) in sounds_without_endings(word):
            fit[index] = _Likeness.EXACT
        for place, part in enumerate(parts):
            # "Anil Kumar" is not Ravi Kumar.
            is_anothers = place and index and index - 1 not in fit
            likeness = _likeness(word, part)
            if likeness and not (is_anothers and could_be_name(typed[index - 1])):
                fit[index] = max(likeness, fit.get(index, likeness))
    return fit


def _beats(one: dict[int, _Likeness], other: dict[int, _Likeness]) -> bool:
    if one.keys() == other.keys():
        return sum(one.values()) > sum(other.values())
    return one.keys() > other.keys()


def _likeness(word: str, part: str) -> _Likeness:
    if phrases("payees", "common").holds(word):
        return _Likeness.NONE
    if word == part:
        return _Likeness.EXACT
    typed, saved = _NUMBERED.fullmatch(word), _NUMBERED.fullmatch(part)
    if not (typed and saved and typed[1] and len(word) <= 64):
        return _Likeness.NONE
    if typed[2] and (not saved[2] or int(typed[2]) != int(saved[2])):
        return _Likeness.NONE
    if sound(saved[1]) in sounds_without_endings(typed[1]):
        return _Likeness.SOUND
    return _Likeness.TYPO if _is_typo(typed[1], saved[1]) else _Likeness.NONE


def _is_typo(word: str, name: str) -> bool:
    """One slip, though a changed letter in a short name is someone else: Meera, Meena."""
    if len(name) < 5 or word[0] != name[0] or OSA.distance(word, name) != 1:
        return False
    return len(word) != len(name) or sorted(word) == sorted(name) or len(name) >= 7
