"""What is left: each card's counted perks to tick off, its spend rules and its dates."""

from datetime import UTC, date, datetime

import streamlit as st

from agents.wallet.contents import HeldCard
from agents.wallet.usage.answer import CardUsage, UsageAnswer
from agents.wallet.usage.calendar_file import calendar_file
from pages.screens.wallet import left_dates, left_figures, left_ticks
from pages.widgets import wallet_store
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.steps import step_summary

_CARDS_OPEN = 3


def show() -> None:
    answer = wallet_store.planner().usage(wallet_store.request())
    held = {card.id: card for card in wallet_store.held()}
    tracked = [card for card in answer.cards if card.allowances or card.progress or card.fee]
    for place, card in enumerate(tracked):
        with st.expander(
            f"**{plain(card.name)}**",
            expanded=place < _CARDS_OPEN,
            key=f"wallet_left_card_{card.card_id}",
        ):
            _card(card, held[card.card_id], answer.as_of)
    html(
        "wallet_left_notices",
        untracked=[card.name for card in answer.cards if card not in tracked],
        notices=answer.notices if tracked else [],
    )
    if tracked:
        _calendar(answer)
    with st.expander(t("How this answer was made"), key="wallet_left_steps"):
        step_summary(answer.trace)


def _card(card: CardUsage, held: HeldCard, today: date) -> None:
    for allowance in card.allowances:
        left_ticks.show(card.card_id, allowance)
    if card.progress:
        html("wallet_left_spending")
    for progress in card.progress:
        left_figures.show(card, progress)
    if card.fee:
        html("wallet_left_fee", fee=card.fee)
    left_dates.show(card, held, today)


def _calendar(answer: UsageAnswer) -> None:
    undated = [card.name for card in answer.cards if card.missing]
    html("wallet_left_calendar", reminders=answer.reminders, undated=undated)
    if answer.reminders:
        st.download_button(
            t("Save the calendar file"),
            lambda: calendar_file(answer, datetime.now(UTC)),
            "payan-wallet.ics",
            "text/calendar",
            key="wallet_calendar",
            on_click="ignore",
        )
