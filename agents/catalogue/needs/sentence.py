"""Splits a need into words, each with the forms in which the word lists may hold it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from agents.catalogue.needs.spelling import Speller, stems, without_negation
from agents.catalogue.needs.vocabulary import glossary, lexicon, need_words
from services.language import Language
from services.text.words import words

_WRITTEN = regex.compile(r"[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}\p{Cf}'’]*")


@dataclass(frozen=True)
class Word:
    typed: str
    """In lower case and without accents."""
    forms: tuple[str, ...]
    """As typed or mended, without its ending, and in English."""
    mended: str | None
    inflected: bool
    """Whether it had a case ending, which does the work of "on" or "at"."""
    start: int
    end: int
    after: str
    """The spaces and marks between it and the next word."""


def language_of(text: str) -> Language:
    """The language whose letters the text holds, besides Latin ones."""
    own = max((Language.HINDI, Language.TAMIL), key=lambda language: language.share_of(text))
    return own if own.share_of(text) else Language.ENGLISH


def split(text: str, language: Language, market: str) -> list[Word]:
    written = list(_WRITTEN.finditer(text))
    starts = [*(each.start() for each in written), len(text)][1:]
    return [
        Word(word, *_read(word, language, market), *each.span(), text[each.end() : next_start])
        for each, next_start in zip(written, starts, strict=True)
        for whole in words(each[0])
        for word in without_negation(whole)
    ]


@lru_cache(maxsize=4096)
def _read(word: str, language: Language, market: str) -> tuple[tuple[str, ...], str | None, bool]:
    english = glossary(language, market)

    def is_known(form: str) -> bool:
        return bool(lexicon(language).fitting(form) or english.fitting(form))

    def with_english(*forms: str) -> tuple[str, ...]:
        return (*forms, *(meaning for meaning, _where in english.find([forms])))

    # A prefix such as போட* would claim a longer name, so a stem that is a whole term comes first.
    whole = lexicon(language).vocabulary, english.vocabulary
    if any(word in each for each in whole) or (word.isascii() and is_known(word)):
        return with_english(word), None, False
    bare = list(_stems_of_stems(word))
    if stem := next((stem for stem in bare if any(stem in each for each in whole)), None):
        return with_english(word, stem), None, True
    if is_known(word) or any(map(str.isdigit, word)):
        return with_english(word), None, False
    speller = _speller(language, market)
    if mended := speller.mend(word):
        return with_english(mended), mended, False
    if not word.isascii() and (mended := next(filter(None, map(speller.mend, bare)), None)):
        return with_english(mended), mended, True
    return (word,), None, False


def _stems_of_stems(word: str) -> Iterator[str]:
    """Tamil stacks its endings: a plural, a case, and the first letter of the next word."""
    first = list(stems(word))
    yield from first
    if not word.isascii():
        for stem in first:
            yield from stems(stem)


@cache
def _speller(language: Language, market: str) -> Speller:
    known = lexicon(language).vocabulary | glossary(language, market).vocabulary
    whole_words = {word.removesuffix("*") for word in known}
    return Speller(whole_words, frozenset(need_words()["spelling"]["real_words"]))
