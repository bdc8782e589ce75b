"""Small words that tell an answer or a correction from a new request."""

from collections.abc import Iterable
from functools import cache

from services.bundled import read_toml
from services.text.phrases import PhraseList
from services.text.words import words


def has_cue(text: str, *kinds: str) -> bool:
    return any(cue_phrases(kind).found_in(text) for kind in kinds)


def other_words(text: str, *kinds: str) -> list[str]:
    """The words that are neither filler nor cues of these kinds."""
    known = [cue_phrases(kind) for kind in ("filler", *kinds)]
    return [word for word in words(text) if not any(cues.holds(word) for cues in known)]


def first_cued(text: str, kinds: Iterable[str]) -> str | None:
    return next((kind for kind in kinds if has_cue(text, kind)), None)


@cache
def cue_phrases(kind: str) -> PhraseList:
    return PhraseList(_lists()[kind].split())


@cache
def _lists() -> dict[str, str]:
    return read_toml("assistant/cues.toml")
