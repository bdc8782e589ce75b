"""A market's products as they stand for one profile: who qualifies, and how they compare."""

from collections import Counter

import streamlit as st

from agents.advisor.comparing import compare
from agents.advisor.matching import rank
from agents.advisor.parsing.request import Request
from agents.advisor.payloads import assessment_card, comparison_card
from agents.advisor.product import Product
from agents.advisor.profile import Profile
from agents.advisor.rules import assess
from pages.widgets.language import language, relabelled, shown, t
from pages.widgets.markup import html

_BEST_FEW = 3
_MOST_COMPARED = 5


def show_eligibility(products: list[Product], profile: Profile) -> None:
    assessments = assess(profile, rank(products, Request(), profile))
    cards = [assessment_card(assessment, language()) for assessment in assessments]
    html("advisor_eligibility", assessments=cards)


def show_comparison(products: list[Product], profile: Profile) -> None:
    # A choice made among other products, in another market or without the preference, lapses.
    scope = f"{products[0].market}_{profile.shariah_only}"
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    with right:
        chosen = _ask_products(products, scope)
    counts = Counter(product.type for product in products)
    kinds = {kind: shown(kind.label) for kind, count in counts.most_common() if count > 1}
    label = t("The best three of a kind")
    if chosen:
        # Left empty, or it would name a kind that the table does not show.
        left.selectbox(label, [], placeholder=t("Your own choice"), disabled=True)
    elif kind := left.selectbox(
        label,
        list(kinds),
        format_func=kinds.__getitem__,
        key=relabelled(f"advisor_kind_{scope}"),
        persist_state="session",
    ):
        chosen = rank(products, Request(types=(kind,)), profile)[:_BEST_FEW]
    if len(chosen) > 1:
        card = comparison_card(compare(chosen, profile), language())
        html("advisor_comparison", comparison=card, with_reason=True)
    else:
        st.info(t("Choose at least two products to compare."))


def _ask_products(products: list[Product], scope: str) -> list[Product]:
    by_id = {product.id: product for product in products}
    titles = {product.id: product.name_in(language()) for product in products}
    chosen = st.multiselect(
        t("Or choose the products"),
        list(by_id),
        format_func=titles.__getitem__,
        max_selections=_MOST_COMPARED,
        placeholder=t("Up to {count} products", count=_MOST_COMPARED),
        key=relabelled(f"advisor_chosen_{scope}"),
        persist_state="session",
    )
    return [by_id[product_id] for product_id in chosen]
