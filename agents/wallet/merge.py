"""Joins two wallets card by card and key by key, so that neither's changes are lost."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from agents.wallet.contents import HeldCard, Wallet
from services import bounds

_ABSENT: Any = object()


class Merged(NamedTuple):
    wallet: Wallet
    no_room: list[str]
    """The ids of the cards that did not fit."""


def merge(base: Wallet, mine: Wallet, theirs: Wallet) -> Merged:
    """Make in `theirs` the changes that led from `base` to `mine`. In a clash, mine stands."""
    return _wallet(base, mine, theirs, order=(*theirs.cards, *mine.cards))


def add_to(mine: Wallet, other: Wallet) -> Merged:
    """Add what only `other` has. Everything in `mine` stays as it is."""
    return _wallet(Wallet(), mine, other, order=(*mine.cards, *other.cards))


def join_cards(mine: HeldCard, other: HeldCard) -> HeldCard:
    """Two entries for one card, as one. In a clash, mine stands."""
    joined: HeldCard = _merged(_ABSENT, mine, other)
    return joined


def _wallet(base: Wallet, mine: Wallet, theirs: Wallet, order: Iterable[HeldCard]) -> Merged:
    fields = _by_key(*map(_fields, (base, mine, theirs)))
    held, own = fields.pop("cards"), fields.pop("own_cards")
    # A card and the person's facts for it go together: a change to either keeps both.
    cards = {
        card.id: held.get(card.id, card) for card in order if card.id in held or card.id in own
    }
    kept = tuple(cards.values())[: bounds.WALLET_CARDS]
    for one, other in ((mine, theirs), (theirs, mine)):
        removed = one.own_cards.keys() - {card.id for card in other.cards}
        own |= {each: one.own_cards[each] for each in removed}
    own_cards = {card.id: own[card.id] for card in kept if card.id in own}
    wallet = Wallet(cards=kept, own_cards=own_cards, **fields)
    return Merged(wallet, list(cards)[bounds.WALLET_CARDS :])


def _fields(wallet: Wallet) -> dict[str, Any]:
    return dict(wallet) | {"cards": {card.id: card for card in wallet.cards}}


def _by_key(
    base: Mapping[str, Any], mine: Mapping[str, Any], theirs: Mapping[str, Any]
) -> dict[str, Any]:
    values = {
        key: _merged(*(side.get(key, _ABSENT) for side in (base, mine, theirs)))
        for key in {**theirs, **mine}
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    if mine == base:
        return theirs
    if theirs == base:
        return mine
    # What one side removed while the other changed it is kept: it can be removed again.
    if mine is _ABSENT:
        return theirs
    if isinstance(mine, HeldCard) and isinstance(theirs, HeldCard):
        before = HeldCard(id=mine.id) if base is _ABSENT else base
        return HeldCard(**_by_key(dict(before), dict(mine), dict(theirs)))
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return _by_key({} if base is _ABSENT else base, mine, theirs)
    return mine
