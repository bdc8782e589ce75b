"""Whom a record suits."""

from typing import NamedTuple

from agents.catalogue.record import Record
from agents.catalogue.vocabulary import Lifestyle
from services.text.topics import all_topics
from services.text.words import words

_FOR_A_MISHAP = {"emergency", "roadside", "concierge"}
_KEYWORDS = {
    Lifestyle.STUDENT: ("student", "educat", "campus", "universit", "college", "tuition", "course"),
    Lifestyle.TRAVELER: ("travel", "lounge", "airport", "flight", "hotel", "abroad"),
    Lifestyle.FAMILY: ("famil", "dining", "shopping", "protection", "child", "kids", "grocer"),
}


class Audience(NamedTuple):
    contexts: frozenset[Lifestyle]
    stated: bool
    """Whether the record lists these contexts itself."""
    rarely_used: bool
    """Insurance and helplines are for a mishap, whoever they suit."""


def audience(record: Record) -> Audience:
    """Who a record suits: as it says, or else as its category and text suggest."""
    rarely = record.is_cover or bool(record.topics & _FOR_A_MISHAP)
    if record.contexts:
        return Audience(frozenset(record.contexts), True, rarely)
    by_topic = {Lifestyle(c) for topic in record.topics for c in all_topics()[topic].contexts}
    text = words(f"{record.category or ''} {record.search_text}")
    by_keyword = {c for c, stems in _KEYWORDS.items() if any(w.startswith(stems) for w in text)}
    return Audience(frozenset(by_topic | by_keyword), False, rarely)
