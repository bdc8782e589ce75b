"""The dates that only a card's holder knows: those of the card, and the day of each tick."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

import streamlit as st
from babel.dates import get_month_names

from agents.wallet.contents import HeldCard
from agents.wallet.usage.answer import CardUsage, Tick
from agents.wallet.usage.schedules import Setting
from pages.screens.wallet import left_changes
from pages.screens.wallet.left_ticks import box_label
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.language import language, t
from pages.widgets.markup import plain

_EARLIEST = date(1980, 1, 1)
_DAY_FORMAT = "DD/MM/YYYY"


def show(card: CardUsage, held: HeldCard, today: date) -> None:
    if card.settings:
        key = f"wallet_dates_{held.id}"
        with st.expander(t("This card's dates"), key=key):
            _settings(held, card.settings, today)
    ticks = [
        (f"{each.title} · {box_label(each, number)}", tick)
        for each in card.allowances
        for number, tick in enumerate(each.uses, start=1)
    ]
    if ticks:
        key = f"wallet_tick_days_{card.card_id}"
        with st.expander(t("Change the day of a tick"), key=key):
            for title, tick in ticks:
                _tick_day(card.card_id, title, tick, today)


def _settings(held: HeldCard, needed: list[Setting], today: date) -> None:
    if "year_starts" in needed:
        starts = {"january": t("On 1 January"), "anniversary": t("On the card's anniversary")}
        _choice(held, "year_starts", t("When do its yearly perks start again?"), starts)
    if "anniversary" in needed:
        _anniversary(held, today)
    if "statement_day" in needed:
        days = {day: str(day) for day in range(1, 32)}
        _choice(held, "statement_day", t("Day of the month on your statement"), days)
    if "statement_quarter_ends" in needed:
        label = t("Which months' statements end a quarter?")
        _choice(held, "statement_quarter_ends", label, _quarter_ends())


def _quarter_ends() -> dict[int, str]:
    names = get_month_names("abbreviated", locale=language().locale)
    return {first: ", ".join(names[month] for month in range(first, 13, 3)) for first in (1, 2, 3)}


def _choice(
    held: HeldCard, setting: Setting, label: str, options: Mapping[str, str] | Mapping[int, str]
) -> None:
    values = {text: value for value, text in options.items()}
    chosen = next((text for text in values if values[text] == getattr(held, setting)), None)
    key = key_for(f"{setting}_{held.id}", chosen)
    st.selectbox(
        label,
        list(values),
        index=list(values).index(chosen) if chosen else None,
        placeholder=t("Not given"),
        key=key,
        on_change=lambda: wallet_store.change_card(
            held.id, **{setting: values.get(st.session_state[key])}
        ),
    )


def _anniversary(held: HeldCard, today: date) -> None:
    _day_box(
        t("Anniversary: the day the card was issued"),
        f"anniversary_{held.id}",
        held.anniversary,
        today.replace(year=today.year + 1, month=12, day=31),
        lambda day: wallet_store.change_card(held.id, anniversary=day),
    )


def _tick_day(card_id: str, title: str, tick: Tick, today: date) -> None:
    move = partial(left_changes.move_tick, card_id, tick.id)
    _day_box(plain(title), f"tick_day_{card_id}_{tick.id}", tick.on, today, move)


def _day_box(
    label: str, name: str, day: date | None, latest: date, keep: Callable[[date | None], None]
) -> None:
    """The range stretches to hold an imported day, which the widget would otherwise refuse."""
    key = key_for(name, day)
    st.date_input(
        label,
        day,
        min_value=min(_EARLIEST, day or _EARLIEST),
        max_value=max(latest, day or latest),
        format=_DAY_FORMAT,
        key=key,
        on_change=lambda: keep(st.session_state[key]),
    )
