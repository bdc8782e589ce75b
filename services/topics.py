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
    return {topic_id for topic_id, _used in _matches(text)}


def topics_asked(text: str) -> set[str]:
    """What a short request is after: its most specific topics.

    "My flight was delayed" asks about delays, not flights; "baggage insurance" about bags.
    """
    found = list(_matches(text))
    asked = {topic_id for topic_id, used in found if not any(used < other for _, other in found)}
    return asked - {all_topics()[topic_id].broader for topic_id in asked}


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
            index[_opening(term[0])].append((topic.id, term))
    return dict(index)


def _matches(text: str) -> Iterator[tuple[str, set[str]]]:
    """The topic of each term that occurs, and the words of the text that it used."""
    text_words = words(text)
    starts: dict[str, list[int]] = defaultdict(list)
    for at, word in enumerate(text_words):
        starts[word[:2]].append(at)

    def used_by(phrase: Phrase) -> set[str]:
        return {
            word
            for at in starts.get(_opening(phrase), ())
            if _stands_at(phrase, text_words, at)
            for word in text_words[at : at + len(phrase)]
        }

    for opening in starts:
        for topic_id, term in _terms_by_opening().get(opening, ()):
            if all(map(used_by, term)):
                yield topic_id, set().union(*map(used_by, term))


def _opening(phrase: Phrase) -> str:
    return phrase[0].rstrip("*")[:2]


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
