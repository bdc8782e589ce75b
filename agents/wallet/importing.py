"""Adds an exported wallet to the one that is open, which loses nothing by it."""

from dataclasses import dataclass

from agents.wallet.contents import Wallet
from agents.wallet.merge import add_to
from agents.wallet.wallet_file import Reading, check_size, read_wallet


@dataclass(frozen=True)
class Imported:
    wallet: Wallet
    added: list[str]
    """The ids of the cards that are new to it, or whose facts from a document are."""
    no_room: list[str]
    clashed: bool
    """Whether the file had another value for something that the wallet already held."""
    reading: Reading


def import_wallet(wallet: Wallet, data: bytes) -> Imported:
    reading = read_wallet(data)
    joined, no_room = add_to(wallet, reading.wallet)
    check_size(joined)
    new_cards = [card.id for card in joined.cards[len(wallet.cards) :]]
    new_own = [each for each in joined.own_cards if each not in wallet.own_cards]
    return Imported(
        joined,
        added=list(dict.fromkeys([*new_cards, *new_own])),
        no_room=[*no_room, *reading.no_room],
        clashed=_clashes(wallet, reading.wallet),
        reading=reading,
    )


def _clashes(mine: Wallet, other: Wallet) -> bool:
    """Whether it matters which of the two stands."""
    both = {card.id for card in mine.cards} & {card.id for card in other.cards}

    def shared(wallet: Wallet) -> Wallet:
        cards = sorted((card for card in wallet.cards if card.id in both), key=lambda c: c.id)
        return wallet.model_copy(update={"cards": tuple(cards)})

    return add_to(shared(mine), shared(other)) != add_to(shared(other), shared(mine))
