"""A card's facts that a need calls by name: its welcome gift, its weekend rate, "Priority Pass"."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import regex

from agents.benefits.need.fit import DIRECT, Fit, Fits
from agents.catalogue.cards.facts import EarnRule, Lounge, Perk, PerkKind, PointValue
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.earning import Purchase, could_fall_under
from agents.catalogue.record import Record
from agents.catalogue.wishes import Reading
from services.bundled import read_toml
from services.language import Language
from services.text.words import words

_BONUSES = (PerkKind.WELCOME, PerkKind.MILESTONE, PerkKind.RENEWAL)
_PROPER_NAME = regex.compile(r"\p{Lu}\w+(?: \p{Lu}\w+)+")
_POINT_VALUE = "point_value"
_SHORTEST_TELLING_WORD = 3


def named_in(reading: Reading, records: Sequence[Record], purchases: Sequence[Purchase]) -> Fits:
    said = words(reading.positive)
    cued, unread = _cued(said), set(words(" ".join(reading.unread)))
    if not any("rewards" in wish.topics for wish in reading.wanted):
        cued -= {_POINT_VALUE, *_BONUSES}
    return {
        record.id: Fit(DIRECT)
        for record in records
        if isinstance(record, CardRecord)
        and all(_serves(record, purchase) for purchase in purchases)
        and (
            _kind(record) in cued
            or _pairs(said) & _pairs(_own_words(record))
            or (unread and unread <= set(words(record.description)))
        )
    }


def _serves(record: CardRecord, purchase: Purchase) -> bool:
    """A birthday present is someone else's birthday, and United's free bag is not Delta's."""
    fact = record.fact
    if isinstance(fact, EarnRule) and fact.only:
        return fact.only != "birthday" and could_fall_under(record.card, fact, purchase)
    if isinstance(fact, Perk) and fact.merchants and purchase.merchant:
        return not purchase.sellers.isdisjoint(fact.merchants)
    return True


def speaks_of_travel(text: str) -> bool:
    return "travel" in _cued(words(text))


def asks_for_bonus(text: str) -> bool:
    return not _cued(words(text)).isdisjoint(_BONUSES)


@cache
def _cues() -> dict[str, tuple[str, ...]]:
    cues = read_toml("spending/named_facts.toml")
    return {
        kind: tuple(word for cue in listed for word in words(cue)) for kind, listed in cues.items()
    }


def _cued(said: Sequence[str]) -> set[str]:
    return {kind for kind, cues in _cues().items() if any(word.startswith(cues) for word in said)}


def _kind(record: CardRecord) -> str | None:
    match record.fact:
        case PointValue():
            return _POINT_VALUE
        case Perk(kind=kind):
            return kind
        case EarnRule(only=only):
            return only
    return None


def _own_words(record: CardRecord) -> list[str]:
    """What a service or a credit is for, or a lounge's scheme: no list of topics foresees them."""
    fact = record.fact
    if isinstance(fact, Lounge):
        return words(
            " ".join(_PROPER_NAME.findall(" ".join((record.how_to_use, *record.conditions))))
        )
    if isinstance(fact, Perk) and fact.kind in (PerkKind.SERVICE, PerkKind.CREDIT) and fact.what:
        return words(fact.what.render(Language.ENGLISH))
    return []


def _pairs(said: Sequence[str]) -> set[tuple[str, str]]:
    return {pair for pair in pairwise(said) if min(map(len, pair)) >= _SHORTEST_TELLING_WORD}
