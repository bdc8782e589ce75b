"""What a text is about, by a lexicon of English, Tamil and Hindi terms (data/topics.toml)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from services.bundled import read_toml
from services.language import Language
from services.text.phrases import PhraseMatcher, Term, parse_term
from services.text.words import words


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
            terms=tuple(parse_term(term) for term in entry["terms"]),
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


@cache
def _lexicon() -> PhraseMatcher[str]:
    return PhraseMatcher(
        ((topic.id, term) for topic in all_topics().values() for term in topic.terms), plurals=True
    )


def _matches(text: str) -> Iterator[tuple[str, set[str]]]:
    """The topic of each term that occurs, and the words of the text that it used."""
    said = words(text)
    for topic_id, phrases in _lexicon().find([(word,) for word in said]):
        yield topic_id, {said[at] for spans in phrases for span in spans for at in span}
