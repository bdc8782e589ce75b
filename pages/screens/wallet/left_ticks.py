"""A counted perk, with a box to tick for each use of it."""

import streamlit as st
from babel.dates import format_date

from agents.wallet.usage.answer import Allowance, Tick
from pages.screens.wallet import left_changes
from pages.screens.wallet.widget_keys import key_for
from pages.widgets.language import language, t
from pages.widgets.markup import html

_MOST_EMPTY_BOXES = 16
_PRESSED = "wallet_boxes_pressed"


def show(card_id: str, allowance: Allowance) -> None:
    with st.container(key=f"wallet_allowance_{allowance.id}", gap="xsmall"):
        html("wallet_left_allowance", allowance=allowance)
        with st.container(horizontal=True, gap="xsmall", key=f"wallet_ticks_{allowance.id}"):
            for number, tick in enumerate(allowance.uses, start=1):
                _ticked_box(card_id, box_label(allowance, number), tick)
            for number in _numbers_left(allowance):
                _empty_box(card_id, allowance, number)
        html("wallet_left_terms", item=allowance, other_ticks=allowance.other_uses)


def _numbers_left(allowance: Allowance) -> range:
    """One box at a time where the number of uses is unlimited or unknown."""
    boxes = 1 if allowance.left is None else min(allowance.left, _MOST_EMPTY_BOXES)
    first = len(allowance.uses) + 1
    return range(first, first + boxes)


def box_label(allowance: Allowance, number: int) -> str:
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
    key = key_for(f"untaken_{allowance.id}_{number}", False)
    st.checkbox(
        box_label(allowance, number), key=key, on_change=_tick, args=(card_id, allowance.id, key)
    )


def _tick(card_id: str, benefit: str, box: str) -> None:
    """Once for each box: after quick taps, the browser can report the same box again."""
    pressed: set[str] = st.session_state.setdefault(_PRESSED, set())
    if box not in pressed:
        pressed.add(box)
        left_changes.tick(card_id, benefit)
