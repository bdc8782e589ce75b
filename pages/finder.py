"""For cardholders: a short form, and the benefit most worth using."""

import streamlit as st

from agents.benefits.errors import NoBenefitsFoundError
from agents.hub import shared_hub
from pages.screens.finder import address, form
from pages.screens.finder.answer import preload_answer, show_answer
from pages.screens.finder.card_question import (
    UNSETTLED,
    ask_for_a_card,
    card_question,
    offer_own_cards,
)
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.own_cards import take_card_to_open, why_link_failed
from pages.widgets.panels import empty_closed_panels
from pages.widgets.scenario_link import start_scenario
from pages.widgets.scrolling import scroll_to
from pages.widgets.search import Search, current_search, forget_search, run_search
from pages.widgets.visit_catalogue import visit_catalogue_notice

_NAMES_A_CARD = {"card_id", "card_name", "card_number", "card_tier"}
_ASKING = "asking_for_a_card"


def show() -> None:
    start_scenario(links.FINDER, form.fill)
    if card_id := take_card_to_open():
        form.fill(card_id=card_id)
    waiting = not form.is_submitted() and address.awaits_own_card()
    if not (waiting or form.is_submitted()):
        address.follow_address()
    request = form.take_submitted()
    arriving = not form.was_on_screen()
    if request is None and arriving and (search := current_search()):
        # Another page may have searched meanwhile.
        form.show_request(search.request)

    html("hero")
    visit_catalogue_notice()
    # Every slot is there on every run. A form or an answer that moved would be drawn twice.
    with st.container(key="bad_link"):
        if waiting:
            st.caption(t("Looking for your card in this browser…"))
        elif request is None and (lacking := address.card_of_bad_link()):
            st.warning(why_link_failed([lacking]))
    question = form.draw()
    if request is not None:
        _search(request)
    search = current_search()
    if not waiting:
        address.write_address(search)
    with question:
        offer_own_cards(search)
        if search:
            card_question(search)
        elif st.session_state.get(_ASKING):
            ask_for_a_card()
    if search:
        _show_result(search)
    else:
        preload_answer()
    if request is not None:
        _bring_into_view(search, arriving=arriving)


def _search(request: dict[str, object]) -> None:
    st.session_state[_ASKING] = _NAMES_A_CARD.isdisjoint(request)
    if st.session_state[_ASKING]:
        forget_search()
        return
    empty_closed_panels()
    # A spinner shows only if the wait is long. st.status would sleep for 50 ms at each update.
    with st.spinner(t("Finding your benefits…")):
        run_search(request)


def _show_result(search: Search) -> None:
    error = search.result.error
    if error is None or isinstance(error, NoBenefitsFoundError):
        show_answer(search)
    elif not isinstance(error, UNSETTLED):
        st.container(key="refusal").error(plain(error.text))
        html("disclaimers", disclaimers=shared_hub().finder.disclaimers)


def _bring_into_view(search: Search | None, *, arriving: bool) -> None:
    if search is None or isinstance(search.result.error, UNSETTLED):
        scroll_to(".st-key-card")
    elif search.result.error is None or isinstance(search.result.error, NoBenefitsFoundError):
        # A form that is still loading grows, and a smooth scroll would stop short.
        scroll_to(".card-row", smooth=not arriving)
    else:
        # No further than it takes, since the field to correct is above.
        scroll_to(".st-key-refusal", "nearest")
