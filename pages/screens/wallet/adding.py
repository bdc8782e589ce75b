"""Adding a card to the wallet by its name."""

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.search import Identified
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.wallet.contents import HeldCard
from pages.widgets import wallet_store
from pages.widgets.browser_storage import browser_copy
from pages.widgets.card_field import read_card_field
from pages.widgets.language import t
from pages.widgets.markup import plain
from pages.widgets.own_cards import known_cards, marked
from pages.widgets.search import current_search
from services import bounds
from services.language import Text, _
from services.safety.card_numbers import contains_card_number

_NAME = "wallet_card_name"
_ASKED = "wallet_card_asked"
"""The name that did not settle on one card, and what was found for it."""
_NOTICE = "wallet_card_notice"
_OFFERED = "wallet_card_offered"
_MOST_CHOICES = 8


def show() -> None:
    with st.container(key="wallet_add"):
        if _is_full():
            most = bounds.WALLET_CARDS
            st.caption(
                t("A wallet holds up to {most} cards. Remove one to add another.", most=most)
            )
            return
        _form()
        if notice := st.session_state.get(_NOTICE):
            st.warning(plain(notice))
        if asked := st.session_state.get(_ASKED):
            _ask_which(*asked)
        else:
            _offer_searched_card()


def clear() -> None:
    for key in (_ASKED, _NOTICE):
        st.session_state.pop(key, None)


def _is_full() -> bool:
    return len(wallet_store.current().cards) >= bounds.WALLET_CARDS


def _is_held(card: Card) -> bool:
    return any(held.id == card.id for held in wallet_store.current().cards)


def _form() -> None:
    with (
        st.form("wallet_add_form", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input(
            t("Add a card by its name"),
            key=_NAME,
            placeholder=t("Such as {card}", card="SBI Cashback"),
            max_chars=bounds.NAME_CHARS,
            autocomplete="off",
        )
        st.form_submit_button(
            t("Add"), type="secondary" if wallet_store.held() else "primary", on_click=_submit
        )


def _submit() -> None:
    clear()
    typed, st.session_state[_NAME] = st.session_state[_NAME].strip(), ""
    if contains_card_number(typed):
        _notify(_("That looks like a card number, so it was discarded. Type the name."))
    elif not (name := read_card_field(typed).get("card_name")):
        _notify(_("Type the card's name, such as SBI Cashback. No digits are needed."))
    elif (found := _identify(typed, name)).card:
        _add(found.card)
    else:
        st.session_state[_ASKED] = (name, found)


def _identify(typed: str, name: str) -> Identified:
    """A card's full name is never in doubt. The last card's country settles a tie."""
    cards, held = KnownCards() if wallet_store.is_example() else known_cards(), wallet_store.held()
    if in_full := cards.named_in_full(typed):
        return Identified(in_full)
    return cards.identify(name, market=cards[held[-1].id].market if held else "IN")


def _add(card: Card) -> None:
    clear()
    if _is_held(card):
        _notify(_("{card} is already in your wallet.", card=card.name))
    elif not _is_full():
        wallet_store.change(cards=[*wallet_store.current().cards, HeldCard(id=card.id)])
        browser_copy().no_room.clear()


def _notify(notice: Text) -> None:
    st.session_state[_NOTICE] = notice


def _ask_which(name: str, found: Identified) -> None:
    with st.container(border=True, key="wallet_card_choices"):
        if found.choices:
            st.write(plain(t("Which card do you mean by “{name}”?", name=name)))
        else:
            st.write(plain(t("We do not know a card called “{name}”.", name=name)))
            if found.near:
                st.caption(t("Is it one of these?"))
        cards = found.choices or found.near
        for card in cards[:_MOST_CHOICES]:
            key = f"wallet_choice_{card.id}"
            label = plain(marked(card.name, card.id))
            st.button(label, key=key, width="stretch", on_click=_add, args=(card,))
        if len(cards) > _MOST_CHOICES:
            st.caption(t("More cards fit. Type more of the name to see them."))
        if cards:
            st.button(t("None of these"), key="wallet_no_choice", type="tertiary", on_click=clear)


def _offer_searched_card() -> None:
    """The card last looked up in the finder, until it has once been in the wallet."""
    search = current_search()
    if wallet_store.is_example() or not (search and search.answer.card):
        return
    card = wallet_store.planner().cards()[search.answer.card.id]
    if _is_held(card):
        st.session_state[_OFFERED] = card.id
    elif st.session_state.get(_OFFERED) != card.id:
        label = plain(t("Add {card}, which you looked up", card=card.name))
        st.button(label, key="wallet_add_searched", on_click=_add, args=(card,))
