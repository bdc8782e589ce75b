"""A card's name as the words by which two spellings of it are compared."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from agents.document_qa.card_names.banks import bank_pattern

NameKey = tuple[str, ...]
LONGEST_NAME = 5
_LONG_WORD = 8
_SAME_SPELLING = 93
_TOKEN = re.compile(r"[^\W_][\w₹]*\+?")


def name_tokens(text: str) -> list[str]:
    """Commas stay, as a name does not run across one."""
    plain = re.sub(r"[,/;\n]", " and ", bank_pattern().sub(" ", text).replace("₹N", "RN"))
    plain = re.sub(r"(?i)(?<=\w) plus\b", "+", plain)
    return [token for token in _TOKEN.findall(plain) if token.lower() not in ("visa", "bank")]


@lru_cache(maxsize=1024)
def name_key(name: str) -> NameKey:
    return tuple(map(stem, name_tokens(name)))


def stem(token: str) -> str:
    """One document may write Emerald and Emeralde, or Expression and Expressions."""
    return token.lower() if len(token) < _LONG_WORD else token.lower().rstrip("es")


def respelt(word: str, known: set[str]) -> str:
    if word in known or len(word) < 7:
        return word
    near = (other for other in sorted(known) if fuzz.ratio(word, other) >= _SAME_SPELLING)
    return next(near, word)
