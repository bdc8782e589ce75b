"""What surrounds the conversation: who is speaking, how to begin, and how to start afresh."""

from collections.abc import Callable

import streamlit as st

from agents.access.roles import Role
from agents.hub import shared_hub
from pages.screens.chat.visit import CUSTOMERS, Visit, ending
from pages.widgets.language import shown, t
from pages.widgets.markup import html
from services import bounds
from services.language import _

_STARTERS = [
    _("What is my balance?"),
    _("Send 500 to Meena"),
    _("How much did I spend last month?"),
    _("Show my statement"),
    _("Which loans do you offer?"),
    _("Am I eligible for a credit card?"),
    _("I lost my card"),
]


def notice(visit: Visit, *, remote_model: bool) -> None:
    holder, bank = visit.holder, shared_hub().assistant.bank
    customer = bank.customer(visit.customer)
    name = _("a visitor") if holder.is_visitor else CUSTOMERS.get(customer.id, customer.name)
    pin = bank.demo_pin(customer.id)
    html("chat_notice", name=name, pin=pin, remote_model=remote_model)


def starters(visit: Visit) -> None:
    st.caption(t("Try one of these, or type in English, Hindi or Tamil."))
    with st.container(horizontal=True, key="chat_starters"):
        for starter in map(shown, _STARTERS):
            st.button(starter, on_click=visit.queue, args=(starter, ending([])), wrap=True)


def toolbar(visit: Visit) -> None:
    is_admin = visit.holder.role is Role.ADMIN
    with st.container(horizontal=True, vertical_alignment="center", key="chat_toolbar"):
        if is_admin:
            _customer_switch(visit)
        st.session_state["chat_upi"] = visit.upi_mode
        st.toggle(t("UPI mode"), key="chat_upi", on_change=_set_upi_mode, args=(visit,))
        with st.popover(t("Start afresh"), type="tertiary", key="chat_afresh", on_change="rerun"):
            hours = bounds.CONVERSATION_HOURS
            st.caption(t("A conversation is kept for {hours} hours.", hours=hours))
            st.button(t("Erase this conversation"), on_click=_close_after, args=(visit.erase,))
            if is_admin:
                st.caption(t("A reset restores balances and unlocks PINs, for every visitor."))
                st.button(
                    t("Reset the sandbox"), on_click=_close_after, args=(visit.reset_sandbox,)
                )


def _customer_switch(visit: Visit) -> None:
    names = {customer: shown(name) for customer, name in CUSTOMERS.items()}
    st.session_state["chat_customer"] = visit.chosen
    st.segmented_control(
        t("Customer"),
        list(names),
        format_func=names.__getitem__,
        key="chat_customer",
        required=True,
        on_change=lambda: visit.switch_to(st.session_state["chat_customer"]),
        label_visibility="collapsed",
    )


def _set_upi_mode(visit: Visit) -> None:
    visit.upi_mode = st.session_state["chat_upi"]


def _close_after(action: Callable[[], None]) -> None:
    action()
    st.session_state["chat_afresh"] = False
