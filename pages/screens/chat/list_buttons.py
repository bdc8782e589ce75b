"""The rows of a list whose items have buttons. A button acts on the bank, by its item's id."""

import json
from collections.abc import Callable, Mapping, Sequence
from string import Template
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.screens.chat.payload import Card
from pages.screens.chat.visit import Visit
from pages.widgets.language import t
from pages.widgets.markup import plain
from services import bounds
from services.errors import PayanError

# By the second click of a double click, another button may have come under the pointer.
# A button that is replaced loses the keyboard's focus, so its successor is given it.
# The browser runs a script again only if its text has changed, hence the nonce.
_SCRIPT = Template(
    """<script>{
  window.ignoreSecondClick ??= (event) => {
    if (event.detail > 1 && event.target.closest("[class*=st-key-chat_turn_] button")) {
      event.stopPropagation();
    }
  };
  document.addEventListener("click", window.ignoreSecondClick, true);
  const key = $key;
  const focus = () => {
    if (!document.querySelector("[data-test-script-state=notRunning]")) {
      return requestAnimationFrame(focus);
    }
    document.querySelector(`.st-key-$${key} :is(button, [tabindex])`)?.focus();
  };
  if (key) requestAnimationFrame(focus);
} // $nonce</script>"""
)


def steady(visit: Visit) -> None:
    """Keeps the pointer and the keyboard on their item while the rows change."""
    key, visit.focus = visit.focus, None
    script = _SCRIPT.substitute(key=json.dumps(key), nonce=uuid4() if key else "")
    with st.container(key="chat_script"):
        st.html(script, unsafe_allow_javascript=True)


def frame(card: Card) -> DeltaGenerator:
    return st.container(border=True, gap="xsmall", key=row_key(card, "all"))


def row_key(card: Card, name: object) -> str:
    """It holds the item's id, so a click on an out-of-date page cannot reach another item."""
    return f"{card.key.replace('chat_turn', 'chat_list')}_{card.data['type']}_{name}"


def row(key: str) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key=f"{key}_row")


def rows_to_draw(card: Card) -> Sequence[Mapping[str, Any]]:
    """Buttons are slow to draw, so a long list is whole only until there is a later one."""
    listed: Sequence[Mapping[str, Any]] = card.data[card.data["type"]]
    return listed[: bounds.SHORTENED_ROWS] if card.superseded else listed


def note_omitted(card: Card) -> None:
    if count := card.omitted + len(card.data[card.data["type"]]) - len(rows_to_draw(card)):
        note = t(
            "Shortened to save room. Rows left out: {count}. Ask again to see them all.",
            count=count,
        )
        st.caption(note)


def label(action: str, item: str) -> str:
    """The style sheet hides the emphasised part from sight, but not from a screen reader."""
    return f"{action} *{plain(item[: bounds.NAME_CHARS])}*"


def act(visit: Visit, key: str, change: Callable[[str], object], then: str) -> None:
    """Make the change for the customer, and move the focus to the element whose key is `then`."""
    from agents.assistant.bank import UnknownMandateError, UnknownReminderError

    with visit.paying:
        visit.revoking, visit.focus = None, then
        try:
            change(visit.customer)
        except (UnknownMandateError, UnknownReminderError):
            pass  # It has been done already, and the row will show that.
        except PayanError as error:
            visit.refusals[key] = error.text


def show_refusal(visit: Visit, key: str) -> None:
    if refusal := visit.refusals.pop(key, None):
        st.error(plain(refusal))
