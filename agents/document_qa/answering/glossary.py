"""The ideas in a question or in a line of terms, by data/guides/glossary.toml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from agents.catalogue.phrases import Entry
from agents.document_qa.answering.wanted import Wanted
from services.bundled import read_toml
from services.text.phrases import PhraseMatcher, parse_term
from services.text.words import words


class Idea(Entry):
    """The file explains each key."""

    id: str
    written: tuple[str, ...]
    asked: tuple[str, ...] = ()
    printed: tuple[str, ...] = ()
    implies: tuple[str, ...] = ()
    wants: Wanted | None = None
    narrows: bool = False
    soft: bool = False
    broad: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether any of its terms can stand for any other."""
        return not (self.soft or self.broad)

    def in_usual_words(self, text: str) -> str:
        """With the first of its other terms made the usual one, unless that is there."""
        usual = self.written[0]
        return text if usual in text.lower() else _terms(self).sub(usual, text, count=1)


@cache
def all_ideas() -> dict[str, Idea]:
    entries = read_toml("guides/glossary.toml")["ideas"].items()
    return {key: Idea.model_validate(entry | {"id": key}) for key, entry in entries}


@cache
def narrow_ideas() -> frozenset[str]:
    return frozenset(idea.id for idea in all_ideas().values() if idea.narrows)


@cache
def light_words() -> frozenset[str]:
    return frozenset(read_toml("guides/glossary.toml")["light"].split())


@cache
def glossary_words() -> frozenset[str]:
    return light_words() | {word.rstrip("*") for word in _in_questions().vocabulary}


def ideas_written(text: str) -> set[str]:
    """The longest phrase counts, so that "interest free" is not about the interest rate."""
    found = {each.key for each in _in_terms().longest(words(text))}
    return found | {wider for key in found for wider in all_ideas()[key].implies}


def ideas_asked(said: Sequence[str]) -> Iterator[tuple[Idea, frozenset[int]]]:
    """Each idea of a question, with the places of its words."""
    found = [
        (key, frozenset(at for spans in phrases for span in spans for at in span))
        for key, phrases in _in_questions().find([(word,) for word in said])
    ]
    for key, places in found:
        if not any(places < other for _key, other in found):
            yield all_ideas()[key], places


@cache
def _terms(idea: Idea) -> re.Pattern[str]:
    longest_first = sorted(idea.written, key=len, reverse=True)
    terms = (term.replace("*", r"\w*").replace(" ", "[ -]") for term in longest_first)
    return re.compile(rf"(?i)\b(?:{'|'.join(terms)})s?\b")


@cache
def _in_terms() -> PhraseMatcher[str]:
    return _matcher((idea, idea.written + idea.printed) for idea in all_ideas().values())


@cache
def _in_questions() -> PhraseMatcher[str]:
    return _matcher((idea, idea.written + idea.asked) for idea in all_ideas().values())


def _matcher(entries: Iterable[tuple[Idea, tuple[str, ...]]]) -> PhraseMatcher[str]:
    terms = ((idea.id, parse_term(term)) for idea, terms in entries for term in terms)
    return PhraseMatcher(terms, plurals=True)
