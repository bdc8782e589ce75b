"""For those who prefer a form to the chat: eligibility, a comparison and the calculators."""

import streamlit as st

from agents.advisor.product import CURRENCIES
from agents.advisor.profile import Profile
from agents.advisor.rules import permitted
from agents.hub import shared_hub
from pages.screens.advisor.calculators import show_calculators
from pages.screens.advisor.form import ask_market, ask_profile, fill_profile
from pages.screens.advisor.products import show_comparison, show_eligibility
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import html, plain, title
from pages.widgets.scenario_link import start_scenario
from pages.widgets.scrolling import scroll_to
from services.errors import PayanError

_VIEW = "advisor_view"


def show() -> None:
    start_scenario(links.ADVISOR, _assess)
    title(t("Product advisor"), t("Which accounts, cards and loans fit you, and why."))
    html("advisor_notice", fictional=shared_hub().settings.products is None)
    market = ask_market()
    profile, submitted = ask_profile(CURRENCIES[market])
    if submitted or _VIEW not in st.session_state:
        st.session_state[_VIEW] = "eligibility"
    view = _ask_view()
    if view == "calculators":
        show_calculators(CURRENCIES[market])
    elif profile is not None:
        _show_products(view, market, profile)
        if submitted:
            scroll_to(f".st-key-{_VIEW}")


def _assess(**answers: object) -> None:
    fill_profile(answers)
    st.session_state[_VIEW] = "eligibility"


def _ask_view() -> str:
    views = {
        "eligibility": t("Eligibility"),
        "comparison": t("Comparison"),
        "calculators": t("Calculators"),
    }
    view = st.segmented_control(
        t("Product advisor"),
        list(views),
        format_func=views.__getitem__,
        required=True,
        key=_VIEW,
        persist_state="session",
        label_visibility="collapsed",
        width="stretch",
    )
    return str(view)


def _show_products(view: str, market: str, profile: Profile) -> None:
    if view == "eligibility" and profile == Profile():
        st.info(t("Fill in the form to see which products you may qualify for, and why."))
        return
    try:
        with st.spinner(t("Loading the products…")):
            catalogue = shared_hub().assistant.advisor.products
            products = permitted(catalogue.of(market), profile.shariah_only)
    except PayanError as error:
        st.error(plain(error.text))
        return
    if catalogue.faults:
        st.warning(t("Some rows of the products file could not be read and are left out."))
    if not products:
        st.info(t("No product in this market matches your choices."))
    elif view == "comparison":
        show_comparison(products, profile)
    else:
        show_eligibility(products, profile)
