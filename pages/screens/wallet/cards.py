"""The cards that the person holds."""

import streamlit as st

from agents.catalogue.cards.search import identify
from agents.wallet.contents import HeldCard
from pages.screens.wallet import store
from pages.widgets.language import t
from pages.widgets.markup import html

_NAME = "wallet_card_name"


def show() -> None:
    with st.container(key="wallet_add"), st.form("wallet_add_form", clear_on_submit=True):
        st.text_input(t("Add a card"), key=_NAME)
        st.form_submit_button(t("Add"), on_click=_add)
    html("wallet_cards", names=[held.id for held in store.held()])


def _add() -> None:
    if card := identify(st.session_state[_NAME], market="IN").card:
        store.change(cards=[*store.current().cards, HeldCard(id=card.id)])
