"""Figures, periods, lists and sentences, as each language writes them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.vocabulary import Period
from services.amounts.money import format_money
from services.language import Language, Text, Translatable, _

Words = Translatable | str
ListStyle = Literal["standard", "or"]

_HUNDREDTH = Decimal("0.01")
_STOPS = {Language.ENGLISH: ".", Language.TAMIL: ".", Language.HINDI: "।"}


@dataclass(frozen=True)
class Told:
    """A fact in words: a title, and the sentences that add to it. None has a full stop."""

    title: Words
    details: Sequence[Words | None] = ()


@dataclass(frozen=True)
class Listed:
    items: Sequence[Words]
    style: ListStyle = "standard"

    def render(self, language: Language) -> str:
        shown = [render(item, language) for item in self.items]
        if len(shown) < 2:
            return "".join(shown)
        joiner = _joiner(self.style, language)
        # A comma goes before "and" only when a name beside it holds an "and" of its own.
        comma = "," if joiner in shown[-2] or joiner in shown[-1] else ""
        return f"{', '.join(shown[:-1])}{comma}{joiner}{shown[-1]}"


@cache
def _joiner(style: ListStyle, language: Language) -> str:
    return format_list(["", ""], style, language.locale)


def as_text(words: Words) -> Text:
    return Text("{words}", {"words": words})


def render(words: Words, language: Language) -> str:
    """As `show` does, without its slow test of what kind of value it was given."""
    return words if isinstance(words, str) else words.render(language)


def heading(words: Words, language: Language) -> str:
    """With a capital, unless it opens with a name such as iShop."""
    text = render(words, language)
    if language is Language.ENGLISH and text.partition(" ")[0].islower():
        return text[0].upper() + text[1:]
    return text


def sentences(parts: Iterable[Words | None], language: Language) -> str:
    stop = _STOPS[language]
    return " ".join(heading(part, language).rstrip(".।") + stop for part in parts if part)


def money(card: Card, amount: Decimal) -> str:
    return _money(amount, card.currency)


@lru_cache(maxsize=2048)
def _money(amount: Decimal, currency: str) -> str:
    if amount == amount.quantize(_HUNDREDTH):
        return format_money(amount, currency)
    # A point can be worth a fraction of a cent.
    return format_money(Decimal(0), currency).replace("0", f"{amount.normalize():f}")


@lru_cache(maxsize=2048)
def number(amount: Decimal, market: str) -> str:
    return format_decimal(amount, locale=f"en_{market}")


def percent(rate: Decimal) -> str:
    return f"{rate.quantize(_HUNDREDTH, ROUND_HALF_UP).normalize():f}%"


def points(card: Card, count: Decimal) -> Text:
    if count == 1:
        return _("1 point")
    return _("{count} points", count=number(count, card.market))


def each_period(what: Text, period: Period | None) -> Text:
    match period:
        case None:
            return what
        case Period.MONTH:
            return _("{what} a month", what=what)
        case Period.STATEMENT_CYCLE:
            return _("{what} each statement cycle", what=what)
        case Period.QUARTER:
            return _("{what} a quarter", what=what)
        case Period.STATEMENT_QUARTER:
            return _("{what} each statement quarter", what=what)
        case Period.HALF_YEAR:
            return _("{what} every six months", what=what)
        case Period.YEAR:
            return _("{what} a year", what=what)
        case Period.SEVERAL_YEARS:
            return _("{what} every few years", what=what)
        case Period.ONCE:
            return _("{what} in all", what=what)
