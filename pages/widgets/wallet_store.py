"""The wallet of this visit: the person's own, or an example that stands in front of it."""

import streamlit as st

from agents.hub import shared_hub
from agents.wallet.contents import HeldCard, Wallet
from agents.wallet.planner import WalletPlanner
from pages.widgets.language import language

_OWN = "wallet"
_EXAMPLE = "wallet_example"


def current() -> Wallet:
    example: Wallet | None = st.session_state.get(_EXAMPLE)
    return example or own()


def planner() -> WalletPlanner:
    """It knows this wallet's own cards as well as ours."""
    return shared_hub().wallet.knowing(current().own_cards)


def held() -> list[HeldCard]:
    """The wallet's cards, but for any that the catalogue no longer has."""
    known = planner().cards()
    return [card for card in current().cards if card.id in known]


def change(**fields: object) -> None:
    """Replace fields of the wallet. Call it from a widget's callback."""
    changed = Wallet.model_validate(dict(current()) | fields)
    st.session_state[_EXAMPLE if is_example() else _OWN] = changed


def change_card(card_id: str, **fields: object) -> None:
    """Replace fields of one held card."""
    change(cards=[dict(card) | fields if card.id == card_id else card for card in current().cards])


def request(**fields: object) -> dict[str, object]:
    """A request about the cards held, in the page's language."""
    cards = [card.model_dump(mode="json") for card in held()]
    return {"cards": cards, "replies": current().replies, "language": language()} | fields


def own() -> Wallet:
    """The only one that is ever remembered or exported."""
    wallet: Wallet = st.session_state.setdefault(_OWN, Wallet())
    return wallet


def set_own(wallet: Wallet) -> None:
    st.session_state[_OWN] = wallet


def is_example() -> bool:
    return st.session_state.get(_EXAMPLE) is not None


def set_example(wallet: Wallet | None) -> None:
    """None goes back to the person's own."""
    st.session_state[_EXAMPLE] = wallet
