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
    visit, bank = card.visit, shared_hub().assistant.bank
    try:
        with visit.paying:
            customer = visit.customer
            payment = bank.payment(customer, card.data["payment_id"])
            lock = bank.pin_lock(customer) if payment.status == "pending" else None
            mandate = bank.mandate_status(customer, payment.id) if payment.frequency else None
            replaced = bank.mandate(customer, payment.replaces) if payment.replaces else None
    except PayanError as error:
        st.warning(plain(error.text))
        return
    ended = None if mandate == "active" else mandate
    is_void = payment.status == "pending" and replaced is not None and replaced.status != "active"
    schedule = payment.schedule
    card_html(
        "chat_payment",
        payment=payment,
        status="void" if is_void else "locked" if lock else ended or payment.status,
        lock=lock,
        count=sum(1 for _day in schedule.days()) if schedule and schedule.last else None,
        replaced=replaced,
        starts_today=payment.first_due == bank.today(),
        minutes=bounds.CONFIRMATION_MINUTES,
    )
    if payment.status != "pending":
        return
    if lock or is_void:
        _without_pin(visit, payment.id, can_wait=bool(lock and lock.until < payment.expires_at))
    else:
        _pin_form(visit, payment.id)


def needs_attention(card: Card) -> bool:
    """Whether it waits for the PIN, or its form has just been answered."""
    visit, payment_id = card.visit, card.data["payment_id"]
    if payment_id == visit.answered:
        return True
    try:
        return shared_hub().assistant.bank.payment(visit.customer, payment_id).status == "pending"
    except PayanError:
        return False  # The card itself gives the reason.


def _without_pin(visit: Visit, payment_id: str, *, can_wait: bool) -> None:
    """Any click draws the card again, and so finds out whether the lock has ended."""
    with st.container(horizontal=True):
        if can_wait:
            st.button(t("Check again"), key=f"chat_again_{payment_id}")
        key = f"chat_cancel_{payment_id}"
        st.button(t("Cancel"), key=key, on_click=_cancel, args=(visit, payment_id))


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
    from agents.assistant.bank import PinLockedError  # The bank is slow to import.

    pin = str(st.session_state.pop(field, "")).strip()
    with visit.paying:
        # A double click on a wrong PIN costs one try, not two.
        if attempt != visit.attempt:
            return
        visit.attempt += 1
        visit.answered = payment_id
        if not pin:
            visit.refusals = {payment_id: _("Type your PIN to confirm.")}
            return
        try:
            shared_hub().assistant.bank.confirm_payment(visit.customer, payment_id, pin)
        except PinLockedError:
            visit.refusals = {}  # The card tells of the lock for just as long as it lasts.
        except PayanError as error:
            visit.refusals = {payment_id: error.text}


def _cancel(visit: Visit, payment_id: str) -> None:
    with visit.paying:
        visit.attempt += 1
        visit.answered = payment_id
        try:
            shared_hub().assistant.bank.cancel_payment(visit.customer, payment_id)
        except PayanError as error:
            visit.refusals = {payment_id: error.text}
