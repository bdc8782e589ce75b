"""For cardholders: the cards they hold, which to pay with, what each is worth and what is left."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from agents.hub import shared_hub
from pages.screens.wallet import cards, store
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain, title
from services.errors import PayanError
from services.language import Text, _

OPEN_TAB = "wallet_open_tab"
_TABS_WIDGET = "wallet_tabs"


@dataclass(frozen=True)
class Tab:
    label: Text
    show: Callable[[], None]


def _later(name: str) -> Callable[[], None]:
    from importlib import import_module, util

    module = f"pages.screens.wallet.{name}"
    return lambda: import_module(module).show() if util.find_spec(module) else None


TABS = {
    "pay": Tab(_("Which card?"), _later("pay")),
    "year": Tab(_("Worth its fee?"), _later("year")),
    "left": Tab(_("What is left?"), _later("left")),
}


def show() -> None:
    title(t("My wallet"))
    cards.show()
    if store.held():
        _tabs()
    html("disclaimers", disclaimers=shared_hub().wallet.disclaimers)


def _tabs() -> None:
    """Only the open one runs. Streamlit knows a tab by its label, which the language changes."""
    names = {shown(tab.label): name for name, tab in TABS.items()}
    st.session_state[_TABS_WIDGET] = shown(TABS[st.session_state.get(OPEN_TAB, "pay")].label)
    panels = st.tabs(list(names), key=_TABS_WIDGET, on_change=_switch, args=(names,))
    for panel, tab in zip(panels, TABS.values(), strict=True):
        if panel.open:
            with panel:
                _show_or_explain(tab)


def _switch(names: Mapping[str, str]) -> None:
    if name := names.get(st.session_state[_TABS_WIDGET]):
        st.session_state[OPEN_TAB] = name


def _show_or_explain(tab: Tab) -> None:
    try:
        tab.show()
    except PayanError as error:
        st.error(plain(error.text))
