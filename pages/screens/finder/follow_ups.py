"""Ways to refine an answer. Each asks the answered request again, with one field changed."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial

import streamlit as st

from agents.catalogue.cards.card import CardSummary
from agents.catalogue.spending import categories
from agents.catalogue.vocabulary import Tier
from pages.screens.finder import form
from pages.screens.finder.card_question import tier_label
from pages.widgets.language import shown, t
from pages.widgets.markup import plain
from pages.widgets.panels import panel
from pages.widgets.search import Search
from services.text.words import words

_MOST_SPEND = 10_000_000


def spend_editor(search: Search) -> None:
    answer = search.answer
    if answer.metadata.monthly_spend and any(each.worth for each in answer.ranked_benefits):
        panel(t("Change what you spend"), partial(_amounts, search), key="spend_editor")


def tier_question(search: Search) -> None:
    """Stays once answered, so that a wrong tap can be undone."""
    card, given = search.answer.card, search.request.get("card_tier")
    if card and (search.answer.metadata.tier_would_add or given):
        label = t("Add Visa's own benefits (optional)")
        panel(label, partial(_tiers, search, card), key="tier_question", expanded=bool(given))


def _amounts(search: Search) -> None:
    metadata = search.answer.metadata
    # Keyed by the search, so that no amount outlives the answer that it was typed under.
    keys = {category: f"spend_{category}_{search.id}" for category in metadata.monthly_spend}
    with st.form("monthly_spend", border=False):
        st.caption(
            t("What you pay by card in a month, in {currency}.", currency=metadata.spend_currency)
        )
        with st.container(key="amounts"):
            for category, amount in metadata.monthly_spend.items():
                st.number_input(
                    plain(shown(categories()[category].label)),
                    min_value=0,
                    max_value=_MOST_SPEND,
                    value=round(Decimal(amount)),
                    key=keys[category],
                )
        submit = partial(st.form_submit_button, width="stretch", on_click=_use_spend)
        submit(t("Estimate again"), key="estimate", type="primary", args=(search, keys))
        if search.request.get("monthly_spend"):
            submit(t("Go back to typical amounts"), args=(search, {}))


def _tiers(search: Search, card: CardSummary) -> None:
    given, key = search.request.get("card_tier"), f"visa_tier_{search.id}"
    for tier in Tier:
        if tier.casefold() in words(card.name) and tier != card.tier:
            warning = t("“{word}” in this card's name does not tell its Visa tier.", word=tier)
            st.warning(warning)
    st.pills(
        t("What is printed beside the Visa logo?"),
        list(Tier),
        default=Tier(str(given)) if given else None,
        format_func=tier_label,
        key=key,
        on_change=_use_tier,
        args=(search, key),
    )
    st.caption(t("Not sure? Skip this. Your card's own benefits do not depend on it."))


def _use_spend(search: Search, keys: Mapping[str, str]) -> None:
    _ask_again(search, monthly_spend={name: st.session_state[key] for name, key in keys.items()})


def _use_tier(search: Search, key: str) -> None:
    _ask_again(search, card_tier=st.session_state[key])


def _ask_again(search: Search, **changes: object) -> None:
    form.fill(**(search.request | changes))
