"""A list of mandates, each as the bank has it now. Revoke asks first, as it cannot be undone."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from agents.hub import shared_hub
from pages.screens.chat import list_buttons
from pages.screens.chat.payload import FREQUENCIES, Card, card_html, day, rupees
from pages.screens.chat.visit import Visit
from pages.widgets.language import shown, t
from pages.widgets.markup import plain
from services.errors import PayanError


def listing(card: Card) -> None:
    visit = card.visit
    try:
        with visit.paying:
            mandates = [_as_it_stands(visit, each) for each in list_buttons.rows_to_draw(card)]
    except PayanError as error:
        st.warning(plain(error.text))
        return
    if not mandates:
        return
    with list_buttons.frame(card):
        for number, mandate in enumerate(mandates, start=1):
            key = list_buttons.row_key(card, mandate["id"])
            is_active = mandate["status"] == "active"
            with list_buttons.row(key):
                card_html("chat_mandate", number=number, mandate=mandate)
                if is_active:
                    label = list_buttons.label(t("Revoke"), _named(mandate))
                    st.button(label, key=f"{key}_revoke", on_click=_ask, args=(visit, key))
            if is_active and visit.revoking == key:
                _question(visit, key, mandate)
            list_buttons.show_refusal(visit, key)
        list_buttons.note_omitted(card)


def _as_it_stands(visit: Visit, stored: Mapping[str, Any]) -> Mapping[str, Any]:
    from agents.assistant.bank import UnknownMandateError  # The bank is slow to import.

    try:
        return vars(shared_hub().assistant.bank.mandate(visit.customer, stored["id"]))
    except UnknownMandateError:
        # The sandbox has been reset since.
        return {**stored, "status": "revoked"}


def _named(mandate: Mapping[str, Any]) -> str:
    """With its next day, since two mandates can pay one payee the same amount."""
    how_often = shown(FREQUENCIES[mandate["frequency"]])
    next_on = t("Next on {day}", day=day(mandate["next_due"]))
    return f"{mandate['payee']}, {rupees(mandate['amount'])}, {how_often}, {next_on}"


def _question(visit: Visit, key: str, mandate: Mapping[str, Any]) -> None:
    revoke = partial(shared_hub().assistant.bank.revoke_mandate, mandate_id=mandate["id"])
    card_html("chat_revoke_question", mandate=mandate)
    with st.container(horizontal=True):
        st.button(
            list_buttons.label(t("Yes, revoke"), _named(mandate)),
            key=f"{key}_yes",
            type="primary",
            on_click=list_buttons.act,
            args=(visit, key, revoke, f"{key}_row"),
        )
        keep = list_buttons.label(t("Keep it"), _named(mandate))
        st.button(keep, key=f"{key}_keep", on_click=_keep, args=(visit, key))


def _ask(visit: Visit, key: str) -> None:
    visit.revoking, visit.focus = key, f"{key}_keep"


def _keep(visit: Visit, key: str) -> None:
    visit.revoking, visit.focus = None, f"{key}_revoke"
