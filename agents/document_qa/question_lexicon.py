"""The subjects and aspects of a question about a guide, from data/guides/questions.toml."""

from functools import cache

from pydantic import Field

from agents.catalogue.phrases import Entry
from services.bundled import read_toml

UNNAMED = "unnamed"
"""The subject of a question that names only a card, a merchant or a kind of spending."""


class Aspect(Entry):
    """What is asked about a subject: its limit, its charge, when it comes."""

    terms: tuple[str, ...]
    ask: str | None = None
    weak: bool = False


class Subject(Entry):
    name: str | None = None
    terms: tuple[str, ...] = ()
    ask: str = "What is {subject}{on}?"
    asks: dict[str, str] = Field(default_factory=dict)
    includes: frozenset[str] = frozenset()
    spent_on: str | None = None
    whatever_is_bought: bool = False


class Lexicon(Entry):
    markers: str
    filler: str
    aspects: dict[str, Aspect]
    subjects: dict[str, Subject]


@cache
def question_lexicon() -> Lexicon:
    return Lexicon.model_validate(read_toml("guides/questions.toml"))
