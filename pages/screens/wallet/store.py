"""The wallet of this visit."""

import streamlit as st

from agents.wallet.contents import Wallet
from pages.widgets.language import language

_WALLET = "wallet"


def current() -> Wallet:
    wallet: Wallet = st.session_state.setdefault(_WALLET, Wallet())
    return wallet


def change(**fields: object) -> None:
    """Replace fields of the wallet. Call it from a widget's callback."""
    st.session_state[_WALLET] = Wallet.model_validate(dict(current()) | fields)


def change_card(card_id: str, **fields: object) -> None:
    """Replace fields of one held card."""
    change(cards=[dict(held) | fields if held.id == card_id else held for held in current().cards])


def request(**fields: object) -> dict[str, object]:
    """A request about the cards held, in the page's language."""
    wallet = current()
    cards = [held.model_dump(mode="json") for held in wallet.cards]
    return {"cards": cards, "replies": wallet.replies, "language": language()} | fields
