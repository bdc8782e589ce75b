"""Every term that a need may hold, and what each one means."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from babel import Locale

from agents.catalogue.spending import categories, merchants
from services.bundled import read_toml
from services.language import Language
from services.text.phrases import Key, PhraseMatcher, Term, parse_term
from services.text.topics import all_topics
from services.text.words import spaced_words

EARNINGS = frozenset({"cashback", "rewards"})
MISHAPS = frozenset(
    {"accident_cover", "medical", "baggage", "trip_delay", "trip_cancellation", "rental_car"}
    | {"roadside", "purchase_protection", "return_protection", "warranty", "phone_cover"}
    | {"fraud", "emergency"}
)
"""What is named beside one of these is not being bought: "the airline lost my bag"."""
_PURCHASE_TOPICS = frozenset(
    {"dining", "movies", "fuel", "shopping", "groceries", "hotels", "flights", "education"}
    | {"transport", "wellness"}
)
"""Their words are read as categories."""
_NOT_PLACES = frozenset({"001", "EU", "EZ", "UN", "QO", "XA", "XB", "ZZ", "019", "003", "021"})
"""Babel's codes for the world, for unions and for the Americas, which hold the US market."""
_LONGEST_CODE = 3
"""City codes are left out: LA is also the Tamil for "in"."""


class Kind(IntEnum):
    """When two terms have the very same words, the earlier kind is meant."""

    MERCHANT = auto()
    CATEGORY = auto()
    VAGUE_CATEGORY = auto()
    VAGUE_TOPIC = auto()
    TOPIC = auto()
    DESTINATION = auto()
    PLACE = auto()
    CUE = auto()


class Meaning(NamedTuple):
    kind: Kind
    id: str
    """Of the merchant, category, topic or cue, or a place's country code."""


@cache
def need_words() -> dict[str, Any]:
    return read_toml("spending/need_words.toml")


@cache
def lexicon(language: Language) -> PhraseMatcher[Meaning]:
    """The terms for a text in Latin letters and in this language's own."""
    topics = (
        (Meaning(Kind.TOPIC, topic.id), term)
        for topic in all_topics().values()
        if topic.id not in _PURCHASE_TOPICS
        for term in topic.terms
    )
    return PhraseMatcher([*topics, *_parsed(_written_terms(language), language)], plurals=True)


@cache
def glossary(language: Language, market: str) -> PhraseMatcher[str]:
    """The English word that a word stands for."""
    tables = read_toml("spending/glossary.toml")
    return PhraseMatcher(
        _parsed([*tables["everywhere"].items(), *tables.get(market, {}).items()], language),
        plurals=True,
    )


def _parsed(
    entries: Iterable[tuple[Key, Iterable[str]]], language: Language
) -> Iterator[tuple[Key, Term]]:
    for key, terms in entries:
        for term in terms:
            if language is not Language.ENGLISH or term.isascii():
                yield key, parse_term(term)


def _written_terms(language: Language) -> Iterator[tuple[Meaning, Iterable[str]]]:
    for each in merchants().values():
        yield (
            Meaning(Kind.MERCHANT, each.id),
            (each.name, *each.names, *each.names_hi, *each.names_ta),
        )
    for category in categories().values():
        yield Meaning(Kind.CATEGORY, category.id), category.terms
    places = read_toml("spending/places.toml")
    for kind, table in (
        (Kind.TOPIC, need_words()["topics"]),
        (Kind.VAGUE_TOPIC, need_words()["vague_topics"]),
        (Kind.VAGUE_CATEGORY, need_words()["vague_categories"]),
        (Kind.CUE, need_words()["cues"]),
        (Kind.DESTINATION, places["destinations"]),
        (Kind.PLACE, places["regions"]),
    ):
        for key, terms in table.items():
            yield Meaning(kind, key), terms
    for city, others in read_toml("cities.toml").items():
        country = "US" if city.casefold() in places["regions"]["US"] else "IN"
        spelt_out = [name for name in others if len(name) > _LONGEST_CODE or not name.isascii()]
        yield Meaning(Kind.PLACE, country), (city, *spelt_out)
    for each_language in {Language.ENGLISH, language}:
        for code, name in Locale(each_language).territories.items():
            if code not in _NOT_PLACES:
                yield Meaning(Kind.PLACE, code), [spaced_words(name.partition("(")[0])]
    for issuer, others in read_toml("issuers.toml").items():
        yield Meaning(Kind.CUE, "filler"), (issuer, issuer.removesuffix(" Bank"), *others)
