"""The confirmation card. Its PIN goes straight to the bank, and never into the conversation."""

import streamlit as st

from agents.hub import shared_hub
from pages.screens.chat.payload import Card, card_html
from pages.screens.chat.visit import Visit
from pages.widgets.language import t
from pages.widgets.markup import plain
from services import bounds
from services.errors import PayanError
from services.language import _


def confirmation(card: Card) -> None:
    """Shows the payment as the bank has it now, not as it was when the reply was written."""
    visit = card.visit
    try:
        with visit.paying:
            payment = shared_hub().assistant.bank.payment(visit.customer, card.data["payment_id"])
    except PayanError as error:
        st.warning(plain(error.text))
        return
    card_html("chat_payment", payment=payment, minutes=bounds.CONFIRMATION_MINUTES)
    if payment.status == "pending" and not card.superseded:
        _pin_form(visit, payment.id)


def _pin_form(visit: Visit, payment_id: str) -> None:
    """Each attempt has a new, empty field."""
    field = f"chat_pin_{payment_id}_{visit.attempt}"
    if refusal := visit.refusals.get(payment_id):
        st.error(plain(refusal))
    with (
        st.form(f"{field}_form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input(
            t("Your PIN"),
            key=field,
            type="password",
            max_chars=bounds.NAME_CHARS,
            autocomplete="off",
            width=150,
        )
        attempt = (visit, payment_id, field, visit.attempt)
        st.form_submit_button(t("Confirm"), type="primary", on_click=_confirm, args=attempt)
        st.form_submit_button(t("Cancel"), on_click=_cancel, args=(visit, payment_id))


def _confirm(visit: Visit, payment_id: str, field: str, attempt: int) -> None:
    pin = str(st.session_state.pop(field, "")).strip()
    with visit.paying:
        # A double click on a wrong PIN costs one try, not two.
        if attempt != visit.attempt:
            return
        visit.attempt += 1
        if not pin:
            visit.refusals = {payment_id: _("Type your PIN to confirm.")}
            return
        try:
            shared_hub().assistant.bank.confirm_payment(visit.customer, payment_id, pin)
        except PayanError as error:
            visit.refusals = {payment_id: error.text}


def _cancel(visit: Visit, payment_id: str) -> None:
    with visit.paying:
        visit.attempt += 1
        try:
            shared_hub().assistant.bank.cancel_payment(visit.customer, payment_id)
        except PayanError as error:
            visit.refusals = {payment_id: error.text}
