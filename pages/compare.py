"""For cardholders: two or three cards side by side, by name or by tier and bank."""

from collections.abc import Mapping, Sequence

import streamlit as st

from agents.hub import shared_hub
from pages.screens.compare import by_name, by_tier
from pages.widgets import links
from pages.widgets.language import relabelled, t
from pages.widgets.markup import html, plain, title
from pages.widgets.own_cards import known_cards
from pages.widgets.scenario_link import start_scenario
from pages.widgets.search import current_search
from pages.widgets.visit_catalogue import visit_catalogue, visit_catalogue_notice
from services.errors import PayanError

_MODE = "compare_mode"
_BY_NAME, _BY_TIER = "name", "tier"
_CARRIED = "compare_carried_card"


def show() -> None:
    title(t("Compare cards"), t("See what each card costs and what it gives, side by side."))
    visit_catalogue_notice()
    try:
        _start_from_search()
        start_scenario(links.COMPARE, _choose)
        if by_name.awaits_own_card():
            st.caption(t("Looking for your card in this browser…"))
            return
        if by_name.take_address():
            st.session_state[_MODE] = _BY_NAME
        built_in = not (visit_catalogue() or shared_hub().finder.catalogues.is_custom)
        if built_in and _mode() == _BY_NAME:
            by_name.show()
        else:
            by_name.keep_in_address([])
            by_tier.show(offer_demo=built_in)
    except PayanError as error:
        st.error(plain(error.text))
        html("disclaimers", disclaimers=shared_hub().finder.disclaimers)


def _mode() -> str | None:
    st.session_state.setdefault(_MODE, _BY_NAME)
    labels = {_BY_NAME: t("By name"), _BY_TIER: t("By tier and bank")}
    return st.segmented_control(
        t("Compare cards"),
        list(labels),
        format_func=labels.__getitem__,
        key=relabelled(_MODE),
        required=True,
        label_visibility="collapsed",
        persist_state="session",
    )


def _start_from_search() -> None:
    """Take the finder's card once, so that later choices here stand."""
    search = current_search()
    if not (search and (search.answer.card or search.answer.card_tier)):
        return
    card, own = search.answer.card, by_tier.searched_card(search)
    demo = search.answer.metadata.catalogue == "sample"
    if st.session_state.get(_CARRIED) == (card, own, demo):
        return
    by_tier.start_from(own, demo=demo)
    if card:
        by_name.choose([search.cards[card.id]])
    st.session_state.update({_MODE: _BY_NAME if card else _BY_TIER, _CARRIED: (card, own, demo)})


def _choose(cards: Sequence[Mapping[str, str]]) -> None:
    by_name.choose([known_cards()[card["card_id"]] for card in cards])
    st.session_state[_MODE] = _BY_NAME
