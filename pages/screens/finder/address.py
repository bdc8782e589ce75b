"""The address bar holds the card's id, the context and the language, and nothing personal."""

import streamlit as st

from agents.catalogue.vocabulary import Lifestyle
from pages.screens.finder import form
from pages.widgets.language import LANGUAGE_PARAMETER, language
from pages.widgets.own_cards import known_cards, may_yet_arrive
from pages.widgets.search import Search, forget_search

_CARD = "card"
_CONTEXT = "context"
_WRITTEN = "address_written"
_BAD_LINK = "bad_link_card"


def follow_address() -> None:
    """Ask for the card that a link, a reload or the Back button names."""
    card_id, context = _in_address()
    if (card_id, context) == st.session_state.get(_WRITTEN, ("", "")):
        return
    if card := known_cards().get(_as_id(card_id)):
        form.fill(card_id=card.id, user_context=Lifestyle.named(context))
    # Moving between pages empties the address too, and that keeps the search.
    elif card_id or form.was_on_screen():
        forget_search()
        form.show_request({})
        st.session_state[_BAD_LINK] = _as_id(card_id)


def awaits_own_card() -> bool:
    return may_yet_arrive([_as_id(_in_address()[0])])


def card_of_bad_link() -> str:
    """The id that a link named and we lack, until the next search."""
    return str(st.session_state.get(_BAD_LINK, ""))


def write_address(search: Search | None) -> None:
    if search:
        st.session_state[_BAD_LINK] = ""
    wanted = {k: v for k, v in st.query_params.items() if k not in (_CARD, _CONTEXT)}
    if search and search.answer.card:
        context = str(search.request.get("user_context", ""))
        wanted |= {_CARD: search.answer.card.id} | ({_CONTEXT: context} if context else {})
        wanted[LANGUAGE_PARAMETER] = language().value
    # Each write is an entry in the browser's history.
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
    st.session_state[_WRITTEN] = _in_address()


def _as_id(given: str) -> str:
    return given.strip().casefold()


def _in_address() -> tuple[str, str]:
    return st.query_params.get(_CARD, ""), st.query_params.get(_CONTEXT, "")
