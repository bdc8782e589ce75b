"""Saves the confirmed card to the wallet, and offers its benefits and its file."""

from functools import partial

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.own_cards.card_file import card_file_name, card_file_text
from pages.screens.guide.making import CardMaking
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.own_cards import keep_own_card, open_in_finder, own_cards
from services.errors import PayanError


def wait(reason: str) -> None:
    st.caption(reason)
    st.button(t("Save my card"), type="primary", disabled=True)


def show(making: CardMaking, card: Card) -> None:
    earlier = own_cards().get(card.id)
    if earlier == card:
        _saved(card)
        return
    said = [t("Facts that you kept: {count}.", count=len(making.kept))]
    if unchecked := sum(not review.verdict for review in making.under_review):
        said.append(t("Not checked, and so left out: {count}.", count=unchecked))
    if earlier:
        said.append(t("Saving replaces the version of this card that you saved before."))
    st.caption(" ".join(said))
    if st.button(t("Save my card"), type="primary"):
        try:
            keep_own_card(card)
        except PayanError as error:
            st.error(plain(error.text))
        else:
            st.rerun()


def _saved(card: Card) -> None:
    html("guide_saved", card=card)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(t("See its benefits"), type="primary"):
            open_in_finder(card.id)
        st.download_button(
            t("Download the card file"),
            partial(card_file_text, card),
            card_file_name(card),
            "application/toml",
            on_click="ignore",
        )
        st.page_link(links.page_at(links.WALLET), label=t("My wallet"))
