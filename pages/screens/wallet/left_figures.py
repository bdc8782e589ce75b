"""A box for what was spent in a period, and how far that goes towards each spend rule."""

from dataclasses import dataclass
from decimal import Decimal

import streamlit as st

from agents.catalogue.spend_rule import UnreadableSpendError
from agents.wallet.usage.answer import CardUsage, Progress
from pages.screens.wallet import left_changes
from pages.screens.wallet.spend import read_monthly
from pages.screens.wallet.widget_keys import key_for
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from services import bounds
from services.amounts.money import format_money
from services.language import Text
from services.safety.card_numbers import contains_card_number

_REFUSED = "wallet_figures_refused"


@dataclass(frozen=True)
class _Refusal:
    left_in_box: str
    reason: Text
    kept: Decimal | None
    """The wallet's figure at the time. Once that changes, the refusal is out of date."""


def show(card: CardUsage, progress: Progress) -> None:
    name = _name(card, progress)
    written = "" if progress.spent is None else format_money(progress.spent, card.currency)
    refusal = _refusals().get(name)
    if refusal and refusal.kept != progress.spent:
        del _refusals()[name]
        refusal = None
    text = refusal.left_in_box if refusal else written
    key = key_for(f"figure_{name}", text)
    with st.container(key=f"wallet_progress_{name}", gap="xsmall"):
        st.text_input(
            plain(progress.label),
            text,
            key=key,
            placeholder=t("Type the amount"),
            max_chars=bounds.CARD_CHARS,
            autocomplete="off",
            on_change=_keep,
            args=(card, progress, key),
        )
        if refusal:
            still = t("The sums still use {amount}.", amount=written) if written else ""
            st.error(f"{plain(refusal.reason)} {plain(still)}")
        html("wallet_left_progress", progress=progress)


def _name(card: CardUsage, progress: Progress) -> str:
    return f"{card.card_id}_{progress.id}"


def _refusals() -> dict[str, _Refusal]:
    refusals: dict[str, _Refusal] = st.session_state.setdefault(_REFUSED, {})
    return refusals


def _keep(card: CardUsage, progress: Progress, key: str) -> None:
    """An empty box takes the figure off, which is not the same as having spent nothing."""
    typed: str = st.session_state[key]
    try:
        amount = read_monthly(typed, card.currency) if typed.strip() else None
    except UnreadableSpendError as error:
        left_in_box = "" if contains_card_number(typed) else typed
        _refusals()[_name(card, progress)] = _Refusal(left_in_box, error.text, progress.spent)
        return
    _refusals().pop(_name(card, progress), None)
    left_changes.keep_figure(card.card_id, progress, amount)
