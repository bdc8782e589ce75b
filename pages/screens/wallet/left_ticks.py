"""A counted perk, with a box to tick for each use of it."""

import streamlit as st
from babel.dates import format_date

from agents.wallet.usage.answer import Allowance, Tick
from pages.screens.wallet import left_changes
from pages.screens.wallet.widget_keys import key_for
from pages.widgets.language import language, t
from pages.widgets.markup import html

_MOST_EMPTY_BOXES = 16


def show(card_id: str, allowance: Allowance) -> None:
    with st.container(key=f"wallet_allowance_{allowance.id}", gap="xsmall"):
        html("wallet_left_allowance", allowance=allowance)
        with st.container(horizontal=True, gap="xsmall", key=f"wallet_ticks_{allowance.id}"):
            for number, tick in enumerate(allowance.uses, start=1):
                _ticked_box(card_id, _label(allowance, number), tick)
            for number in _numbers_left(allowance):
                _empty_box(card_id, allowance, number)
        html("wallet_left_terms", item=allowance, other_ticks=allowance.other_uses)


def _numbers_left(allowance: Allowance) -> range:
    """One box at a time where the number of uses is unlimited or unknown."""
    boxes = 1 if allowance.left is None else min(allowance.left, _MOST_EMPTY_BOXES)
    first = len(allowance.uses) + 1
    return range(first, first + boxes)


def _label(allowance: Allowance, number: int) -> str:
    if allowance.is_lounge:
        return t("Visit {number}", number=number)
    return t("Use {number}", number=number)


def _ticked_box(card_id: str, label: str, tick: Tick) -> None:
    day = format_date(tick.on, "d MMM", locale=language().locale)
    st.checkbox(
        f"{label} · {day}",
        value=True,
        key=key_for(f"tick_{card_id}_{tick.id}", True),
        on_change=left_changes.untick,
        args=(card_id, tick.id),
    )


def _empty_box(card_id: str, allowance: Allowance, number: int) -> None:
    st.checkbox(
        _label(allowance, number),
        key=key_for(f"untaken_{allowance.id}_{number}", False),
        on_change=left_changes.tick,
        args=(card_id, allowance.id),
    )
