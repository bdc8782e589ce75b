"""The words that stand around the names of cards."""

from functools import cache

from services.bundled import read_toml


@cache
def listed_words(file: str, kind: str) -> frozenset[str]:
    return frozenset(read_toml(file)["words"][kind].split())


def name_words(kind: str) -> frozenset[str]:
    return listed_words("guides/card_names.toml", kind)


def is_no_name(word: str) -> bool:
    return word.strip().lower() in name_words("no_name") or word.endswith(".") or word.isdigit()
