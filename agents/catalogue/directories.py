"""Recognises cities, banks and card names as people type them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from itertools import chain

import regex
from rapidfuzz.distance import OSA

from agents.catalogue.vocabulary import CardType, Tier
from services.bundled import read_toml
from services.text.names import Directory, typos_allowed
from services.text.words import spaced_words, words

_CITY_NOISE = frozenset({"city", "india", "ncr"})
_NAMED_AFTER_A_CITY = frozenset(
    words("road rd highway hwy bypass street st salai marg gate kashmir ncr रोड मार्ग गेट சாலை ரோடு")
)
_ALSO_AREAS = frozenset({"gandhi nagar", "sri nagar", "washington", "delhi ncr"})
_CITY_WORDS = 3
_LONG_CITY_NAME = 6
_BANK_NOISE = frozenset({"bank", "ltd", "limited", "the", "card", "cards"})
_CARD_NOISE = _BANK_NOISE | {"visa", "credit", "debit"}
_TIER_WORDS = frozenset(tier.casefold() for tier in Tier)


@cache
def known_cities() -> Directory:
    return Directory(read_toml("cities.toml"), _CITY_NOISE)


@cache
def known_issuers() -> Directory:
    return Directory(read_toml("issuers.toml"), _BANK_NOISE)


def find_city(address: str, cities: Directory) -> str | None:
    """The city in "Chennai, Tamil Nadu" or "T Nagar Chennai". An exact name beats a near one."""
    parts = [part for part in regex.split(r"[,/()]", address) if words(part)]
    runs = list(_possible_cities(words(regex.sub(r"\d", " ", address))))
    found = chain(
        map(cities.exact, [address, *sorted([*parts, *runs], key=_is_also_an_area)]),
        map(cities.find, parts),
        # Among other words, a short one is too often a slip away from some city.
        map(cities.find, (run for run in runs if len(run) >= _LONG_CITY_NAME and " " not in run)),
    )
    return next(filter(None, found), None)


def _possible_cities(said: list[str]) -> Iterator[str]:
    """Runs of words, from the end, where an address has its city. Navi Mumbai precedes Mumbai."""
    for end in range(len(said), 0, -1):
        following = [word for word in said[end : end + 2] if word != "and"]
        if _NAMED_AFTER_A_CITY.isdisjoint(following[:1]):
            for start in range(max(end - _CITY_WORDS, 0), end):
                run = " ".join(said[start:end])
                if not _is_city_code(run):
                    yield run


def _is_also_an_area(name: str) -> bool:
    """Such a name gives way to another: "Gandhi Nagar Chennai", "Seattle Washington"."""
    return spaced_words(name) in _ALSO_AREAS


def _is_city_code(run: str) -> bool:
    """LA or DEL is a city only by itself, and not in "La Jolla" or "Baton Rouge LA"."""
    city = known_cities().exact(run)
    return city is not None and run.upper() in filter(str.isupper, known_cities().spellings(city))


class NameMatch(Enum):
    SAME = auto()
    PARTIAL = auto()
    """Regalia may be short for Regalia Gold, or may be the different card of that name."""
    DIFFERENT = auto()


def match_card_name(given: str, name: str, issuer_spellings: Iterable[str]) -> NameMatch:
    """Compare a typed card name with a product's, ignoring the bank's name and words like Visa."""
    noise = _CARD_NOISE.union(*(words(spelling) for spelling in issuer_spellings))
    wanted, typed = (
        [word for word in words(text.replace("+", " plus ")) if word not in noise]
        for text in (name, given)
    )
    # "Legend Signature" is the Legend card with its tier. "Regalia Gold" is not the Regalia card.
    spare_tiers = _TIER_WORDS - {"gold"} - set(wanted)
    typed = [word for word in typed if word not in spare_tiers] or typed
    if _same_but_for_a_slip("".join(typed), "".join(wanted)):
        return NameMatch.SAME
    return NameMatch.PARTIAL if set(typed) <= set(wanted) else NameMatch.DIFFERENT


def type_of_product(issuer: str, card_name: str) -> CardType | None:
    """Debit or credit, for the products whose name settles it."""
    for name, card_type in _products().get(issuer, {}).items():
        if match_card_name(card_name, name, known_issuers().spellings(issuer)) is NameMatch.SAME:
            return CardType(card_type)
    return None


@cache
def _products() -> dict[str, dict[str, str]]:
    return read_toml("products.toml")


def _same_but_for_a_slip(typed: str, wanted: str) -> bool:
    # The last character is no slip: Venture and Venture X are two cards, as are Miles 1 and 2.
    same_end = typed[-1:] == wanted[-1:]
    return same_end and OSA.distance(typed, wanted) <= min(1, typos_allowed(wanted))
