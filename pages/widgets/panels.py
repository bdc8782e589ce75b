"""Expanders whose content is not made, sent or drawn until they are opened."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.language import relabelled

_OPENED = "opened_panels"


def panel(label: str, draw: Callable[[], None], *, key: str, expanded: bool = False) -> None:
    """Stays as the visitor left it, in any language, until `expanded` changes."""
    expander = st.expander(label, expanded, key=relabelled(key), on_change="rerun")
    opened: set[str] = st.session_state.setdefault(_OPENED, set())
    if expander.open:
        opened.add(key)
    # Once closed again it is still drawn, or what was typed in it would be lost.
    if key in opened:
        with expander:
            draw()


def empty_closed_panels() -> None:
    """For when what was typed in them no longer applies."""
    st.session_state.pop(_OPENED, None)
