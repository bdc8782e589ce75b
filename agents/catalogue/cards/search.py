"""Finds cards by their names, as people type them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.name_fit import Fit, fits
from agents.catalogue.cards.name_index import TIERS, NameIndex, name_index, typed_words, word_list
from agents.catalogue.directories import known_issuers
from agents.catalogue.vocabulary import CardType

_MOST_WORDS = 16
_MOST_NEAR = 5
_ALIKE = 70


@dataclass(frozen=True)
class Identified:
    """At most one of the three is filled."""

    card: Card | None = None
    """The one card that the name means beyond reasonable doubt."""
    choices: tuple[Card, ...] = ()
    """Cards that all fit the name, so that the person must be asked. There may be only one."""
    near: tuple[Card, ...] = ()
    """No card fits, but these are like it."""


def search_cards(query: str, market: str | None = None) -> list[Card]:
    """Best match first, and empty when nothing fits. An empty query lists every card."""
    if word_list("noise").issuperset(typed_words(query)) and _is_wordy(query):
        found = name_index().cards
    else:
        found = [fit.card for fit in _full(_fits(name_index(), query, prefixes=True))]
    return [card for card in found if market in (None, card.market)]


def identify(
    name: str,
    *,
    issuer: str | None = None,
    card_type: CardType | None = None,
    market: str | None = None,
    index: NameIndex | None = None,
) -> Identified:
    """The market only settles a tie: Venture X is found without it. The index is of our cards,
    unless another is given.
    """
    index = index or name_index()
    bank = None
    if issuer and typed_words(issuer) not in ([], ["not", "listed"]):
        bank = known_issuers().find(issuer) or issuer
    allowed = [
        fit._replace(
            bank_said=fit.bank_said or bool(bank), type_said=fit.type_said or bool(card_type)
        )
        for fit in _full(_fits(index, name))
        if bank in (None, fit.card.issuer) and card_type in (None, fit.card.card_type)
    ]
    if allowed:
        return _settled(allowed, market)
    return Identified(near=_near(index, name, bank, card_type, market))


def _is_wordy(query: str) -> bool:
    """Blank, or whole words such as "visa card". "a" may be the start of "Axis"."""
    return not query.strip() or bool({"visa", "card", "cards"} & set(typed_words(query)))


def _fits(
    index: NameIndex, text: str, *, prefixes: bool = False, most_unread: int = 0
) -> list[Fit]:
    typed = typed_words(text)
    if len(typed) > _MOST_WORDS:
        return []

    def fitting(words: list[str]) -> list[Fit]:
        guesses = index.guesses(words, prefixes=prefixes)
        return fits(index, guesses, 0, len(words), most_unread=most_unread)

    parted = index.split(typed)
    # Half a word may look like two whole ones.
    return fitting(parted) or (fitting(typed) if prefixes and parted != typed else [])


def _full(found: list[Fit]) -> list[Fit]:
    """A tier with no name must be the card's own."""
    return [fit for fit in found if fit.is_named or not fit.spare]


def _settled(full: list[Fit], market: str | None) -> Identified:
    best = [fit for fit in full if fit.order[:-1] == full[0].order[:-1]]
    best = [fit for fit in best if fit.card.market == market] or best
    # A whole name wins over its longer sisters, but not over another bank's card.
    banks = {fit.card.issuer for fit in best if fit.is_whole}
    best = [fit for fit in best if fit.is_whole or fit.card.issuer not in banks]
    if len(best) == 1 and best[0].is_sure:
        return Identified(card=best[0].card)
    return Identified(choices=_cards(best))


def _near(
    index: NameIndex, name: str, bank: str | None, card_type: CardType | None, market: str | None
) -> tuple[Card, ...]:
    """Cards that share its words, then those spelt somewhat like it, then its bank's."""
    typed = [word for word in typed_words(name) if word not in word_list("noise")][:_MOST_WORDS]
    # An Indian Bank card is nothing like an IndianOil one.
    if only_a_bank := known_issuers().exact(
        " ".join(w for w in typed if w not in (*CardType, *TIERS))
    ):
        return tuple(card for card in index.cards if card.issuer == only_a_bank)[:_MOST_NEAR]
    found = {fit.card: fit for fit in _fits(index, name, most_unread=_MOST_WORDS)}
    points: dict[Card, int] = {}
    for each in index.names if typed else ():
        card, spelt = each.card, "".join(each.needed)
        fit = found.get(card) or Fit(each)
        telling = len(fit.matched - TIERS - word_list("optional"))
        alike = not fit.matched and any(ratio(word, spelt) >= _ALIKE for word in typed)
        own_bank = fit.bank_said or card.issuer == bank
        if score := 4 * telling + 3 * own_bank + 2 * alike + len(fit.matched):
            own_type = fit.type_said or card.card_type == card_type
            score = 4 * (score + own_type) + 2 * (card.market == market) + fit.is_whole
            points[card] = max(score, points.get(card, 0))
    return tuple(sorted(points, key=lambda card: -points[card])[:_MOST_NEAR])


def _cards(found: Iterable[Fit]) -> tuple[Card, ...]:
    return tuple(fit.card for fit in found)
