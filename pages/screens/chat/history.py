"""Draws the conversation, choosing each reply's card by its type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import streamlit as st

from pages.screens.chat import accounts, advice, payment, wallet
from pages.screens.chat.payload import Card
from pages.screens.chat.visit import Visit
from pages.widgets.language import t
from pages.widgets.markup import html
from pages.widgets.steps import step_detail, step_summary

if TYPE_CHECKING:
    from agents.assistant.messages import Exchange

RENDERERS: dict[str, Callable[[Card], None]] = {
    "payment_confirmation": payment.confirmation,
    "mandate_confirmation": payment.confirmation,
    "balance": accounts.balance,
    "transactions": accounts.transactions,
    "spending": accounts.spending,
    "statement": accounts.statement,
    "beneficiaries": accounts.beneficiaries,
    "reminders": accounts.reminders,
    "mandates": accounts.mandates,
    "choice": advice.choice,
    "loan": advice.product,
    "investment": advice.product,
    "loan_selection": advice.selection,
    "investment_selection": advice.selection,
    "support": advice.support,
    "passage": advice.passages,
    "card_benefits": advice.card_benefits,
    "wallet_best_card": wallet.ranking,
    "wallet_best_on_offer": wallet.ranking,
    "wallet_year": wallet.year,
    "advisor_question": advice.choice,
    "eligibility": advice.eligibility,
    "products": advice.products,
    "comparison": advice.comparison,
}
"""By the `type` of a reply's `structured_data`. A reply of any other type shows its text alone."""


def show_history(visit: Visit, exchanges: Sequence[Exchange]) -> None:
    kinds = [str((exchange.structured_data or {}).get("type")) for exchange in exchanges]
    for place, (exchange, kind) in enumerate(zip(exchanges, kinds, strict=True)):
        later = kinds[place + 1 :]
        key = f"chat_turn_{place}"
        with st.container(key=key, gap="xsmall"):
            html("chat_exchange", exchange=exchange, newest=not later)
            if exchange.structured_data and (render := RENDERERS.get(kind)):
                data, statement = exchange.structured_data, exchange.statement_data
                render(Card(data, statement, visit, key, not later, kind in later))
    if exchanges and visit.reply:
        with st.expander(t("How this answer was made")):
            step_summary(visit.reply.trace)
            if st.toggle(t("See the full trace"), key="chat_full_trace"):
                for step in visit.reply.trace:
                    step_detail(step)
