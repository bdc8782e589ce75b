"""Expanders whose content is made and sent only while they are open."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.language import relabelled


def panel(label: str, draw: Callable[[], None], *, key: str, expanded: bool = False) -> None:
    """Stays as the visitor left it, in any language, until `expanded` changes."""
    expander = st.expander(label, expanded, key=relabelled(key), on_change="rerun")
    if expander.open:
        with expander:
            draw()
