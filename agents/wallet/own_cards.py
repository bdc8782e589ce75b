"""Puts a card that a person made from a document into their wallet, and takes it out again."""

from agents.catalogue.cards.card import OWN_PREFIX, Card
from agents.wallet.contents import HeldCard, Wallet
from agents.wallet.wallet_file import as_stored, check_size
from services import bounds
from services.errors import TooLargeError
from services.language import _


class WalletFullError(TooLargeError):
    text = _(
        "A wallet holds up to {most} cards. Remove one to add another.", most=bounds.WALLET_CARDS
    )


def with_own_card(wallet: Wallet, card: Card) -> Wallet:
    """It takes the place of any card with its id, and keeps that one's ticks and settings."""
    cards = wallet.cards
    if all(held.id != card.id for held in cards):
        cards = (*cards, HeldCard(id=card.id))
    if len(cards) > bounds.WALLET_CARDS:
        raise WalletFullError
    own_cards = wallet.own_cards | {card.id: as_stored(card)}
    changed = wallet.model_copy(update={"cards": cards, "own_cards": own_cards})
    check_size(changed)
    return changed


def without_own_card(wallet: Wallet, card_id: str) -> Wallet:
    """If it stood in for one of ours, ours comes back with the same ticks and settings."""
    own_cards = {each: card for each, card in wallet.own_cards.items() if each != card_id}
    gone = card_id if card_id.startswith(OWN_PREFIX) else None
    cards = tuple(held for held in wallet.cards if held.id != gone)
    return wallet.model_copy(update={"cards": cards, "own_cards": own_cards})
