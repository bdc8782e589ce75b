"""Which of a document's cards a cell, a sentence or a question names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from agents.document_qa.card_names.banks import bank_pattern
from agents.document_qa.card_names.spelling import (
    LONGEST_NAME,
    NameKey,
    name_key,
    name_tokens,
    respelt,
    stem,
)
from agents.document_qa.card_names.word_lists import listed_words, name_words

_DEFAULT = re.compile(
    r"(?i)\b(?:all|any|other|remaining)\b(?: (?!on\b|for\b|of\b|to\b|the card\b)[\w&]+){0,6}? "
    r"(?:cards|variants)\b|^\W*(?:all )?others?\W*$|\brest of the (?:\w+ )?cards\b"
)


def cards_named(text: str, cards: Sequence[str]) -> tuple[str, ...]:
    """In the order of `cards`. The longest name wins, and part of a name gives all that have it."""
    keys = _keys(tuple(cards))
    known = {word for key in keys.values() for word in key}
    tokens = name_tokens(text)
    said = [respelt(stem(token), known) for token in tokens]
    found: set[str] = set()
    start = 0
    while start < len(said):
        end, named = _longest_at(said, start, keys) if said[start] in known else (start + 1, [])
        branded = len(named) == 1 and _follows_a_bank(tokens[start], text)
        if named and (branded or _is_meant(tokens, said, start, end, known)):
            found.update(named)
        start = end
    return tuple(card for card in cards if card in found)


def is_default(text: str) -> bool:
    """Whether it speaks of every card that has no row of its own, as "all other cards" does."""
    return bool(_DEFAULT.search(text))


def _longest_at(said: list[str], start: int, keys: dict[str, NameKey]) -> tuple[int, list[str]]:
    for end in range(min(start + LONGEST_NAME, len(said)), start, -1):
        run = set(said[start:end])
        if "for" in (said[start], said[end - 1]):
            continue
        if len(run) == end - start and (holding := [c for c in keys if run <= set(keys[c])]):
            whole = [card for card in holding if run == set(keys[card])]
            return end, whole or holding
    return start + 1, []


def _is_meant(tokens: list[str], said: list[str], start: int, end: int, known: set[str]) -> bool:
    """An everyday word, such as "select" or "rewards", names a card only where a name stands."""
    run, following = [token.lower() for token in tokens[start:end]], said[end : end + 1]
    everyday = listed_words("card_name_words.toml", "everyday") | name_words("everyday")
    if set(run) <= name_words("never_alone"):
        return False
    if not set(run) <= everyday or (len(run) > 1 and run[-1] != "first"):
        return True
    if following == ["cards"]:
        return tokens[start][0].isupper()
    only_names = set(said) <= known | name_words("between") | {"credit", "card", "cards"}
    gain = run[0] in listed_words("card_name_words.toml", "gains")
    ends_question = not following and not gain and said[start - 1] in ("on", "for", "of", "my")
    return following in (["card"], ["credit"], ["debit"]) or only_names or ends_question


def _follows_a_bank(token: str, text: str) -> bool:
    """After its bank and before a bracket or a colon, even an everyday word is a name."""
    ending = re.compile(rf" {re.escape(token)}(?:[):]| ?$)")
    is_gain = token.lower() in listed_words("card_name_words.toml", "gains")
    return not is_gain and any(
        ending.match(text, bank.end()) for bank in bank_pattern().finditer(text)
    )


@lru_cache(maxsize=8)
def _keys(cards: tuple[str, ...]) -> dict[str, NameKey]:
    return {card: name_key(card) for card in cards}
