"""For cardholders: the cards they hold, which to pay with, what each is worth and what is left."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from agents.hub import shared_hub
from agents.wallet.contents import HeldCard, Wallet
from pages.screens.wallet import (
    adding,
    cards,
    confirm,
    keeping,
    left,
    pay,
    remembering,
    year,
)
from pages.widgets import links, wallet_store
from pages.widgets.browser_storage import catch_up
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain, title
from pages.widgets.scenario_link import start_scenario
from services.errors import PayanError
from services.language import Text, _

_OPEN_TAB = "wallet_open_tab"
_TABS_WIDGET = "wallet_tabs"


@dataclass(frozen=True)
class Tab:
    label: Text
    show: Callable[[], None]


TABS = {
    "pay": Tab(_("Which card?"), pay.show),
    "year": Tab(_("Worth its fee?"), year.show),
    "left": Tab(_("What is left?"), left.show),
}


def show() -> None:
    start_scenario(links.WALLET, _open_example)
    catch_up()
    title(t("My wallet"))
    # Each part keeps its place, so that one appearing does not reset those below it.
    with st.container(key="wallet_held"):
        if wallet_store.is_example():
            _example_notice()
        cards.show()
    remembering.show()
    with st.container():
        if wallet_store.held():
            _tabs()
    if not wallet_store.is_example():
        keeping.show(on_erase=_start_afresh)
    html("disclaimers", disclaimers=shared_hub().wallet.disclaimers)


def _open_example(card_ids: Sequence[str], purchase: str) -> None:
    wallet_store.set_example(Wallet(cards=tuple(HeldCard(id=each) for each in card_ids)))
    _start_afresh(purchase)


def _example_notice() -> None:
    with st.container(border=True, gap="xsmall", key="wallet_example_notice"):
        st.write(t("This is an example. Nothing that you do here changes your own wallet."))
        st.button(t("Go to my own wallet"), on_click=_close_example)


def _close_example() -> None:
    wallet_store.set_example(None)
    _start_afresh()


def _start_afresh(purchase: str = "") -> None:
    """Drop what was being typed or asked about another wallet."""
    adding.clear()
    confirm.withdraw()
    pay.start_with(purchase)
    st.session_state[_OPEN_TAB] = "pay"


def _tabs() -> None:
    """Only the open one runs. Streamlit knows a tab by its label, which the language changes."""
    names = {shown(tab.label): name for name, tab in TABS.items()}
    st.session_state[_TABS_WIDGET] = shown(TABS[st.session_state.get(_OPEN_TAB, "pay")].label)
    panels = st.tabs(list(names), key=_TABS_WIDGET, on_change=_switch, args=(names,))
    for panel, tab in zip(panels, TABS.values(), strict=True):
        if panel.open:
            with panel:
                _show_or_explain(tab)


def _switch(names: Mapping[str, str]) -> None:
    if name := names.get(st.session_state[_TABS_WIDGET]):
        st.session_state[_OPEN_TAB] = name


def _show_or_explain(tab: Tab) -> None:
    try:
        tab.show()
    except PayanError as error:
        st.error(plain(error.text))
