"""The confirmation card. Its PIN goes straight to the bank, and never into the conversation."""

import streamlit as st

from agents.hub import shared_hub
from pages.widgets.chat.card import Card, card_html
from pages.widgets.language import t
from pages.widgets.markup import plain
from services import limits
from services.errors import PayanError
from services.language import Text, _

_REFUSAL = "chat_refusal"


def confirmation(card: Card) -> None:
    """Shows the payment as the bank has it now, not as it was when the reply was written."""
    try:
        payment = shared_hub().assistant.bank.payment(card.visit.customer, card.data["payment_id"])
    except PayanError as error:
        st.warning(plain(error.text))
        return
    card_html("chat_payment", payment=payment, minutes=limits.CONFIRMATION_MINUTES)
    if card.superseded:
        return
    refused_id, refusal = st.session_state.get(_REFUSAL, (None, None))
    if refused_id == payment.id:
        st.error(plain(refusal))
    if payment.status == "pending":
        _pin_form(card, payment.id)


def _pin_form(card: Card, payment_id: str) -> None:
    field = f"chat_pin_{payment_id}"
    arguments = (card.visit.customer, payment_id, field)
    with (
        st.form(f"chat_confirm_{payment_id}", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input(t("Your PIN"), key=field, type="password", autocomplete="off", width=150)
        st.form_submit_button(t("Confirm"), type="primary", on_click=_confirm, args=arguments)
        st.form_submit_button(t("Cancel"), on_click=_cancel, args=arguments)


def _confirm(customer: str, payment_id: str, field: str) -> None:
    bank = shared_hub().assistant.bank
    pin = _take_pin(field)
    try:
        if pin:
            bank.confirm_payment(customer, payment_id, pin)
        # An empty field costs no try: the second half of a double click sends one.
        elif bank.payment(customer, payment_id).status == "pending":
            _refuse(payment_id, _("Type your PIN to confirm."))
    except PayanError as error:
        _refuse(payment_id, error.text)


def _cancel(customer: str, payment_id: str, field: str) -> None:
    _take_pin(field)
    try:
        shared_hub().assistant.bank.cancel_payment(customer, payment_id)
    except PayanError as error:
        _refuse(payment_id, error.text)


def _take_pin(field: str) -> str:
    """Begin an attempt, leaving neither the PIN nor the last refusal in the session."""
    pin = str(st.session_state.get(field, "")).strip()
    st.session_state[field] = ""
    st.session_state.pop(_REFUSAL, None)
    return pin


def _refuse(payment_id: str, reason: Text) -> None:
    st.session_state[_REFUSAL] = (payment_id, reason)
