"""A list of reminders, each as the bank has it now, with Delete or Restore."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from agents.hub import shared_hub
from pages.screens.chat import list_buttons
from pages.screens.chat.payload import Card, card_html, day
from pages.widgets.language import t
from pages.widgets.markup import plain
from services.errors import PayanError


def listing(card: Card) -> None:
    listed = [(None, each) for each in card.data.get("deleted", ())]
    numbered = [*listed, *enumerate(list_buttons.rows_to_draw(card), start=1)]
    if not numbered:
        return
    visit, bank = card.visit, shared_hub().assistant.bank
    try:
        with visit.paying:
            current = {each.id: vars(each) for each in bank.reminders(visit.customer)}
            deleted = {each.id: vars(each) for each in bank.deleted_reminders(visit.customer)}
    except PayanError as error:
        st.warning(plain(error.text))
        return
    with list_buttons.frame(card):
        for number, stored in numbered:
            id_ = stored["id"]
            reminder = current.get(id_) or deleted.get(id_) or stored
            key = list_buttons.row_key(card, id_)
            with list_buttons.row(key):
                card_html(
                    "chat_reminder", number=number, reminder=reminder, deleted=id_ not in current
                )
                if id_ in current or id_ in deleted:
                    _button(card, key, reminder, restores=id_ in deleted)
            list_buttons.show_refusal(visit, key)
        list_buttons.note_omitted(card)


def _button(card: Card, key: str, reminder: Mapping[str, Any], *, restores: bool) -> None:
    """Delete and Restore have different keys, so that a repeated click does not undo itself."""
    bank = shared_hub().assistant.bank
    change = bank.restore_reminder if restores else bank.cancel_reminder
    due = f", {day(reminder['due'])}" if reminder["due"] else ""
    st.button(
        list_buttons.label(t("Restore") if restores else t("Delete"), reminder["text"] + due),
        key=f"{key}_{'restore' if restores else 'delete'}",
        on_click=list_buttons.act,
        args=(card.visit, key, partial(change, reminder_id=reminder["id"]), f"{key}_row"),
    )
