"""The cards that this visitor made from their own documents. They live in the wallet."""

from collections.abc import Iterable, Mapping

import streamlit as st

from agents.catalogue.cards.card import OWN_PREFIX, Card
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.wallet.own_cards import with_own_card, without_own_card
from pages.widgets import links, wallet_store
from pages.widgets.browser_storage import await_browser
from pages.widgets.language import t

_TO_OPEN = "card_to_open"
_KNOWN = "known_cards"


def own_cards() -> Mapping[str, Card]:
    return wallet_store.own().own_cards


def known_cards() -> KnownCards:
    """The same object until the visitor's own cards change."""
    known: KnownCards | None = st.session_state.get(_KNOWN)
    if known is None or known.own != own_cards():
        known = st.session_state[_KNOWN] = KnownCards(own_cards())
    return known


def marked(label: str, card_id: str) -> str:
    """A card's label in a list that may hold both ours and the visitor's."""
    return f"{label} · {t('From your document')}" if card_id in own_cards() else label


def may_yet_arrive(card_ids: Iterable[str]) -> bool:
    """Whether a link names an own card that the browser may be about to hand over."""
    return _lacks_own_card(card_ids) and await_browser()


def why_link_failed(card_ids: Iterable[str]) -> str:
    if _lacks_own_card(card_ids):
        return t(
            "This link is to a card that someone made from their own document, and it is not in "
            "this browser. Import the wallet file that holds it, or upload the document again."
        )
    return t("This link names a card that we do not know. Type your card's name.")


def _lacks_own_card(card_ids: Iterable[str]) -> bool:
    return any(each.startswith(OWN_PREFIX) and each not in known_cards() for each in card_ids)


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
