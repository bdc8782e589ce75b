"""Cards that inform or offer a choice. Whatever states a fact shows where it comes from."""

import streamlit as st

from agents.benefits.answer import Answer
from pages.screens.chat.payload import Card
from pages.widgets.language import t
from pages.widgets.markup import html, plain

_BENEFITS_SHOWN = 2


def choice(card: Card) -> None:
    """An answer to an earlier question would be read as an answer to the latest one."""
    if card.newest:
        with st.container(horizontal=True):
            for place in range(len(card.data["options"])):
                _option_button(card, place)


def selection(card: Card) -> None:
    with st.container(horizontal=True, key=f"{card.key}_selection"):
        for place, option in enumerate(card.data["options"]):
            with st.container(border=True, gap="xxsmall"):
                _option_button(card, place)
                st.caption(plain(option["summary"]))


def product(card: Card) -> None:
    html("chat_product", product=card.data)


def support(card: Card) -> None:
    html("chat_support", guide=card.data)


def passages(card: Card) -> None:
    html("chat_passages", passages=card.data["passages"])


def card_benefits(card: Card) -> None:
    answer = Answer.model_validate(card.data["answer"])
    for benefit in (answer.recommended_benefit, *answer.ranked_benefits, *answer.may_apply):
        # An answer that an earlier release saved has only the description.
        if benefit and "detail" not in benefit.model_fields_set:
            benefit.detail = benefit.description
    if top := answer.recommended_benefit:
        # The reply's own text has told the benefit.
        html("chat_benefit_source", benefit=top)
    if others := answer.ranked_benefits[1:] or answer.may_apply:
        sure = len(answer.ranked_benefits) > 1
        heading = t("More benefits on your card") if sure else t("May apply: check with your bank")
        first, rest = others[:_BENEFITS_SHOWN], others[_BENEFITS_SHOWN:]
        html("benefit_list", heading=heading, first=first, rest=rest)
    html("disclaimers", disclaimers=[*answer.notices, *answer.disclaimers])


def _option_button(card: Card, place: int) -> None:
    option = card.data["options"][place]
    st.button(
        plain(option["label"]),
        key=f"{card.key}_option_{place}_{card.ending}",
        on_click=card.visit.queue,
        args=(option["message"], card.ending),
        wrap=True,
    )


def eligibility(card: Card) -> None:
    html("advisor_eligibility", assessments=card.data["assessments"])


def products(card: Card) -> None:
    html("advisor_products", products=card.data["products"])


def comparison(card: Card) -> None:
    """The reply's own text gives the reason."""
    html("advisor_comparison", comparison=card.data, with_reason=False)
