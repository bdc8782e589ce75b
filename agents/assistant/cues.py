"""Small words that tell an answer or a correction from a new request."""

from collections.abc import Iterable
from functools import cache

from services.bundled import read_toml
from services.names import words


def has_cue(text: str, *kinds: str) -> bool:
    return any(_is_cue(word, kind) for word in words(text) for kind in kinds)


def other_words(text: str, *kinds: str) -> list[str]:
    """The words that are neither filler nor cues of these kinds."""
    return [w for w in words(text) if not any(_is_cue(w, kind) for kind in ("filler", *kinds))]


def first_cued(text: str, kinds: Iterable[str]) -> str | None:
    return next((kind for kind in kinds if has_cue(text, kind)), None)


def _is_cue(word: str, kind: str) -> bool:
    whole, stems = _cues()[kind]
    return word in whole or word.startswith(stems)


@cache
def _cues() -> dict[str, tuple[frozenset[str], tuple[str, ...]]]:
    return {kind: _parsed(text.split()) for kind, text in read_toml("assistant/cues.toml").items()}


def _parsed(terms: list[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    whole = frozenset(word for term in terms for word in words(term))
    return whole, tuple(words(term)[0] for term in terms if term.endswith("*"))
