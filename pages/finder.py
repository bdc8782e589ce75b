"""For cardholders: a short form, and the benefit most worth using."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agents.benefits.errors import NoBenefitsFoundError, UnsupportedBinError
from agents.hub import shared_hub
from pages.widgets import card_form, links
from pages.widgets.answer import show_answer
from pages.widgets.language import t
from pages.widgets.markup import html, plain, scroll_to
from pages.widgets.scenario_link import start_scenario
from pages.widgets.search import Search, current_search, forget_search, run_search
from pages.widgets.steps import agent_label
from pages.widgets.visit_catalogue import catalogue_in_use, visit_catalogue_notice
from services.errors import PayanError

_ASKING = "asking_about_card"


def show() -> None:
    start_scenario(links.FINDER, card_form.fill)
    html("hero")
    visit_catalogue_notice()
    card_form.main_form()
    # Both slots are there on every run. An answer that moved would be drawn twice for a moment.
    progress, question = st.empty(), st.container(key="question")
    if (request := card_form.take_submitted()) is not None:
        _search(request, progress)
    search = current_search()
    real_card = bool(search and search.request.get("card_tier"))
    if st.session_state.get(_ASKING) or real_card:
        with question:
            _ask_about_card(answered=real_card)
    if search:
        _show_result(search)
    if request is not None:
        _bring_into_view(search)


def _bring_into_view(search: Search | None) -> None:
    if search is None or st.session_state[_ASKING]:
        scroll_to(".st-key-question")
    elif search.answer.card_tier:
        scroll_to(".card-row")
    else:
        # No further than it takes, since the field to correct is above.
        scroll_to(".st-key-refusal", "nearest")


def _search(request: dict[str, object], progress: DeltaGenerator) -> None:
    if "card_number" not in request and "card_tier" not in request:
        forget_search()
        st.session_state[_ASKING] = True
        return
    with progress.status(t("Finding your benefits…"), expanded=True) as status:
        search = run_search(request, lambda step: status.write(f"✓ {agent_label(step.agent)}"))
    progress.empty()
    st.session_state[_ASKING] = isinstance(search.result.error, UnsupportedBinError)


def _ask_about_card(*, answered: bool) -> None:
    try:
        catalogue = catalogue_in_use(demo=False)
    except PayanError as error:
        st.error(plain(error.text))
        return
    title = t("Change the details of your card") if answered else t("Tell us about your card")
    with st.expander(title, expanded=not answered):
        if not answered:
            st.write(t("Digits cannot tell us which kind of Visa card it is, and we never guess."))
        card_form.card_question(catalogue)


def _show_result(search: Search) -> None:
    error = search.result.error
    if error is None or isinstance(error, NoBenefitsFoundError):
        show_answer(search)
    elif not isinstance(error, UnsupportedBinError):
        st.container(key="refusal").error(plain(error.text))
        html("disclaimers", disclaimers=shared_hub().finder.disclaimers)
