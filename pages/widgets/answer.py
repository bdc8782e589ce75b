"""Draws the finder's answer for a cardholder."""

from collections.abc import Sequence

import streamlit as st

from agents.benefits.answer import Answer, Benefit
from agents.benefits.scoring import WEIGHTS
from pages.widgets import links
from pages.widgets.card_pickers import NOT_LISTED, card_label
from pages.widgets.downloads import downloads
from pages.widgets.language import t
from pages.widgets.markup import html
from pages.widgets.search import Search, await_rewording
from pages.widgets.spend_check import spend_check
from pages.widgets.steps import step_summary

CARDS_SHOWN = 6


def show_answer(search: Search) -> None:
    answer, top = search.answer, search.answer.recommended_benefit
    notices = [notice for notice in answer.notices if not top or notice != top.wording_note]
    html("card", answer=answer, card=search.card, bank=_bank(search), notices=notices)
    if answer.metadata.thin_coverage:
        label = t("Have your bank's guide? Upload it and ask")
        st.page_link(links.page_at(links.GUIDE), label=label, icon="📄")
    html("recommendation", answer=answer)
    await_rewording(search)
    spend_check(answer, search.result.spend_rules)
    others = answer.ranked_benefits[1:]
    _benefit_cards(t("More benefits on your card"), others)
    _benefit_cards(t("May apply: check with your bank"), answer.may_apply)
    _benefit_cards(t("Good to know"), answer.good_to_know)
    if top:
        downloads(answer, card_label(search.request | {"card_tier": answer.card_tier}))
    st.page_link(links.page_at(links.COMPARE), label=t("Compare with another card"), icon="⚖️")

    if answer.left_out:
        with st.expander(t("Left out, and why"), expanded=top is None):
            html("left_out", entries=answer.left_out)
    if top:
        with st.expander(t("How the benefits ranked")):
            _ranking(answer)
    with st.expander(t("How this answer was made")):
        step_summary(answer.trace)
        st.page_link(links.page_at(links.TRACE), label=t("See the full trace"), icon="🔍")
    if listed := [*answer.ranked_benefits, *answer.may_apply, *answer.good_to_know]:
        with st.expander(t("Sources")):
            html("sources", benefits=listed)
    with st.expander(t("Disclaimers"), expanded=True):
        html("disclaimers", disclaimers=answer.disclaimers)


def _bank(search: Search) -> object:
    if search.answer.metadata.bin_validated:
        return t("Demo card")
    issuer = search.request.get("issuer", NOT_LISTED)
    return "" if issuer == NOT_LISTED else issuer


def _benefit_cards(heading: str, benefits: Sequence[Benefit]) -> None:
    if benefits:
        first, rest = benefits[:CARDS_SHOWN], benefits[CARDS_SHOWN:]
        html("benefit_list", heading=heading, first=first, rest=rest)


def _ranking(answer: Answer) -> None:
    import pandas as pd  # Slow to import, and not needed for the first paint.

    factors = {
        "lifestyle": t("Suits you"),
        "location": t("Near you"),
        "temporal": t("Time left"),
        "monetary": t("Money saved"),
    }
    html("ranking", answer=answer, factors=factors, weights=WEIGHTS)
    points = pd.DataFrame(
        {
            "benefit": f"{place}. {benefit.title}",
            "factor": label,
            "order": order,
            "points": round(getattr(benefit.scores, name) * WEIGHTS[name], 3),
        }
        for place, benefit in enumerate(answer.ranked_benefits, 1)
        for order, (name, label) in enumerate(factors.items())
    )
    names = {"title": None, "labelLimit": {"expr": "containerSize()[0] * 0.38"}}
    legend = {"orient": "bottom", "columns": 2}
    encoding = {
        "y": {"field": "benefit", "type": "nominal", "sort": None, "axis": names},
        "x": {"field": "points", "type": "quantitative", "title": t("Score")},
        "color": {"field": "factor", "sort": None, "title": None, "legend": legend},
        "order": {"field": "order"},
    }
    st.vega_lite_chart(points, {"mark": "bar", "encoding": encoding, "height": {"step": 26}})
