"""Draws the conversation, choosing each reply's card by its type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import streamlit as st

from pages.screens.chat import accounts, advice, mandates, payment, reminders, wallet
from pages.screens.chat.payload import Card
from pages.screens.chat.reply_text import beside_card
from pages.screens.chat.visit import Visit, ending
from pages.widgets.language import drawn_in, language, t
from pages.widgets.markup import html
from pages.widgets.steps import step_detail, step_summary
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
    cards = _cards(visit, exchanges)
    waiting: list[Card] = []
    for place, (exchange, card) in enumerate(zip(exchanges, cards, strict=True)):
        with st.container(key=card.key, gap="xsmall"):
            spoken = exchange.language or language()
            text = beside_card(exchange.response, card.data, spoken, newest=card.newest)
            html("chat_exchange", exchange=exchange, text=text, newest=card.newest, spoken=spoken)
            if card.newest:
                _show_newest(card, waiting)
            elif _is_repeated(card, cards[place + 1 :]):
                _point_further_down(card)
            elif _is_confirmation(card) and payment.needs_attention(card):
                _point_further_down(card)
                waiting.append(card)
            else:
                _show(card)
    if exchanges and visit.reply:
        with st.expander(t("How this answer was made")):
            step_summary(visit.reply.trace)
            if st.toggle(t("See the full trace"), key="chat_full_trace"):
                for step in visit.reply.trace:
                    step_detail(step)


def _cards(visit: Visit, exchanges: Sequence[Exchange]) -> list[Card]:
    kinds = [(exchange.structured_data or {}).get("type") for exchange in exchanges]
    latest = ending(exchanges)
    return [
        Card(
            data=exchange.structured_data or {},
            statement=exchange.statement_data,
            visit=visit,
            key=f"chat_turn_{place}",
            ending=latest,
            language=_card_language(visit, exchange),
            newest=place == len(exchanges) - 1,
            superseded=kinds[place] in kinds[place + 1 :],
        )
        for place, exchange in enumerate(exchanges)
    ]


def _card_language(visit: Visit, exchange: Exchange) -> Language:
    """That of a reply in Hindi or Tamil, unless the visitor has just chosen another."""
    spoken = exchange.language or language()
    has_switched = visit.sent_in not in (None, language())
    return language() if has_switched or spoken is Language.ENGLISH else spoken


def _show(card: Card) -> None:
    if render := RENDERERS.get(card.data.get("type", "")):
        with drawn_in(card.language):
            render(card)


def _is_confirmation(card: Card) -> bool:
    return RENDERERS.get(card.data.get("type", "")) is payment.confirmation


def _is_repeated(card: Card, later: Sequence[Card]) -> bool:
    """One payment has one card, since two receipts would look like paying twice."""
    payment_id = card.data.get("payment_id")
    return bool(payment_id) and any(each.data.get("payment_id") == payment_id for each in later)


def _point_further_down(card: Card) -> None:
    with drawn_in(card.language):
        st.caption(t("Its confirmation card is further down."))


def _show_newest(card: Card, waiting: Sequence[Card]) -> None:
    """A PIN form goes above a card that could be long, but never above a question's options."""
    comes_first = "options" in card.data or card.data.get("type") == "balance"
    for each in (card, *waiting) if comes_first else (*waiting, card):
        _show(each)
