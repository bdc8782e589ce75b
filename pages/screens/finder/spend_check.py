"""Lets a person hold their spend against a benefit's spend rule."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from agents.benefits.answer import Answer, Benefit
from agents.catalogue.spend_rule import SpendRule, UnreadableSpendError, check_spend
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.panels import panel
from services import bounds
from services.safety.card_numbers import contains_card_number

_TYPED = "spend"
_CHECKED = "benefit_checked"


def spend_check(answer: Answer, rules: Mapping[str, SpendRule]) -> None:
    listed: list[Benefit] = [*answer.ranked_benefits, *answer.may_apply]
    benefits = {benefit.id: benefit for benefit in listed if benefit.id in rules}
    if benefits:
        panel(t("Have you spent enough?"), partial(_ask, benefits, rules), key="spent_enough")


@st.fragment
def _ask(benefits: Mapping[str, Benefit], rules: Mapping[str, SpendRule]) -> None:
    chosen = st.selectbox(t("Benefit"), benefits, format_func=lambda id_: benefits[id_].title)
    benefit, rule = benefits[chosen], rules[chosen]
    html("spend_rule", benefit=benefit)
    with st.form("spend_check", border=False):
        typed = st.text_input(
            t("Your spend that counts for this rule, in {currency}", currency=rule.currency),
            key=_TYPED,
            max_chars=bounds.CARD_CHARS,
            autocomplete="off",
        )
        pressed = st.form_submit_button(t("Check my spend"), on_click=_check, args=(chosen,))
    if pressed or (typed and st.session_state.get(_CHECKED) == chosen):
        _show_verdict(typed, rule)
    st.caption(t("The amount is not saved."))


def _check(benefit_id: str) -> None:
    if contains_card_number(st.session_state[_TYPED]):
        st.session_state[_TYPED] = ""
    st.session_state[_CHECKED] = benefit_id


def _show_verdict(typed: str, rule: SpendRule) -> None:
    try:
        check = check_spend(typed, rule)
    except UnreadableSpendError as error:
        st.error(plain(error.text))
        return
    message = " ".join(plain(text) for text in (check.verdict, check.conversion) if text)
    (st.success if check.met else st.warning)(message)
