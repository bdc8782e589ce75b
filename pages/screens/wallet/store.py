"""The wallet of this visit."""

import streamlit as st

from agents.hub import shared_hub
from agents.wallet.contents import HeldCard, Wallet
from pages.widgets.language import language

_WALLET = "wallet"


def current() -> Wallet:
    wallet: Wallet = st.session_state.setdefault(_WALLET, Wallet())
    return wallet


def held() -> list[HeldCard]:
    """The wallet's cards, but for any that the catalogue no longer has."""
    known = shared_hub().wallet.cards()
    return [card for card in current().cards if card.id in known]


def change(**fields: object) -> None:
    """Replace fields of the wallet. Call it from a widget's callback."""
    st.session_state[_WALLET] = Wallet.model_validate(dict(current()) | fields)


def change_card(card_id: str, **fields: object) -> None:
    """Replace fields of one held card."""
    change(cards=[dict(card) | fields if card.id == card_id else card for card in current().cards])


def request(**fields: object) -> dict[str, object]:
    """A request about the cards held, in the page's language."""
    cards = [card.model_dump(mode="json") for card in held()]
    return {"cards": cards, "replies": current().replies, "language": language()} | fields
