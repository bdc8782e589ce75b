"""Reads what a rate or an offer applies to, as the catalogue's categories and merchants."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from agents.catalogue.spending import merchants
from agents.document_qa.drafts.vocabulary import find, pattern, templates


@dataclass(frozen=True)
class Reach:
    categories: tuple[str, ...]
    merchants: tuple[str, ...]
    unknown: tuple[str, ...]
    """The words that narrow it in a way that the catalogue cannot tell, such as "partner"."""

    @property
    def is_everything(self) -> bool:
        return not self.words

    @property
    def words(self) -> set[str]:
        return {*self.categories, *self.merchants, *self.unknown}


@cache
def _merchant_names() -> dict[str, str]:
    return {
        name.lower(): merchant.id
        for merchant in merchants().values()
        for name in (merchant.name, *merchant.names)
    }


@cache
def _merchant_pattern() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(_merchant_names(), key=len, reverse=True)))
    return re.compile(rf"\b(?=[A-Z]|[a-z]{{1,2}}[A-Z]|\w+\.(?:com|in))(?ai:{names})(?!\w)")


@lru_cache(maxsize=512)
def reach_of(text: str) -> Reach:
    named = [_merchant_names()[name.lower()] for name in _merchant_pattern().findall(text)]
    rest = pattern("non[ -]emi").sub(" ", _merchant_pattern().sub(" ", text))
    categories = []
    for category, said in templates("categories").items():
        rest, count = pattern(rf"{said}\b").subn(" ", rest)
        categories += [category] * bool(count)
    unknown = re.findall(r"[a-z]{2,}", pattern("{filler}").sub(" ", rest).lower())
    return Reach(tuple(categories), tuple(dict.fromkeys(named)), tuple(unknown))


def reaches_of(scope: str) -> tuple[Reach, Reach]:
    """What is included and what is left out. "All spends, including fuel" is not only fuel."""
    included, excepted = split_at_exceptions(scope)
    whole, *_examples = re.split(r"(?i)\bincluding\b", included)
    reach = reach_of(whole if reach_of(whole).is_everything else included)
    return reach, reach_of(re.split(r"(?i)\),? (?:but )?including\b", excepted)[0])


def split_at_exceptions(text: str) -> tuple[str, str]:
    """What is included, and what is then left out."""
    found = find("{except}", text)
    return (text[: found.start()], text[found.end() :]) if found else (text, "")
