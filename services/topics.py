"""What a text is about, by a lexicon of English, Tamil and Hindi terms (data/topics.toml)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from services.bundled import read_toml
from services.language import Language
from services.names import words

Phrase = tuple[str, ...]
"""Adjacent words. One that ends in `*` is a prefix."""
Term = tuple[Phrase, ...]
"""Phrases that must all occur, in any order."""


@dataclass(frozen=True)
class Topic:
    id: str
    labels: Mapping[Language, str]
    query: str
    """An English phrase to search with."""
    broader: str | None
    mixed: bool
    """Whether it holds unlike things, so that sharing it is weak evidence."""
    contexts: frozenset[str]
    terms: tuple[Term, ...]


@cache
def all_topics() -> dict[str, Topic]:
    return {
        topic_id: Topic(
            id=topic_id,
            labels={lang: entry.get(f"label_{lang}", entry["label"]) for lang in Language},
            query=entry["query"],
            broader=entry.get("broader"),
            mixed=entry.get("mixed", False),
            contexts=frozenset(entry.get("contexts", ())),
            terms=tuple(_parse_term(term) for term in entry["terms"]),
        )
        for topic_id, entry in read_toml("topics.toml").items()
    }


def topics_in(text: str) -> set[str]:
    """Every topic that the text mentions."""
    return {topic_id for topic_id, _term in _matches(text)}


def topics_asked(text: str) -> set[str]:
    """What a short request is after: its most specific topics.

    "My flight was delayed" asks about delays, not flights; "baggage insurance" about bags.
    """
    found = [(topic_id, _words_of(term)) for topic_id, term in _matches(text)]
    asked = {topic_id for topic_id, term in found if not any(term < other for _, other in found)}
    return asked - {all_topics()[topic_id].broader for topic_id in asked}


def _words_of(term: Term) -> set[str]:
    return {word.rstrip("*") for phrase in term for word in phrase}


def _parse_term(term: str) -> Term:
    return tuple(
        tuple(word for written in part.split() for word in _pattern_words(written))
        for part in term.split(" + ")
    )


def _pattern_words(written: str) -> list[str]:
    *leading, last = words(written)
    return [*leading, f"{last}*" if written.endswith("*") else last]


@cache
def _terms_by_opening() -> dict[str, list[tuple[str, Term]]]:
    """Terms by their first two letters, so that a text is tried against few of them."""
    index: dict[str, list[tuple[str, Term]]] = defaultdict(list)
    for topic in all_topics().values():
        for term in topic.terms:
            index[term[0][0].rstrip("*")[:2]].append((topic.id, term))
    return dict(index)


def _matches(text: str) -> Iterator[tuple[str, Term]]:
    text_words = words(text)
    for start, word in enumerate(text_words):
        for topic_id, term in _terms_by_opening().get(word[:2], ()):
            if _stands_at(term[0], text_words, start) and all(
                any(_stands_at(phrase, text_words, at) for at in range(len(text_words)))
                for phrase in term[1:]
            ):
                yield topic_id, term


def _stands_at(phrase: Phrase, text_words: list[str], start: int) -> bool:
    if start + len(phrase) > len(text_words):
        return False
    for offset, wanted in enumerate(phrase):
        word = text_words[start + offset]
        if wanted[-1] == "*":
            if not word.startswith(wanted[:-1]):
                return False
        elif not word.startswith(wanted) or word[len(wanted) :] not in ("", "s", "es"):
            return False
    return True
