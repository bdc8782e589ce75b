"""Finds the shops and people of a customer's ledger in a sentence, however they are spelt."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from agents.assistant.enquiries.history import short_name
from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.sounds import sound, sounds_without_endings
from agents.assistant.reading.vocabulary import phrases
from services.text.words import words

# English spelling, brought nearer to how Hindi and Tamil write the same word.
_AS_SPOKEN = ((r"c(?=[eiy])", "s"), (r"dg|ge$", "j"), (r"(?<=o)w$", ""), (r"tch", "ch"))
_CASE_ENDING = regex.compile(r"(?:l|k|tm|n|lrnt|km)?")
_TAMIL_FROM = regex.compile(r"(?:ிடமிருந்து|(?:க்)?கிட்ட(?:யிருந்து|ேருந்து))$")
_AND = ("and", "n", "एंड", "அண்ட்")
_LONGEST_WORD = 40


@dataclass(frozen=True)
class Named:
    names: tuple[str, ...]
    """Several when the words fit each equally, as "Ravi" may."""
    places: range


def take_full_names(sentence: Sentence, names: Collection[str]) -> list[Named]:
    """Two words or more of a name, which are then no category: "Filter Coffee"."""
    signals = Signals(sentence.free)
    found: list[Named] = []
    for start in range(len(sentence.free) - 1):
        runs = {name: max(_runs(sentence.free, start, name), default=start) for name in names}
        places = range(start, max(runs.values(), default=start))
        best = tuple(name for name, stop in runs.items() if stop == places.stop)
        is_exact = any(sentence.free[start : places.stop] == list(_parts(name)) for name in best)
        if len(places) > 1 and (is_exact or not all(map(signals.at, places))):
            found.append(Named(best, places))
            sentence.take_places(places)
    return found


def take_short_names(
    sentence: Sentence, places: Collection[int], names: Collection[str], people: Collection[str]
) -> list[Named]:
    """One word of a name, among words that mean nothing else: "Meena", "Ponni"."""
    found = []
    for at in places:
        word = _TAMIL_FROM.sub("ிடம்", sentence.words[at])
        fitting = find_payees(word, list(people)) or [
            name for name in names if name not in people and _is_short_for(sentence, at, name)
        ]
        if fitting:
            found.append(Named(tuple(fitting), range(at, at + 1)))
            sentence.take_places([at])
    return found


def _is_short_for(sentence: Sentence, at: int, name: str) -> bool:
    word, parts = sentence.words[at], _parts(name)
    if not parts:
        return False
    if any(word in ("".join(parts[:stop]), "".join(parts[:stop]) + "s") for stop in (2, 3, 4)):
        return True
    beside = [*sentence.words[max(at - 1, 0) : at], *sentence.words[at + 1 : at + 2]]
    if phrases("shop_words", "ordinary").holds(parts[0]):
        return word == parts[0] and any(map(phrases("shop_words", "place").holds, beside))
    return _is_like(word, parts[0]) and len(word) > 3


def _runs(said: list[str], start: int, name: str) -> Iterator[int]:
    """Where each run of the name's words that begins at `start` stops."""
    parts = _parts(name)
    for first in range(len(parts) - 1):
        at = start
        for part in parts[first:]:
            skip = at > start and at < len(said) and said[at] in _AND
            if at + skip >= len(said) or not _is_near(said[at + skip], part):
                break
            at += 1 + skip
        yield at


@lru_cache(maxsize=1024)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(word for word in words(short_name(name)) if word not in _AND)


def _is_near(word: str, part: str) -> bool:
    """Loose enough to need the support of a neighbouring word."""
    if not word or len(word) > _LONGEST_WORD:
        return False
    if word.isascii():
        is_slip = word[0] == part[0] and len(part) > 3 and OSA.distance(word, part) <= 1
        return is_slip or _is_like(word, part)
    typed, saved = _consonants(word), _consonants(part)
    return (
        bool(saved) and typed.startswith(saved) and bool(_CASE_ENDING.fullmatch(typed, len(saved)))
    )


def _is_like(word: str, part: str) -> bool:
    if word == part or _sound(part) in _sounds(word[:_LONGEST_WORD]):
        return True
    return len(part) > 4 and word[0] == part[0] and OSA.distance(word, part) <= len(part) // 5


_sound = lru_cache(maxsize=1024)(sound)
_sounds = lru_cache(maxsize=1024)(sounds_without_endings)


@lru_cache(maxsize=1024)
def _consonants(word: str) -> str:
    """Vowels do not survive the journey between scripts: "leaf" is लीफ़ and லீஃப்."""
    for spelt, spoken in _AS_SPOKEN:
        word = regex.sub(spelt, spoken, word)
    bare = regex.sub("[aeiouyh]|(?<=.)v", "", sound(word)).replace("nk", "n")
    return regex.sub(r"(.)\1+", r"\1", bare)
