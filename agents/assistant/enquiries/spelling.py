"""Corrects a slip in one of the long words that enquiries depend on."""

from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from services.bundled import read_toml


@lru_cache(maxsize=4096)
def respelt(word: str) -> str:
    """A changed letter is left alone, as it may make another word: shopping, shipping."""
    for known in _long_words():
        is_near = word[:2] == known[:2] and OSA.distance(word, known, score_cutoff=1) == 1
        is_changed = len(word) == len(known) and sorted(word) != sorted(known)
        if is_near and not is_changed and word[-1] == known[-1]:
            return known
    return word


@cache
def _long_words() -> list[str]:
    listed = read_toml("assistant/reading/enquiries.toml")["enquiry_words"]["often_misspelt"]
    return [word.strip() for word in listed.split(",")]
