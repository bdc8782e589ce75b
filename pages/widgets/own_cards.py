"""The cards that this visitor made from their own documents. They live in the wallet."""

from collections.abc import Mapping

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.wallet.own_cards import with_own_card, without_own_card
from pages.widgets import links, wallet_store

_TO_OPEN = "card_to_open"


def own_cards() -> Mapping[str, Card]:
    return wallet_store.own().own_cards


def keep_own_card(card: Card) -> None:
    """Add it to the wallet, or replace the card with its id. Raises a PayanError past a limit.

    The browser's copy follows at the end of the next run of the whole page.
    """
    wallet_store.set_own(with_own_card(wallet_store.own(), card))
    wallet_store.set_example(None)


def forget_own_card(card_id: str) -> None:
    wallet_store.set_own(without_own_card(wallet_store.own(), card_id))


def open_in_finder(card_id: str) -> None:
    """Go to the card's ranked answer. Call it from the page's body, not from a callback."""
    st.session_state[_TO_OPEN] = card_id
    st.switch_page(links.page_at(links.FINDER))


def take_card_to_open() -> str | None:
    card_id: str | None = st.session_state.pop(_TO_OPEN, None)
    return card_id
