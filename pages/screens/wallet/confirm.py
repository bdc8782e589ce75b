"""Asks before something is lost, so that one stray tap costs nothing."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.language import t
from pages.widgets.markup import plain

_ASKING = "wallet_confirming"


def ask_button(label: str, *, key: str) -> None:
    """Opens the `confirmation` with the same key."""
    st.button(label, key=key, on_click=st.session_state.update, args=({_ASKING: key},))


def confirmation(question: str, yes: str, action: Callable[[], None], *, key: str) -> None:
    if st.session_state.get(_ASKING) != key:
        return
    with st.container(border=True, key="wallet_confirmation"):
        st.write(plain(question))
        with st.container(horizontal=True):
            st.button(yes, key=f"{key}_yes", type="primary", on_click=_do, args=(action,))
            st.button(t("No, keep it"), key=f"{key}_no", on_click=withdraw)


def withdraw() -> None:
    st.session_state.pop(_ASKING, None)


def _do(action: Callable[[], None]) -> None:
    withdraw()
    action()
