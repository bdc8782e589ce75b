"""Draws the finder's answer for a cardholder."""

from functools import partial

import streamlit as st

from agents.benefits.answer import Answer
from agents.benefits.exports import rounded_score
from agents.benefits.scoring import WEIGHTS
from agents.catalogue.vocabulary import CardType
from pages.screens.finder.card_question import guide_link, tier_label, unsaid_type
from pages.screens.finder.downloads import downloads
from pages.screens.finder.follow_ups import spend_editor, tier_question
from pages.screens.finder.spend_check import spend_check
from pages.widgets import links
from pages.widgets.card_pickers import NOT_LISTED
from pages.widgets.language import shown, t
from pages.widgets.markup import html
from pages.widgets.panels import panel
from pages.widgets.search import Search, await_rewording
from pages.widgets.steps import step_summary

CARDS_SHOWN = 6


def show_answer(search: Search) -> None:
    answer, top = search.answer, search.answer.recommended_benefit
    notices = [notice for notice in answer.notices if not top or notice != top.wording_note]
    names = _card_names(search)
    html("answer_head", answer=answer, names=names, digits=search.card, notices=notices)
    await_rewording(search)
    if answer.metadata.thin_coverage and not _is_own_card(search):
        guide_link()
    spend_editor(search)
    tier_question(search)
    spend_check(answer, search.result.spend_rules)
    _other_benefits(answer)
    if answer.ranked_benefits:
        downloads(search, " · ".join(names))
    st.page_link(links.page_at(links.COMPARE), label=t("Compare with another card"), icon="⚖️")

    if answer.left_out:
        left_out = partial(html, "left_out", entries=answer.left_out)
        panel(t("Left out, and why"), left_out, key="left_out", expanded=top is None)
    if answer.ranked_benefits:
        panel(t("How the benefits ranked"), partial(_ranking, answer), key="ranking")
    panel(t("How this answer was made"), partial(_steps, answer), key="steps")
    if listed := [*answer.ranked_benefits, *answer.may_apply, *answer.good_to_know]:
        panel(t("Sources"), partial(html, "sources", benefits=listed), key="sources")
    html("answer_foot", disclaimers=answer.disclaimers)


def preload_answer() -> None:
    """The browser fetches a widget's code on first meeting it. Let that be while people type."""
    with st.container(key="preload"):
        st.download_button("", bytes)
        st.page_link(links.page_at(links.COMPARE))


def _is_own_card(search: Search) -> bool:
    return search.answer.card is not None and search.answer.card.id in search.cards.own


def _card_names(search: Search) -> list[str]:
    """The card's name, or else its bank, and then its tier and type. Never its digits."""
    answer, request = search.answer, search.request
    name, card_type = request.get("issuer"), request.get("card_type")
    if answer.card:
        name, card_type = answer.card.name, unsaid_type(answer.card)
    elif answer.metadata.bin_validated:
        name = t("Demo card")
    names = [
        name if name != NOT_LISTED else None,
        answer.card_tier and tier_label(answer.card_tier),
        card_type and shown(CardType(str(card_type)).label),
        _is_own_card(search) and t("From your document"),
    ]
    return [str(each) for each in names if each]


def _other_benefits(answer: Answer) -> None:
    """All three lists are one element, since the browser pays for each element at every run."""
    top = answer.recommended_benefit
    lists = {
        heading: others
        for heading, benefits in (
            (t("More benefits on your card"), answer.ranked_benefits),
            (t("May apply: check with your bank"), answer.may_apply),
            (t("Good to know"), answer.good_to_know),
        )
        if (others := [each for each in benefits if not top or each.id != top.id])
    }
    if lists:
        html("benefit_lists", lists=lists, cards_shown=CARDS_SHOWN)


def _ranking(answer: Answer) -> None:
    factors = {
        "lifestyle": t("How often you would use it"),
        "location": t("Usable where you are"),
        "temporal": t("Usable now, with a recent source"),
        "monetary": t("Worth in a year, as a share of the card's best"),
    }
    html("ranking", answer=answer, factors=factors, weights=WEIGHTS, rounded=rounded_score)


def _steps(answer: Answer) -> None:
    step_summary(answer.trace)
    st.page_link(links.page_at(links.TRACE), label=t("See the full trace"), icon="🔍")
