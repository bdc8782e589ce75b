"""The four factors that rank a benefit, each from 0 to 1, and their weights."""

from datetime import date
from typing import NamedTuple

from agents.benefits.record import Record
from agents.benefits.vocabulary import Lifestyle
from services.money import reference_rates
from services.names import words
from services.topics import all_topics

WEIGHTS = {"lifestyle": 0.35, "location": 0.20, "temporal": 0.25, "monetary": 0.20}

NEUTRAL = 0.5
MONETARY_BANDS = ((500, 1.0), (100, 0.7), (50, 0.5))
"""The least saving, in dollars, that earns each score."""
LOWEST_MONETARY = 0.3

_KEYWORDS = {
    Lifestyle.STUDENT: ("student", "educat", "campus", "universit", "college", "tuition", "course"),
    Lifestyle.TRAVELER: ("travel", "lounge", "airport", "flight", "hotel", "abroad"),
    Lifestyle.FAMILY: ("famil", "dining", "shopping", "protection", "child", "kids", "grocer"),
}


class Audience(NamedTuple):
    contexts: frozenset[Lifestyle]
    stated: bool
    """Whether the record lists these contexts itself."""


def audience(record: Record) -> Audience:
    """Who a record suits: as it says, or else as its category and text suggest."""
    if record.contexts:
        return Audience(frozenset(record.contexts), stated=True)
    by_topic = {Lifestyle(c) for topic in record.topics for c in all_topics()[topic].contexts}
    text = words(f"{record.category or ''} {record.search_text}")
    by_keyword = {c for c, stems in _KEYWORDS.items() if any(w.startswith(stems) for w in text)}
    return Audience(frozenset(by_topic | by_keyword), stated=False)


def lifestyle(suits: Audience, context: Lifestyle | None) -> float:
    if context is None or not suits.contexts:
        return NEUTRAL
    if context in suits.contexts:
        return 1.0 if suits.stated else 0.9
    return 0.2 if suits.stated else 0.3


def location(cities: frozenset[str], worldwide: bool, city: str | None) -> float:
    if city in cities:
        return 1.0
    return 0.8 if worldwide else NEUTRAL


def temporal(ends_on: date | None, as_of: date) -> float:
    if ends_on is None:
        return NEUTRAL
    if ends_on < as_of:
        return 0.1
    return 1.0 if ends_on.year > as_of.year else 0.7


def monetary(record: Record) -> float:
    """An insurance limit is paid only after a loss, so it scores like no stated saving."""
    if record.value is None or record.is_cover:
        return LOWEST_MONETARY
    dollars = reference_rates().to_usd(record.value, record.currency) or 0
    return next((score for least, score in MONETARY_BANDS if dollars >= least), LOWEST_MONETARY)
