"""Draws the conversation, choosing each reply's card by its type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import streamlit as st

from pages.screens.chat import accounts, advice, mandates, payment, reminders, wallet
from pages.screens.chat.payload import Card
from pages.screens.chat.visit import Visit
from pages.widgets.language import t
from pages.widgets.markup import html
from pages.widgets.steps import step_detail, step_summary
from services.guardrails.languages import is_written_in
from services.language import Language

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
    "reminders": reminders.listing,
    "mandates": mandates.listing,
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
    waiting: list[Card] = []
    for place, (exchange, kind) in enumerate(zip(exchanges, kinds, strict=True)):
        later = kinds[place + 1 :]
        data, key = exchange.structured_data or {}, f"chat_turn_{place}"
        card = Card(data, exchange.statement_data, visit, key, not later, kind in later)
        with st.container(key=key, gap="xsmall"):
            spoken = _language_of(exchange.response)
            html("chat_exchange", exchange=exchange, newest=card.newest, spoken=spoken)
            if card.newest:
                _show_newest(card, waiting)
            elif _is_left_waiting(card):
                st.caption(t("Its confirmation card is at the end of the conversation."))
                waiting.append(card)
            else:
                _show(card)
    if exchanges and visit.reply:
        with st.expander(t("How this answer was made")):
            step_summary(visit.reply.trace)
            if st.toggle(t("See the full trace"), key="chat_full_trace"):
                for step in visit.reply.trace:
                    step_detail(step)


def _show(card: Card) -> None:
    if render := RENDERERS.get(card.data.get("type", "")):
        render(card)


def _is_left_waiting(card: Card) -> bool:
    is_confirmation = RENDERERS.get(card.data.get("type", "")) is payment.confirmation
    return is_confirmation and not card.superseded and payment.needs_attention(card)


def _show_newest(card: Card, waiting: Sequence[Card]) -> None:
    """A PIN form goes above a card that could be long, but never above a question's options."""
    comes_first = "options" in card.data or card.data.get("type") == "balance"
    for each in (card, *waiting) if comes_first else (*waiting, card):
        _show(each)


def _language_of(reply: str) -> Language:
    """For a screen reader's voice, since a reply need not be in the page's language."""
    scripts = (Language.HINDI, Language.TAMIL)
    return next((each for each in scripts if is_written_in(reply, each)), Language.ENGLISH)
